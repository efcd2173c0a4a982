from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from forcebuilder.accounts.models import Player
from tests.support.players import account, browser_of, sign_in, sign_up

pytestmark = pytest.mark.django_db(transaction=True)


def together(request, clients):
    start = Barrier(len(clients))

    def run(client):
        start.wait()
        try:
            return request(client).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(clients)) as threads:
        return sorted(threads.map(run, clients))


def test_two_tabs_that_sign_in_merge_the_guest_once(furnished):
    player = account()
    assert together(sign_in, [browser_of(furnished) for _ in range(3)]) == [302] * 3
    assert list(Player.objects.all()) == [player]
    assert (player.forces.count(), player.shares.count(), player.entries.count()) == (2, 1, 1)


def test_one_of_those_who_want_a_name_gets_it():
    assert together(sign_up, [Client() for _ in range(3)]) == [302, 422, 422]


def test_a_double_click_makes_one_link(guest, sample):
    def share(client):
        return client.post(f"/forces/{sample.key}/share", {"link": "live"})

    assert together(share, [browser_of(guest) for _ in range(3)]) == [302] * 3
    assert guest.shares.count() == 1
