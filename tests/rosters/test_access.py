import pytest

PAGES = ["print", "roster.pdf", "export", "force.json", "play", "play.html"]


@pytest.mark.parametrize("page", PAGES)
def test_only_the_owner_opens_it(client, other_client, sample, page):
    address = f"/forces/{sample.key}/{page}"
    assert client.get(address).status_code == 200
    assert other_client.get(address).status_code == 404
    assert client.post(address).status_code == 405
    client.logout()
    assert client.get(address).status_code == 404


def test_an_unknown_ending_is_not_found(client, sample):
    assert client.get(f"/forces/{sample.key}/force.doc").status_code == 404
