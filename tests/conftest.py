import gc
import shutil

import pytest
from django.test import Client
from hypothesis import HealthCheck, settings

from forcebuilder.accounts.models import Player
from forcebuilder.forces import store
from tests.support.browser import launch_options
from tests.support.examples import example_force
from tests.support.server import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("quick", settings.get_profile("seeded"), max_examples=10)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    """Mark each test by what it uses, so that CI and `./run quick` can choose among them."""
    fixtures = set(item.fixturenames)
    if {"empty_site", "postgres"} & fixtures:
        item.add_marker("own_database")
    if {"browser", "browser_type", "webdriver"} & fixtures:
        item.add_marker("browser")
        # On a busy machine a browser can miss a wait. The summary lists each second try.
        item.add_marker(pytest.mark.flaky(reruns=1))
    if {"db", "transactional_db", "live_server"} & fixtures or item.get_closest_marker("django_db"):
        item.add_marker("database")


def pytest_addoption(parser):
    parser.addoption(
        "--sample", action="store_true", help="of each database test's cases, run only the last"
    )


def pytest_collection_modifyitems(config, items):
    if config.getoption("sample"):
        last = {item.function: item for item in items}
        items[:] = [
            item
            for item in items
            if last[item.function] is item or not item.get_closest_marker("database")
        ]


def pytest_collection_finish():
    # The collector would otherwise walk every module and test, again and again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def guest(db, client):
    """A guest, whom `client` is signed in as."""
    player = Player.objects.create_guest()
    client.force_login(player)
    return player


@pytest.fixture
def other_client(db):
    """Another guest's browser."""
    other = Client()
    other.force_login(Player.objects.create_guest())
    return other


@pytest.fixture
def sample(guest):
    """The guest's stored copy of the worked example, which comes to 889."""
    return store.create(guest, example_force("worked-example"))


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | launch_options()


@pytest.fixture(scope="session")
def empty_site(tmp_path_factory):
    """A data folder to copy. Its migrations and static files take seconds to make."""
    folder = tmp_path_factory.mktemp("empty") / "site"
    with Server(folder):
        pass
    return folder


@pytest.fixture
def server(empty_site, tmp_path):
    """The real `serve` command on its own SQLite site, which a test may stop and start."""
    with Server(shutil.copytree(empty_site, tmp_path / "site")) as running:
        yield running


@pytest.fixture(scope="session")
def shared_server(empty_site, tmp_path_factory):
    """One `serve` for every test that only reads, or changes only what its own guests have."""
    with Server(shutil.copytree(empty_site, tmp_path_factory.mktemp("shared") / "site")) as running:
        yield running
