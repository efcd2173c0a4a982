"""What each release stored must open, whole, in this one."""

import json
import shutil

import pytest

from forcebuilder import __version__
from forcebuilder.formats.force_file import force_data
from forcebuilder.formats.lists import read_list
from forcebuilder.formats.reading import Hints
from rules.fma import cost
from tests.support.backups import rows_in, rows_now, succeeds
from tests.support.examples import DATA
from tests.support.server import Server
from tests.support.visitor import Visitor

RELEASES = sorted((DATA / "releases").iterdir())


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def holds(new, old):
    """A later release may add fields, but must lose and change none."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def same_force(new, old):
    return holds(new | {"version": old["version"]}, old)


def test_this_release_has_its_files():
    assert __version__ in [folder.name for folder in RELEASES]


@pytest.mark.parametrize("file", ["force.json", "force.xlsx"])
def test_a_file_opens_whole_at_the_same_price(release, file):
    force = read_list((release / file).read_bytes(), Hints()).whole_force()
    assert same_force(force_data(force), read(release / "force.json"))
    assert cost(force).totals == read(release / "expected.json")["totals"]


@pytest.mark.own_database
@pytest.mark.parametrize("kept", ["backup.zip", "forcebuilder.sqlite3"])
def test_a_site_opens_whole(release, kept, tmp_path):
    expected, site, environment = read(release / "expected.json"), tmp_path / "site", {}
    if kept == "backup.zip":
        succeeds(site, "restore", release / kept)
    else:
        site.mkdir()
        shutil.copy(release / kept, site)
        environment["FORCEBUILDER_SECRET_KEY"] = expected["secret_key"]
        succeeds(site, "migrate", **environment)
    now = rows_now(site, **environment)
    for table, rows in rows_in(release / "backup.zip").items():
        assert len(now[table]) >= len(rows), table
    with Server(site, **environment) as server:
        assert "Worked example" in Visitor(server.url, expected["guest_cookies"]).get("/").text
        owner = Visitor(server.url)
        assert owner.post("/account/sign-in", expected["sign_in"]).status == 302
        for path, file in expected["files"].items():
            assert same_force(owner.get(path).ok().json(), file), path
        for path, words in expected["pages"].items():
            assert words in owner.get(path).ok().text, path
        check_history(owner, expected["edited_force"], read(release / "force.json"))


def check_history(owner, force, at_first):
    owner.edit(force, "redo", revision="").ok()
    assert owner.force_file(force)["name"] == "Renamed"
    owner.edit(force, "go-to", step=0).ok()
    assert same_force(owner.force_file(force), at_first)
