import pytest
from django.test import Client

from forcebuilder.armoury import keeping
from forcebuilder.forces import store
from tests.support.examples import example_force


@pytest.fixture
def stranger(db):
    return Client()


@pytest.fixture
def homebrew(guest):
    return store.create(guest, example_force("homebrew"))


@pytest.fixture
def design(guest):
    return keeping.keep(guest, example_force("homebrew").weapons[0]).design
