import json
from zipfile import ZipFile

import pytest

from tests.support.backups import (
    come_from_the_future,
    refusal,
    rows_in,
    rows_now,
    run_sql,
    succeeds,
)
from tests.support.server import Server
from tests.support.visitor import Visitor


@pytest.fixture(scope="module")
def saved(first_site, tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "site.zip"
    succeeds(first_site, "backup", path)
    return path


def altered(path, member, change):
    copy = path.with_name("altered.zip")
    with ZipFile(path) as old, ZipFile(copy, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if member in name else old.read(name))
    return copy


def test_a_site_moves_to_postgresql_and_back_unchanged(saved, postgres, tmp_path):
    on_postgres = {"DATABASE_URL": postgres.new_database()}
    succeeds(tmp_path / "there", "restore", saved, **on_postgres)
    succeeds(tmp_path / "there", "backup", tmp_path / "there.zip", **on_postgres)
    succeeds(tmp_path / "back", "restore", tmp_path / "there.zip")
    assert rows_in(saved) == rows_in(tmp_path / "there.zip") == rows_now(tmp_path / "back")


def test_a_guest_carries_on_at_the_restored_site(site, tmp_path, either_database):
    with Server(site) as server:
        visitor = Visitor(server.url)
        force = visitor.new_force()
        untouched = visitor.force_file(force)
        visitor.edit(force, "set-method", method="fixed").ok()
    succeeds(site, "backup", tmp_path / "site.zip")
    succeeds(tmp_path / "new", "restore", tmp_path / "site.zip", **either_database)
    with Server(tmp_path / "new", FORCEBUILDER_SECRET_KEY="k" * 50, **either_database) as server:
        visitor = Visitor(server.url, visitor.cookies)
        visitor.edit(force, "add-squad").ok()
        for _ in range(2):
            visitor.edit(force, "undo").ok()
        assert visitor.force_file(force) == untouched


def test_a_site_is_replaced_only_when_asked_and_is_then_kept(saved, tmp_path, either_database):
    site = tmp_path / "site"
    succeeds(site, "restore", saved, **either_database)
    run_sql(site, "UPDATE forces_force SET name = 'Since then'", **either_database)
    since = rows_now(site, **either_database)
    assert "--replace" in refusal(site, "restore", saved, **either_database)
    assert rows_now(site, **either_database) == since
    succeeds(site, "restore", saved, "--replace", **either_database)
    assert rows_now(site, **either_database) == rows_in(saved)
    assert [rows_in(kept) for kept in (site / "backups").iterdir()] == [since]


def test_an_upgrade_can_be_gone_back_on(saved, tmp_path, either_database):
    site = tmp_path / "site"
    succeeds(site, "restore", saved, **either_database)
    come_from_the_future(site, **either_database)
    succeeds(site, "restore", saved, "--replace", **either_database)
    assert rows_now(site, **either_database) == rows_in(saved)


def test_a_damaged_database_is_set_aside(site, saved):
    (site / "forcebuilder.sqlite3").write_text("damaged " * 100)
    (site / "forcebuilder.sqlite3-wal").unlink(missing_ok=True)
    assert "can't be read" in refusal(site, "restore", saved)
    succeeds(site, "restore", saved, "--replace")
    assert rows_now(site) == rows_in(saved)
    assert [kept.read_text()[:7] for kept in (site / "backups").iterdir()] == ["damaged"]


def test_an_earlier_release_s_backup_is_brought_up_to_date(site, saved, tmp_path):
    succeeds(site, "migrate", "contenttypes", "0001")
    succeeds(site, "backup", tmp_path / "old.zip")
    assert "name" in rows_in(tmp_path / "old.zip")["django_content_type"][0]
    succeeds(tmp_path / "new", "restore", tmp_path / "old.zip")
    rows = rows_now(tmp_path / "new")
    assert rows["django_content_type"] == rows_in(saved)["django_content_type"]


def _in_manifest(**changes):
    return "manifest", lambda text: json.dumps(json.loads(text) | changes)


def test_a_bad_file_changes_nothing(site, saved, tmp_path):
    whole, player = saved.read_bytes(), rows_in(saved)["accounts_player"][0]["key"].encode()
    flipped = whole[:200] + bytes(byte ^ 0xFF for byte in whole[200:260]) + whole[260:]
    for content in (b"", b'{"format": "forcebuilder.force"}', whole[: len(whole) // 2], flipped):
        (tmp_path / "bad.zip").write_bytes(content)
        assert "damaged" in refusal(site, "restore", tmp_path / "bad.zip", "--replace")
    for member, change, reason in [
        ("forces_figure", lambda rows: rows.split(b"\n", 1)[1], "damaged"),
        ("accounts_player", lambda rows: rows.replace(player, b"nobody"), "damaged"),
        (*_in_manifest(tables={}), "damaged"),
        (*_in_manifest(version=2, tables="elsewhere"), "newer release"),
        (*_in_manifest(migrations=[["forces", "0999_holograms"]]), "newer release"),
    ]:
        assert reason in refusal(site, "restore", altered(saved, member, change), "--replace")
    assert "could not be read" in refusal(site, "restore", tmp_path / "missing.zip")
    assert rows_now(site) == rows_in(saved)


def test_a_row_that_postgresql_refuses_leaves_its_site_as_it_was(saved, postgres, tmp_path):
    on_postgres = {"DATABASE_URL": postgres.new_database()}
    succeeds(tmp_path, "restore", saved, **on_postgres)
    long = altered(
        saved, "forces_force", lambda rows: rows.replace(b'"draw"', b'"%s"' % (b"x" * 99))
    )
    assert "too long" in refusal(tmp_path, "restore", long, "--replace", **on_postgres)
    assert rows_now(tmp_path, **on_postgres) == rows_in(saved)


@pytest.mark.own_database
def test_a_file_can_be_checked_without_restoring_it(saved, tmp_path):
    assert "is sound: 1 force of 1 player" in succeeds(tmp_path, "restore", saved, "--check")
    assert not (tmp_path / "forcebuilder.sqlite3").exists()
