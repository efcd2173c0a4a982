from django.test import Client

from forcebuilder.accounts.models import Player
from forcebuilder.clubs.models import Club
from tests.support.players import PASSWORD, account, sign_up, signed_in_as


def test_the_page_says_what_will_go(client, furnished):
    page = client.get("/account/delete").text
    assert "1 force, 1 army, 6 armoury designs, 1 share link" in page
    assert "Kestrels passes to" in page


def test_an_account_is_deleted_only_with_its_password(client, furnished):
    sign_up(client)
    assert client.post("/account/delete", {"password": "wrong", "sure": "on"}).status_code == 422
    client.post("/account/delete", {"password": PASSWORD})
    assert not Player.objects.exists()
    assert signed_in_as(client) is None
    assert sign_up(client).status_code == 302


def test_a_guest_must_tick_the_box(client, furnished):
    assert client.post("/account/delete").status_code == 422
    client.post("/account/delete", {"sure": "on"})
    assert not Player.objects.exists()


def test_their_links_stop_and_their_club_passes_on(client, furnished):
    link = furnished.shares.get().get_absolute_url()
    heir = Club.objects.get().members.create(player=account("Bob"), name="Bob")
    client.post("/account/delete", {"sure": "on"})
    heir.refresh_from_db()
    assert heir.owns
    assert Client().get(link).status_code == 404
