import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.sharing import change, share_force, share_squad, share_weapon


@pytest.mark.parametrize("link", ["live", "frozen"])
def test_a_revoked_link_opens_nothing(client, sample, stranger, link):
    share = share_force(client, sample, link)
    client.post(f"/links/{share.key}/revoke")
    path = share.get_absolute_url()
    for ending in ("", "/print", "/roster.pdf", "/export", "/force.json", "/play", "/play.html"):
        assert stranger.get(path + ending).status_code == 404
    assert stranger.post(f"{path}/copy").status_code == 404


def test_sharing_again_gives_a_new_link(client, sample):
    share = share_force(client, sample)
    client.post(f"/links/{share.key}/revoke")
    assert share_force(client, sample).token != share.token


def test_revoking_can_be_undone(client, sample, stranger):
    share = share_force(client, sample)
    page = client.post(f"/links/{share.key}/revoke", follow=True).text
    assert f"/links/{share.key}/restore" in page
    client.post(f"/links/{share.key}/restore")
    assert stranger.get(share.get_absolute_url()).status_code == 200


def test_the_links_of_a_deleted_force_are_still_listed(client, sample):
    made = [share_force(client, sample, link) for link in ("live", "frozen")]
    client.post(f"/forces/{sample.key}/delete")
    page = client.get("/links/").text
    assert all(f"/links/{share.key}/revoke" in page for share in made)
    assert "shows nothing while the force is deleted" in page


def test_the_list_follows_a_renaming_in_a_fixed_number_of_queries(client, sample, design):
    def listed():
        client.get("/links/")
        with CaptureQueriesContext(connection) as queries:
            return client.get("/links/").text, len(queries)

    share_force(client, sample)
    _, queries_for_one = listed()
    share_squad(client, sample), share_weapon(client, design), share_force(client, sample, "frozen")
    change(sample, name="Renamed")
    page, queries_for_four = listed()
    assert "Renamed" in page
    assert "is deleted" not in page
    assert queries_for_four == queries_for_one
