"""Forces in and out of the database, in a fixed number of queries whatever their size.

Squads and figures go by plain SQL, the same on SQLite and PostgreSQL: on the path of every edit,
building these queries through the ORM cost more than running them.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import filterfalse
from typing import Any, TypeVar

from django.db import connection, transaction
from django.http import Http404

from forcebuilder.accounts.models import Player
from forcebuilder.forces import models
from forcebuilder.forces.patches import Patch
from forcebuilder.forces.rows import FigureRow, ForceRow, Rows, SquadRow, force_from, rows_from
from forcebuilder.formats.force_file import check_fits_a_file
from forcebuilder.web.keys import new_key
from rules.fma import Force

R = TypeVar("R", SquadRow, FigureRow)
Values = tuple[Any, ...]
_TABLES = {SquadRow: models.Squad._meta.db_table, FigureRow: models.Figure._meta.db_table}


def load(record: models.Force) -> Force:
    return load_all([record])[0]


def load_all(records: Sequence[models.Force]) -> list[Force]:
    return [force_from(rows) for rows in settled_rows(records)]


def settled_rows(records: Sequence[models.Force]) -> list[Rows]:
    """Rows that all belong to one revision. A record is refreshed if an edit came between."""
    found = read_rows(records)
    stored = models.Force.objects.filter(key__in=[record.key for record in records])
    revisions = dict(stored.values_list("key", "revision"))
    for index, record in enumerate(records):
        if record.key not in revisions:
            raise Http404
        if revisions[record.key] != record.revision:
            with transaction.atomic():
                record.refresh_from_db(from_queryset=models.Force.objects.select_for_update())
                [found[index]] = read_rows([record])
    return found


def read_rows(records: Sequence[models.Force]) -> list[Rows]:
    """For a caller that holds the lock. Others want `settled_rows`."""
    keys = [record.key for record in records]
    squads, figures = _read(SquadRow, keys), _read(FigureRow, keys)
    return [
        Rows(
            ForceRow._make(getattr(record, column) for column in ForceRow._fields),
            squads[record.key],
            figures[record.key],
        )
        for record in records
    ]


def _read(row: type[R], forces: Sequence[str]) -> dict[str, dict[str, R]]:
    found: dict[str, dict[str, R]] = {key: {} for key in forces}
    if forces:
        columns, table = ", ".join(row._fields), _TABLES[row]
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT {columns}, force_id FROM {table} WHERE force_id IN ({_marks(forces)})",
                forces,
            )
            for values in cursor.fetchall():
                found[values[-1]][values[0]] = row._make(values[:-1])
    return found


def create(owner: Player, force: Force, *, key: str = "") -> models.Force:
    """Store a force as a new one with no history: all of it, or on a Refusal none."""
    check_fits_a_file(force)
    rows = rows_from(force)
    key = key or new_key()
    with transaction.atomic():
        record = models.Force.objects.create(key=key, owner=owner, **rows.force._asdict())
        _write(SquadRow, key, rows.squads, rows.squads)
        _write(FigureRow, key, rows.figures, rows.figures)
    return record


def write_changes(key: str, rows: Rows, patch: Patch) -> None:
    """Make the squads and figures that the patch touches match `rows`."""
    _write(SquadRow, key, rows.squads, patch["squads"])
    _write(FigureRow, key, rows.figures, patch["figures"])


def _write(row: type[R], force: str, rows: Mapping[str, R], touched: Collection[str]) -> None:
    gone = list(filterfalse(rows.__contains__, touched))
    kept = _values(rows, touched, force)
    with connection.cursor() as cursor:
        if kept:
            cursor.executemany(_upsert(_TABLES[row], row._fields), kept)
        if gone:
            cursor.execute(f"DELETE FROM {_TABLES[row]} WHERE key IN ({_marks(gone)})", gone)


def _values(rows: Mapping[str, Values], touched: Collection[str], force: str) -> list[Values]:
    return [(*rows[key], force) for key in touched if key in rows]


@cache
def _upsert(table: str, columns: tuple[str, ...]) -> str:
    updates = ", ".join(f"{column} = excluded.{column}" for column in columns[1:])
    return (
        f"INSERT INTO {table} ({', '.join(columns)}, force_id) VALUES ({_marks(columns)}, %s) "
        f"ON CONFLICT (key) DO UPDATE SET {updates}"
    )


def _marks(values: Collection[str]) -> str:
    return ", ".join(["%s"] * len(values))
