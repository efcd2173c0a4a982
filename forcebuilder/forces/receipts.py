"""Which operations a force has had. In plain SQL, since both queries run under its lock."""

from django.db import connection
from django.utils import timezone

from forcebuilder.forces.models import Force, Receipt

_TABLE = Receipt._meta.db_table


def revision_after(record: Force, operation: str) -> int | None:
    """None if the operation has not been carried out."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT revision FROM {_TABLE} WHERE force_id = %s AND operation = %s",
            [record.key, operation],
        )
        found = cursor.fetchone()
    return found[0] if found else None


def write(record: Force, operation: str) -> None:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {_TABLE} (force_id, operation, revision, made) VALUES (%s, %s, %s, %s)",
            [record.key, operation, record.revision, now],
        )
