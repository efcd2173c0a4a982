from tests.support.players import sign_up, signed_in_as


def test_only_a_post_signs_out(client, db):
    sign_up(client)
    client.get("/account/sign-out")
    assert signed_in_as(client)
    client.post("/account/sign-out")
    assert signed_in_as(client) is None


def test_a_guest_is_shown_the_way_back_first(client, guest, sample):
    link = guest.recovery_link().get_absolute_url()
    assert link in client.get("/account/sign-out").text
    client.post("/account/sign-out")
    client.post(link)
    assert signed_in_as(client).forces.get() == sample
