from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.server import Server
from tests.support.visitor import Visitor


@pytest.fixture(scope="module")
def servers(postgres, tmp_path_factory):
    """Started at the same moment on an empty database, each with a data folder of its own."""
    shared = {
        "DATABASE_URL": postgres.new_database(),
        "FORCEBUILDER_SECRET_KEY": "shared " * 8,
        "FORCEBUILDER_RATE_LIMITS": "api=6/999999",
    }
    pair = [Server(tmp_path_factory.mktemp("server") / "site", **shared) for _ in range(2)]
    try:
        with ThreadPoolExecutor() as pool:
            list(pool.map(Server.start, pair))
        yield pair
    finally:
        for server in pair:
            server.stop()


@pytest.fixture
def tabs(servers):
    """One guest with a blank force, who has a tab on each server."""
    first = Visitor(servers[0].url)
    force = first.new_force("blank")
    return force, first, Visitor(servers[1].url, first.cookies)


def test_an_edit_at_one_is_seen_and_undone_at_the_other(tabs):
    force, first, second = tabs
    untouched = second.force_file(force)
    first.edit(force, "name-force", text="Kestrel").ok()
    assert second.force_file(force)["name"] == "Kestrel"
    second.edit(force, "undo", revision=1).ok()
    assert first.force_file(force) == untouched


def test_edits_sent_to_both_at_once_are_each_made_once(tabs):
    force, *visitors = tabs
    before = len(visitors[0].force_file(force)["squads"])

    def add_squads(visitor):
        return {visitor.edit(force, "add-squad", operation=f"add{n}").status for n in range(20)}

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(add_squads, visitors)) == [{200}, {200}]
    assert len(visitors[0].force_file(force)["squads"]) == before + 20


def test_they_count_one_rate_limit_between_them(servers):
    statuses = [Visitor(s.url).get("/api/v1/catalogue").status for s in servers * 4]
    assert statuses == [200] * 6 + [429] * 2
