"""Pairing the largest night, and what that does to other players' edits."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median

from benchmarks.speed.editing import CLIENTS, Player
from benchmarks.speed.measures import Effort, Measure, milliseconds
from rules import limits
from tests.support.server import Server
from tests.support.visitor import Visitor


def _fifth_round(random: Random) -> bytes:
    names = [f"Player {number}" for number in range(limits.ENTRANTS)]
    players = [
        {"name": name, "points": random.randint(0, 12), "opponents": random.sample(names, 4)}
        for name in names
    ]
    return json.dumps({"players": players}).encode()


def pairing(server: Server, effort: Effort) -> Iterator[Measure]:
    """There are enough players that some share the pairing worker."""
    organiser, random = Visitor(server.url), Random(1)
    players = [Player(Visitor(server.url), 40) for _ in range(CLIENTS)]

    def pair() -> None:
        organiser.post_json("/api/v1/pairings", _fifth_round(random)).ok()

    pairings, slowest = [], []
    with ThreadPoolExecutor(1) as pool:
        for _ in range(effort.few):
            timed, taken = pool.submit(milliseconds, pair), [0.0]
            while not timed.done():
                taken += [milliseconds(player.edit) for player in players]
            pairings.append(timed.result())
            slowest.append(max(taken))
    yield Measure("Pairing 100 players, at its slowest", max(pairings), "ms", 2000)
    yield Measure("The slowest edit during that pairing", median(slowest), "ms", 100)
