"""The database as a whole: reaching it, locking it, and telling which release it belongs to."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import Error, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from rules.refusal import Refusal

# An app's label and a migration's name.
Migration = tuple[str, str]
Database = BaseDatabaseWrapper

_UPKEEP_LOCK = 0xF0B1D


def described() -> str:
    """Names the site's database, without its password."""
    given = connection.settings_dict
    if connection.vendor == "sqlite":
        return str(given["NAME"])
    return f"the PostgreSQL database {given['NAME']} on {given['HOST'] or 'this machine'}"


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise Refusal(f"Could not use {described()}: {first_line(error)}") from None


def applied(database: Database) -> set[Migration]:
    return set(MigrationRecorder(database).applied_migrations())


def known() -> set[Migration]:
    """Every migration that this release has, or has squashed into another."""
    on_disk = MigrationLoader(None).disk_migrations
    return {*on_disk, *(old for migration in on_disk.values() for old in migration.replaces)}


def refuse_newer(migrations: Collection[Migration], what: str) -> None:
    if unknown := sorted(set(migrations) - known()):
        raise Refusal(
            f"{what} is from a newer release of Forcebuilder than this one, which doesn't know "
            f"{'.'.join(unknown[0])}. Nothing was changed. Install the newer release."
        )


@contextmanager
def upkeep_lock() -> Iterator[None]:
    """Makes servers that share a PostgreSQL database take turns to migrate or restore it."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_UPKEEP_LOCK])
    try:
        yield
    finally:
        connection.close()


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads inside see one moment, and hold up no one's edit."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
        return
    # `atomic` would begin IMMEDIATE, which takes the write lock.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.connection.rollback()
