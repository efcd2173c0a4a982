import pytest

from forcebuilder.clubs.models import Club, Role
from tests.support.clubs import night_at, person


@pytest.fixture
def club(db):
    return Club.objects.create(name="Kestrels")


@pytest.fixture
def owner(club):
    return person("Olive", club, Role.OWNER)


@pytest.fixture
def organiser(club, owner):
    return person("Orla", club, Role.ORGANISER)


@pytest.fixture
def ann(club, owner):
    return person("Ann", club)


@pytest.fixture
def bob(club, owner):
    return person("Bob", club)


@pytest.fixture
def outsider(db):
    """The owner of another club."""
    return person("Zed", Club.objects.create(name="Rivals"), Role.OWNER)


@pytest.fixture
def night(club, owner):
    """By random draw, to 1,000 points."""
    return night_at(club)
