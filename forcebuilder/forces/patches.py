"""The difference between two states of a force's rows, which history keeps as JSON.

    {"force": {column: [before, after]}, "squads": {key: [before, after]}, "figures": ...}

A squad or figure is a whole row, or null where it did not exist. So redo never draws again.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from forcebuilder.forces.rows import FigureRow, ForceRow, Rows, SquadRow

Patch = dict[str, dict[str, list[Any]]]
R = TypeVar("R", SquadRow, FigureRow)


def between(before: Rows, after: Rows) -> Patch:
    columns = zip(ForceRow._fields, before.force, after.force, strict=True)
    return {
        "force": {column: [old, new] for column, old, new in columns if old != new},
        "squads": _changed(before.squads, after.squads),
        "figures": _changed(before.figures, after.figures),
    }


def _changed(before: Mapping[str, R], after: Mapping[str, R]) -> dict[str, list[Any]]:
    keys = [key for key, row in after.items() if row != before.get(key)]
    keys += before.keys() - after.keys()
    return {key: [_written(before.get(key)), _written(after.get(key))] for key in keys}


def _written(row: SquadRow | FigureRow | None) -> dict[str, Any] | None:
    return row._asdict() if row else None


def is_empty(patch: Patch) -> bool:
    return not any(patch.values())


def applied(rows: Rows, patch: Patch, *, backwards: bool = False) -> Rows:
    side = 0 if backwards else 1
    return Rows(
        rows.force._replace(**{column: pair[side] for column, pair in patch["force"].items()}),
        _with(rows.squads, patch["squads"], side, SquadRow),
        _with(rows.figures, patch["figures"], side, FigureRow),
    )


def _with(rows: dict[str, R], pairs: dict[str, list[Any]], side: int, row: type[R]) -> dict[str, R]:
    kept = {key: value for key, value in rows.items() if key not in pairs}
    return kept | {key: row(**pair[side]) for key, pair in pairs.items() if pair[side]}
