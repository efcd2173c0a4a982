"""Who plays whom in a round of a game night.

Each of these comes before the next:

1. The bye goes to someone with the fewest byes tonight, and then the fewest earlier in the season.
2. As few rematches as can be: first of tonight's games, and then of the season's.
3. The bye goes to the fewest points.
4. The least sum of squared differences in points between opponents.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import lcm
from typing import NamedTuple

from rules import limits
from rules.refusal import Refusal


@dataclass(frozen=True)
class Entrant:
    name: str
    points: int | Fraction = 0
    # By name. It is enough that one of two who have met says so.
    opponents: tuple[str, ...] = ()
    byes: int = 0
    # From the season's other nights.
    earlier_opponents: tuple[str, ...] = ()
    earlier_byes: int = 0


class Round(NamedTuple):
    # In the order of their tables, with the most points first.
    pairs: list[tuple[str, str]]
    bye: str | None


def pair(entrants: Sequence[Entrant]) -> Round:
    """Return a best round. Between equally good ones, the order of the entrants decides."""
    # It takes a third of a second to import, and few requests need it.
    import networkx

    check(entrants)
    ranked = sorted(entrants, key=lambda entrant: -entrant.points)
    graph = networkx.Graph()
    graph.add_weighted_edges_from((*places, cost) for places, cost in _costs(ranked).items())
    matched = sorted(sorted(places) for places in networkx.min_weight_matching(graph))
    return Round(
        [(ranked[a].name, ranked[b].name) for a, b in matched if b < len(ranked)],
        next((ranked[a].name for a, b in matched if b == len(ranked)), None),
    )


def check(entrants: Sequence[Entrant]) -> None:
    """Refuse a round that has too many players, or two of one name."""
    limits.check_at_most(len(entrants), limits.ENTRANTS, "players", holder="a round")
    seen = set()
    for entrant in entrants:
        if entrant.name in seen:
            raise Refusal("two players have this name", where=entrant.name)
        seen.add(entrant.name)


def _costs(entrants: Sequence[Entrant]) -> dict[tuple[int, int], int]:
    """The cost of each pair of places. The place after the last entrant's is the bye.

    Each aim is scaled past all that the later ones could add up to. The costs are whole numbers,
    so the matching is exact however large they grow.
    """
    if not entrants:
        return {}
    count, scale = len(entrants), lcm(*(entrant.points.denominator for entrant in entrants))
    lowest = min(entrant.points for entrant in entrants)
    points = [int((entrant.points - lowest) * scale) for entrant in entrants]
    bye_point = count * max(points) ** 2 + 1
    earlier_game = (max(points) + 1) * bye_point
    rematch = (sum(len(entrant.earlier_opponents) for entrant in entrants) + 1) * earlier_game

    costs = {}
    for (a, one), (b, other) in combinations(enumerate(entrants), 2):
        met = other.name in one.opponents or one.name in other.opponents
        games = max(
            one.earlier_opponents.count(other.name), other.earlier_opponents.count(one.name)
        )
        costs[a, b] = met * rematch + games * earlier_game + (points[a] - points[b]) ** 2
    if count % 2:
        fewest = min((entrant.byes, entrant.earlier_byes) for entrant in entrants)
        for place, entrant in enumerate(entrants):
            if (entrant.byes, entrant.earlier_byes) == fewest:
                costs[place, count] = points[place] * bye_point
    return costs
