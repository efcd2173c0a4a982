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
settings.load_profile("seeded")


def pytest_itemcollected(item):
    if {"server", "site", "postgres"} & set(item.fixturenames):
        item.add_marker("own_database")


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


@pytest.fixture
def server(tmp_path):
    """The real `serve` command on its own SQLite site, which a test may stop and start."""
    with Server(tmp_path / "site") as running:
        yield running
