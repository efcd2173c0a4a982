"""An edit against the floor: alone, in a large force, and from eight clients at once."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from statistics import median

from benchmarks.forces import company, stored, total_in
from benchmarks.speed.measures import Effort, Measure, medians, milliseconds, ratio
from tests.support.server import Server
from tests.support.visitor import Reply, Visitor

CLIENTS, ROUNDS = 8, 5
# Each moves the total, and together they leave the figure as it was.
_EDITS: list[tuple[str, dict[str, object]]] = [
    ("set-ability", {"ability": "medic", "held": 1}),
    ("step-rating", {"motivation": 1}),
    ("step-amount", {"name": "Assault Rifle", "of": "count", "by": 1}),
    ("set-ability", {"ability": "medic"}),
    ("step-rating", {"motivation": -1}),
    ("step-amount", {"name": "Assault Rifle", "of": "count", "by": -1}),
]


class Player:
    """Edits a trooper whose panel is open, with the requests that the editor's page sends."""

    def __init__(self, visitor: Visitor, figures: int) -> None:
        self.visitor, self._edits = visitor, cycle(_EDITS)
        self.force = stored(visitor, company(figures))
        self.figure = self.force.figures[2]
        self.panel = f"panel=figure&figures={self.figure}"
        self.floor_row = visitor.new_force("blank")
        totals = [total_in(self.edit()) for _ in range(len(_EDITS) + 1)]
        assert all(map(str.__ne__, totals, totals[1:])), f"An edit changed nothing: {totals}"

    def edit(self) -> Reply:
        action, fields = next(self._edits)
        asked = fields | {"figures": self.figure, "panel": self.panel}
        return self.visitor.edit(self.force.key, action, **asked).ok()

    def floor(self) -> Reply:
        return self.visitor.post(f"/floor/{self.floor_row}/edit", {"edit": 1}, htmx=True).ok()


def one_edit(server: Server, effort: Effort) -> Iterator[Measure]:
    visitor = Visitor(server.url)
    usual, large = Player(visitor, 40), Player(visitor, 400)
    floor, edit = medians(effort.many, usual.floor, usual.edit)
    yield ratio("One edit at 40 figures, against the floor", edit, floor, 3)
    at_40, at_400 = medians(effort.many, usual.edit, large.edit)
    yield ratio("The same edit at 400 figures, against 40", at_400, at_40, 2)


def edits_a_second(server: Server, effort: Effort) -> Iterator[Measure]:
    players = [Player(Visitor(server.url), 40) for _ in range(CLIENTS)]
    floors, edits, waits = [], [], []
    for _ in range(ROUNDS):
        # Connections fall to workers by chance, so each round deals them again.
        for player in players:
            player.visitor.connection.close()
        floors.append(_round([player.floor for player in players], effort)[0])
        rate, taken = _round([player.edit for player in players], effort)
        edits.append(rate)
        waits += taken
    slow = sorted(waits)[len(waits) * 99 // 100]
    yield Measure(
        "Edits a second from 8 clients, against the floor",
        median(edit / floor for edit, floor in zip(edits, floors, strict=True)),
        "x",
        0.33,
        f"{median(edits):.0f} against {median(floors):.0f}; 99% of edits within {slow:.0f} ms",
        "at least",
    )


def _round(actions: list[Callable[[], Reply]], effort: Effort) -> tuple[float, list[float]]:
    """Requests a second, and how long each took."""
    began = time.perf_counter()

    def repeat(action: Callable[[], Reply]) -> list[float]:
        taken = []
        while time.perf_counter() < began + effort.seconds_a_round:
            taken.append(milliseconds(action))
        return taken

    with ThreadPoolExecutor(len(actions)) as pool:
        every = [one for taken in pool.map(repeat, actions) for one in taken]
    return len(every) / (time.perf_counter() - began), every


def beside_a_long_pdf(server: Server, effort: Effort) -> Iterator[Measure]:
    """There are enough players that some share the printing worker."""
    printer = Visitor(server.url)
    paths = [f"{stored(printer, company(400)).path}roster.pdf" for _ in range(effort.few)]
    players = [Player(Visitor(server.url), 40) for _ in range(CLIENTS)]
    slowest = []
    with ThreadPoolExecutor(1) as pool:
        for path in paths:
            printing, taken = pool.submit(printer.get, path), [0.0]
            while not printing.done():
                taken += [milliseconds(player.edit) for player in players]
            printing.result().ok()
            slowest.append(max(taken))
    yield Measure("The slowest edit during a 400-figure PDF", median(slowest), "ms", 100)
