"""`restore FILE`: make the site what it was when the backup was made."""

import argparse
import sqlite3
from pathlib import Path

import django
from django.conf import settings
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction

from forcebuilder import environment
from forcebuilder.hosting import backup, database, staging, tables
from forcebuilder.hosting.database import Database
from rules.refusal import Refusal
from rules.words import counted


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="forcebuilder restore", description=__doc__)
    parser.add_argument("file", type=Path)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--replace", action="store_true", help="replace a site that has players")
    choice.add_argument("--check", action="store_true", help="check the file, and change nothing")
    options = parser.parse_args(arguments)
    django.setup()
    with staging.staged(options.file) as staged:
        manifest = staged.manifest
        what = f"{backup.contents(manifest)}, saved on {manifest.made:%Y-%m-%d at %H:%M} UTC"
        if options.check:
            print(f"{options.file} is sound: {what}.")
            return
        with database.plain_errors(), database.upkeep_lock():
            _make_way(may_replace=options.replace)
            if connection.vendor == "sqlite":
                _copy_pages(staged.database)
            else:
                _copy_rows(staged.database)
    environment.store_secret_key(settings.DATA_FOLDER, manifest.secret_key)
    print(f"Restored {what}. Start the server, or restart it if it is running.")


def _make_way(*, may_replace: bool) -> None:
    """Refuse to lose what is there unasked, and keep a copy of it when asked."""
    if not (occupant := _occupant()):
        return
    if not may_replace:
        raise Refusal(
            f"Nothing was changed, because {database.described()} {occupant}. "
            "To replace it, run this again with --replace."
        )
    try:
        print(f"What was there is kept in {backup.back_up_before('restore')}")
    except (Refusal, DatabaseError):
        # It is damaged, or a newer release's: the very times when a restore is needed.
        if connection.vendor == "sqlite":
            print(f"What was there is kept in {_set_file_aside()}")
        elif database.applied(connection) <= database.known():
            raise


def _occupant() -> str:
    try:
        if "accounts_player" not in connection.introspection.table_names():
            return "belongs to something else" if database.applied(connection) else ""
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM accounts_player")
            [players] = cursor.fetchone()
    except DatabaseError as error:
        if connection.vendor != "sqlite":
            raise
        return f"can't be read ({error})"
    return f"already has {counted(players, 'player')}" if players else ""


def _set_file_aside() -> Path:
    connection.close()
    kept = backup.automatic_path("restore", "sqlite3")
    for ending in ("", "-wal", "-shm"):
        if (part := Path(f"{connection.settings_dict['NAME']}{ending}")).exists():
            part.replace(f"{kept}{ending}")
    return kept


def _copy_pages(source: Database) -> None:
    """SQLite's own copy is one transaction."""
    source.ensure_connection()
    connection.ensure_connection()
    try:
        source.connection.backup(connection.connection)
    except sqlite3.Error as error:
        raise DatabaseError(error) from error


def _copy_rows(source: Database) -> None:
    """PostgreSQL can drop and make tables inside a transaction, so this too is all or nothing."""
    models = tables.models_after(database.applied(source))
    with transaction.atomic(), connection.cursor() as cursor:
        apps = {"django"} | {app for app, _ in database.applied(connection)}
        for name in connection.introspection.table_names():
            if name in models or name.partition("_")[0] in apps:
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(name)} CASCADE")
        staging.migrate(connection)
        staging.empty(connection, models)
        # Adding a foreign key leaves it checked at once, but the tables come in no order.
        cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        for model in models.values():
            tables.write(connection, model, tables.fields_of(model), tables.read(source, model))
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
