"""Checking the points that a list gives against the rules' own."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from forcebuilder.formats.rows.figures import ReadRow
from forcebuilder.formats.rows.listing import Stated
from forcebuilder.formats.rows.values import is_nothing, parse_points
from rules.fma import CostedForce, Force, cost
from rules.refusal import Problem, Problems, Refusal


def differences(
    force: Force, rows: Sequence[ReadRow], totals: Sequence[Stated]
) -> tuple[Problem, ...]:
    if not totals and not any(row.stated_points for row in rows):
        return ()
    costed = cost(force)
    return (*islice(_in_rows(costed, rows), Problems.MOST), *islice(_in_totals(costed, totals), 5))


def _in_rows(costed: CostedForce, rows: Sequence[ReadRow]) -> Iterator[Problem]:
    for row in rows:
        each = costed.prices.figure(row.figure)
        right = {each, each * row.copies, *([0] if row.figure.reserve else [])}
        worked_out = f"{each:,} each" if row.copies > 1 else f"{each:,}"
        stated = Stated(f"{row.place} ({row.figure.name})", row.stated_points)
        yield from _compared(stated, right, worked_out)


def _in_totals(costed: CostedForce, totals: Sequence[Stated]) -> Iterator[Problem]:
    """A total row may be a squad's or the force's."""
    squads = [squad.total for squad in costed.squads]
    worked_out = f"{costed.total:,}" + (" for the whole force" if len(squads) > 1 else "")
    for stated in totals:
        yield from _compared(stated, {costed.total, *squads}, worked_out)


def _compared(stated: Stated, right: Collection[int], worked_out: str) -> Iterator[Problem]:
    if is_nothing(stated.points):
        return
    try:
        points = parse_points(stated.points)
    except Refusal as refusal:
        yield Problem(stated.place, f"{refusal}; the rules give {worked_out}")
        return
    if points not in right:
        yield Problem(stated.place, f"the list says {points:,} points; the rules give {worked_out}")
