"""A force's history with each step's change in points, worked out by playing the steps again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from forcebuilder.forces import models, patches, store
from forcebuilder.forces.rows import Rows, force_from
from rules.fma import cost


@dataclass(frozen=True)
class Moment:
    """The force as one step left it."""

    number: int
    label: str
    made: datetime
    total: int
    change: int


@dataclass(frozen=True)
class History:
    # Newest first, beginning with any steps that are waiting to be redone.
    moments: list[Moment]
    # The total before the oldest of them, and whether there are older steps still.
    first_total: int
    has_more: bool


def history_of(record: models.Force, most: int) -> History:
    for _ in range(3):
        [rows] = store.settled_rows([record])
        steps = record.steps.order_by("-number")
        undone = list(steps.filter(number__gt=record.head).reverse()[:most])
        done = list(steps.filter(number__lte=record.head)[: most + 1])
        # Steps from another revision would not fit these rows.
        if models.Force.objects.filter(key=record.key, revision=record.revision).exists():
            break
    else:
        undone, done = [], []
    later, earlier = _totals(rows, undone), _totals(rows, done[:most], backwards=True)
    totals = [*reversed(list(later)), _total(rows), *earlier]
    listed = [*reversed(undone), *done[:most]]
    moments = [
        Moment(step.number, step.label, step.made, after, after - before)
        for step, after, before in zip(listed, totals, totals[1:], strict=False)
    ]
    return History(moments, totals[-1], has_more=len(done) > most)


def _totals(rows: Rows, steps: Sequence[models.Step], *, backwards: bool = False) -> Iterator[int]:
    for step in steps:
        rows = patches.applied(rows, step.patch, backwards=backwards)
        yield _total(rows)


def _total(rows: Rows) -> int:
    return cost(force_from(rows)).total
