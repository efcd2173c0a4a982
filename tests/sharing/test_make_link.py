import re

import pytest

from forcebuilder.sharing.models import Share
from rules import limits
from tests.support.sharing import change, share_force, share_squad, share_weapon


def test_looking_at_the_share_page_makes_no_link(client, sample):
    assert "Make a live link" in client.get(f"/forces/{sample.key}/share").text
    assert not Share.objects.exists()


def test_a_link_is_short_alphanumeric_and_at_the_configured_address(client, sample, settings):
    settings.PUBLIC_URL = "https://lists.example"
    page = client.get(share_force(client, sample).page_for_owner).text
    assert re.search(r'value="https://lists\.example/s/[a-z0-9]{16}"', page)


@pytest.mark.parametrize("link", ["live", "frozen"])
def test_asking_twice_gives_one_link(client, sample, link):
    assert share_force(client, sample, link) == share_force(client, sample, link)


def test_a_changed_force_freezes_to_a_new_link(client, sample):
    first = share_force(client, sample, "frozen")
    change(sample, notes="Same points, other notes")
    second = share_force(client, sample, "frozen")
    assert first != second
    assert all(
        f'value="http://testserver/s/{s.token}"' in client.get(s.page_for_owner).text
        for s in (first, second)
    )


def test_a_force_its_squad_and_a_weapon_each_have_their_own_link(client, sample, design):
    made = [share_force(client, sample), share_squad(client, sample), share_weapon(client, design)]
    assert [share.kind for share in made] == ["force", "squad", "weapon"]


def test_a_squad_of_another_force_is_refused(client, sample, homebrew):
    for squad in (homebrew.squads.first().key, "%00"):
        response = client.post(f"/forces/{sample.key}/share?squad={squad}", {"link": "live"})
        assert response.status_code == 404


def test_an_unknown_kind_of_link_is_refused(client, sample):
    response = client.post(f"/forces/{sample.key}/share", {"link": "thawed"})
    assert (response.status_code, Share.objects.count()) == (422, 0)


def test_the_limit_on_links_is_named(client, sample, monkeypatch):
    monkeypatch.setattr(limits, "SHARE_LINKS", 1)
    share_force(client, sample)
    response = client.post(f"/forces/{sample.key}/share", {"link": "frozen"})
    assert "at most 1 share links" in response.text
