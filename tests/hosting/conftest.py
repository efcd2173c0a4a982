import shutil

import pytest

from tests.support.postgres import Postgres, programs_folder
from tests.support.server import command

SEED = "from tests.support.every_model import fill; fill()"


@pytest.fixture(scope="session")
def postgres():
    if not programs_folder():
        pytest.skip("PostgreSQL is not installed.")
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def first_site(empty_site, tmp_path_factory):
    folder = shutil.copytree(empty_site, tmp_path_factory.mktemp("first") / "site")
    seeded = command(folder, "shell", "-c", SEED)
    assert seeded.returncode == 0, seeded.stderr
    return folder


@pytest.fixture
def site(first_site, tmp_path):
    """The data folder of a stopped SQLite site that has a row in every table."""
    return shutil.copytree(first_site, tmp_path / "site")


@pytest.fixture(params=["SQLite", pytest.param("PostgreSQL", marks=pytest.mark.own_database)])
def either_database(request):
    """The variables that choose an empty database of each kind in turn."""
    if request.param == "SQLite":
        return {}
    return {"DATABASE_URL": request.getfixturevalue("postgres").new_database()}
