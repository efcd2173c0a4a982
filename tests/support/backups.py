import json
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import psycopg

from tests.support.server import command


def succeeds(folder, *words, **environment):
    done = command(folder, *words, **environment)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(folder, *words, **environment):
    """What a command that must fail says, which is never a traceback."""
    done = command(folder, *words, **environment)
    assert done.returncode != 0, done.stdout
    assert "Traceback" not in done.stderr, done.stderr
    return done.stderr


def run_sql(folder, statement, **environment):
    url, file = environment.get("DATABASE_URL"), folder / "forcebuilder.sqlite3"
    with closing(psycopg.connect(url) if url else sqlite3.connect(file)) as database:
        database.execute(statement)
        database.commit()


def come_from_the_future(folder, **environment):
    run_sql(folder, "CREATE TABLE forces_hologram (id integer)", **environment)
    run_sql(
        folder,
        "INSERT INTO django_migrations (app, name, applied) "
        "VALUES ('forces', '0999_holograms', '2096-01-01 00:00:00')",
        **environment,
    )


def rows_in(path):
    """Each table's rows, as dictionaries, in an order that no database decides."""
    with ZipFile(path) as file:
        tables = json.loads(file.read("manifest.json"))["tables"]
        return {
            name: sorted(
                (
                    dict(zip(table["columns"], json.loads(line), strict=True))
                    for line in file.read(f"tables/{name}.jsonl").splitlines()
                ),
                key=lambda row: json.dumps(row, sort_keys=True),
            )
            for name, table in tables.items()
        }


def rows_now(folder, **environment):
    path = folder.with_name(f"{folder.name}-now.zip")
    succeeds(folder, "backup", path, **environment)
    return rows_in(path)
