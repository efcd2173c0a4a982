import sqlite3
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.support.backups import refusal, rows_in, rows_now, succeeds
from tests.support.server import Server
from tests.support.visitor import Visitor


def test_a_backup_holds_every_row_of_every_table_and_is_private(site, tmp_path):
    assert "Saved 1 force of 1 player" in succeeds(site, "backup", tmp_path / "site.zip")
    with closing(sqlite3.connect(site / "forcebuilder.sqlite3")) as database:
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        counts = {n: database.execute(f"SELECT count(*) FROM {n}").fetchone()[0] for [n] in names}
    del counts["django_migrations"], counts["sqlite_sequence"]
    assert all(counts.values())
    assert {name: len(rows) for name, rows in rows_in(tmp_path / "site.zip").items()} == counts
    assert stat.S_IMODE((tmp_path / "site.zip").stat().st_mode) == 0o600


def test_a_backup_made_during_edits_shows_one_moment(site, either_database):
    stop = threading.Event()

    def keep_editing(visitor, force):
        while not stop.is_set():
            visitor.edit(force, "set-limit", text=visitor.revisions.get(force, "0")).ok()

    with Server(site, **either_database) as server, ThreadPoolExecutor() as pool:
        visitor = Visitor(server.url)
        force = visitor.new_force()
        editing = pool.submit(keep_editing, visitor, force)
        try:
            backups = [rows_now(site, **either_database) for _ in range(3)]
        finally:
            stop.set()
        editing.result()
    revisions = []
    for rows in backups:
        [revision] = [row["revision"] for row in rows["forces_force"] if row["key"] == force]
        assert sum(row["force_id"] == force for row in rows["forces_receipt"]) == revision
        revisions.append(revision)
    assert revisions[0] < revisions[-1]


def test_only_an_earlier_backup_is_ever_written_over(site, tmp_path):
    for _ in range(2):
        succeeds(site, "backup", tmp_path / "site.zip")
    assert "is not a backup" in refusal(site, "backup", site / "forcebuilder.sqlite3")
    assert "is not a backup" in refusal(site, "backup", tmp_path)


def test_a_file_that_cannot_be_written_is_named(site, tmp_path):
    path = tmp_path / "nowhere" / "site.zip"
    assert refusal(site, "backup", path).startswith(f"{path}: could not be written")


def test_the_wrong_data_folder_does_not_replace_a_good_backup_with_an_empty_one(site, tmp_path):
    succeeds(site, "backup", tmp_path / "site.zip")
    assert "There is no site" in refusal(tmp_path / "typo", "backup", tmp_path / "site.zip")
    assert rows_in(tmp_path / "site.zip")["forces_force"]
