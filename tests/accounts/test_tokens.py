import pytest
from django.http import Http404

from forcebuilder.accounts.models import Player
from forcebuilder.accounts.rate_limits import RateLimited
from forcebuilder.accounts.tokens import find_by_token, new_token
from tests.support.players import limit


@pytest.fixture
def find(rf, settings, db):
    limit(settings, "link-guesses", 3)

    def by_key(token, address="192.0.2.1"):
        request = rf.get("/", REMOTE_ADDR=address)
        return find_by_token(request, Player.objects.all(), token, field="key")

    return by_key


def test_a_token_is_short_and_alphanumeric():
    tokens = {new_token() for _ in range(200)}
    assert len(tokens) == 200
    assert all(len(token) == 16 and token.isascii() and token.isalnum() for token in tokens)


def test_opening_a_good_link_never_meets_the_limit(find, guest):
    assert [find(guest.key) for _ in range(10)] == [guest] * 10


def test_a_link_typed_in_capitals_works(find, guest):
    assert find(guest.key.upper()) == guest


def test_too_many_misses_stop_that_address_alone(find, guest):
    for _ in range(3):
        with pytest.raises(Http404):
            find("wrong")
    with pytest.raises(RateLimited):
        find(guest.key)
    assert find(guest.key, address="192.0.2.2") == guest
