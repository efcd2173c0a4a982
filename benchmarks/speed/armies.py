"""A Dirtside army: an edit against the floor, and how opening and printing grow with its size."""

import re
from collections.abc import Callable, Iterator
from itertools import cycle

from benchmarks.armies import brigade, stored_army
from benchmarks.forces import total_in
from benchmarks.speed.measures import Effort, Measure, medians, ratio
from tests.support.server import Server
from tests.support.visitor import Reply, Visitor

# Each moves the total, and together they leave the unit as it was.
_EDITS: list[tuple[str, dict[str, object]]] = [
    ("step-count", {"by": 1}),
    ("field-unit", {"reserve": 1}),
    ("field-unit", {"tier": ""}),
    ("step-count", {"by": -1}),
]


def army_edit(server: Server, effort: Effort) -> Iterator[Measure]:
    visitor, edits = Visitor(server.url), cycle(_EDITS)
    army, floor_row = stored_army(visitor, brigade(50)), visitor.new_force("blank")
    unit = army.units[0]
    about = {"unit": unit, "design": army.designs[0], "panel": f"panel=unit&unit={unit}"}

    def edit() -> Reply:
        action, fields = next(edits)
        return visitor.edit(army.key, action, **fields, **about).ok()

    def floor() -> Reply:
        return visitor.post(f"/floor/{floor_row}/edit", {"edit": 1}, htmx=True).ok()

    totals = [total_in(edit()) for _ in range(len(_EDITS) + 1)]
    assert all(map(str.__ne__, totals, totals[1:])), f"An edit changed nothing: {totals}"
    least, taken = medians(effort.many, floor, edit)
    yield ratio("One edit in an army of 50 units, against the floor", taken, least, 3)


def army_growth(server: Server, effort: Effort) -> Iterator[Measure]:
    visitor = Visitor(server.url)
    # Each is asked for once, so that nothing is served from what a worker or the queue remembers.
    for name, page in (("Open", ""), ("Print page", "print"), ("Export PDF", "roster.pdf")):
        large, usual = medians(effort.few, *(_fresh(visitor, n, page, effort) for n in (200, 20)))
        yield ratio(f"{name}, 200 units against 20", large, usual, 12)


def _fresh(visitor: Visitor, units: int, page: str, effort: Effort) -> Callable[[], Reply]:
    army = stored_army(visitor, brigade(units))
    copies = []
    for _ in range(effort.few + 1):
        visitor.post(f"{army.path}duplicate", {}).ok()
        copies.append(re.findall(r"/forces/(\w+)/delete", visitor.get("/").text)[0])
    return lambda: visitor.get(f"/forces/{copies.pop()}/{page}").ok()
