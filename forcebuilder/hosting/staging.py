"""A backup opened into a scratch database, where it is checked and brought up to date."""

import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import Error, OperationalError, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.utils import ConnectionHandler

from forcebuilder.hosting import archive, tables
from forcebuilder.hosting.database import Database, Migration
from rules.refusal import Refusal

_ALIAS = "staging"


@dataclass(frozen=True)
class Staged:
    manifest: archive.Manifest
    database: Database


@contextmanager
def staged(path: Path) -> Iterator[Staged]:
    """Raises a Refusal unless every row of the file is sound. The site is not touched."""
    with _scratch_database() as scratch:
        try:
            with ZipFile(path) as file:
                manifest = archive.read_manifest(file)
                migrate(scratch, manifest.migrations)
                _fill(scratch, file, manifest)
        except Refusal:
            raise
        except OSError as error:
            raise Refusal(f"could not be read: {error.strerror}", where=str(path)) from None
        except OperationalError as error:
            raise Refusal(f"Could not unpack it in {settings.DATA_FOLDER}: {error}") from None
        except (*archive.DAMAGE, Error, ValidationError, TypeError, OverflowError):
            raise Refusal(
                "is damaged, or is not a Forcebuilder backup. Nothing was changed.", where=str(path)
            ) from None
        migrate(scratch)
        yield Staged(manifest, scratch)


@contextmanager
def _scratch_database() -> Iterator[Database]:
    # Beside the site rather than in /tmp, which may be small and is not private.
    with tempfile.TemporaryDirectory(prefix=".restore-", dir=settings.DATA_FOLDER) as folder:
        given = {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": Path(folder) / "staging.sqlite3",
            "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
        }
        scratch = connections[_ALIAS] = ConnectionHandler({"default": {}, _ALIAS: given})[_ALIAS]
        try:
            yield scratch
        finally:
            scratch.close()
            del connections[_ALIAS]


def migrate(target: Database, migrations: Collection[Migration] | None = None) -> None:
    """Apply the named migrations, or all of them."""
    executor = MigrationExecutor(target)
    if migrations is None:
        executor.migrate(executor.loader.graph.leaf_nodes())
        return
    executor.loader = MigrationLoader(target, replace_migrations=False)
    graph = executor.loader.graph
    nodes = sorted(set(migrations) & set(graph.nodes))
    order = dict.fromkeys(step for node in nodes for step in graph.forwards_plan(node))
    executor.migrate(nodes, plan=[(executor.loader.get_migration(*step), False) for step in order])


def empty(target: Database, names: Collection[str]) -> None:
    """Migrations may have made rows, which the backup has too."""
    target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), list(names)))


def _fill(scratch: Database, file: ZipFile, manifest: archive.Manifest) -> None:
    models = tables.models_after(manifest.migrations)
    if not models or models.keys() != manifest.tables.keys():
        raise ValueError("The tables are not those of its migrations.")
    # Foreign keys are checked as this commits.
    with transaction.atomic(using=scratch.alias):
        empty(scratch, models)
        for name, table in manifest.tables.items():
            rows = archive.read_rows(file, name)
            if tables.write(scratch, models[name], table.columns, rows) != table.rows:
                raise ValueError(f"Rows are missing from {name}.")
