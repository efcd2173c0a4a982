"""The ids of the edits that a list has had. Plain SQL, since both queries run under its lock."""

from django.db import connection
from django.utils import timezone

from forcebuilder.forces.models import Force, Receipt

_TABLE = Receipt._meta.db_table


def revision_after(force: Force, operation: str) -> int | None:
    """Return the revision that this edit made, or None if it has not been applied."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT revision FROM {_TABLE} WHERE force_id = %s AND operation = %s",
            [force.key, operation],
        )
        found = cursor.fetchone()
    return found[0] if found else None


def record(force: Force, operation: str) -> None:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {_TABLE} (force_id, operation, revision, made) VALUES (%s, %s, %s, %s)",
            [force.key, operation, force.revision, now],
        )
