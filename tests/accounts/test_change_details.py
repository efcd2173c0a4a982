import pytest
from django.test import Client

from tests.support.players import PASSWORD, account, browser_of, sign_in, signed_in_as

pytestmark = pytest.mark.django_db
NEW = "four blue chits"


def test_a_new_password_signs_out_every_browser_but_this_one():
    player = account()
    here, elsewhere = browser_of(player), browser_of(player)
    here.post("/account/password", {"password": PASSWORD, "new_password": NEW})
    assert (signed_in_as(here), signed_in_as(elsewhere)) == (player, None)
    assert sign_in(Client()).status_code == 422
    assert sign_in(Client(), password=NEW).status_code == 302


@pytest.mark.parametrize(
    ("old", "new", "field"), [("wrong", NEW, "password"), (PASSWORD, "short", "new_password")]
)
def test_it_takes_the_old_password_and_a_sound_new_one(old, new, field):
    client = browser_of(account())
    response = client.post("/account/password", {"password": old, "new_password": new})
    assert list(response.context["form"].errors) == [field]
    assert sign_in(Client()).status_code == 302


def test_an_email_is_changed_or_removed_only_with_the_password():
    client = browser_of(account(email="old@example.org"))
    client.post("/account/email", {"email": "new@example.org", "password": "wrong"})
    assert signed_in_as(client).email == "old@example.org"
    client.post("/account/email", {"email": "new@example.org", "password": PASSWORD})
    assert signed_in_as(client).email == "new@example.org"
    client.post("/account/email", {"email": "", "password": PASSWORD})
    assert signed_in_as(client).email == ""


def test_a_guest_is_sent_to_sign_in(client, guest):
    assert client.get("/account/password").url == "/account/sign-in?next=/account/password"
