import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    INSECURE_HOST,
    PHONE,
    press,
    scrolls_sideways,
    serious_faults,
    sign_in,
)
from tests.support.examples import AWKWARD_NAMES
from tests.support.paper import codes_in
from tests.support.sharing import change, share_force, share_squad, share_weapon


def test_a_friend_scans_the_code_and_takes_a_copy(
    page, new_context, live_server, guest, sample, tmp_path
):
    site = live_server.url.replace("localhost", INSECURE_HOST)
    sign_in(page, site, guest)
    page.emulate_media(color_scheme="dark")
    page.goto(site + sample.get_absolute_url())
    press(page, "Share")
    page.get_by_role("button", name="Make a live link").click()
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#toast")).to_have_text("Copied.")
    page.locator(".qr").screenshot(path=tmp_path / "code.png")
    [link] = codes_in(tmp_path / "code.png")
    expect(page.get_by_role("textbox", name="Live link")).to_have_value(link)

    friend = new_context(viewport=PHONE).new_page()
    friend.goto(link)
    friend.get_by_role("button", name="Copy to my forces").click()
    expect(friend.locator("#total")).to_contain_text("889")

    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    assert friend.goto(link).status == 404


def test_the_qr_code_can_be_saved(page, live_server, client, guest, sample):
    sign_in(page, live_server.url, guest)
    page.goto(live_server.url + share_force(client, sample).page_for_owner)
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save QR code").click()
    assert b"<svg" in saved.value.path().read_bytes()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_fits_a_phone_and_passes_axe(
    page, live_server, client, guest, sample, design, scheme
):
    client.post(f"/links/{share_force(client, sample, 'frozen').key}/revoke")
    share_force(client, sample, "frozen")
    change(sample, name=AWKWARD_NAMES[0] + "W" * 60)
    share_force(client, sample, "frozen")
    made = [share_force(client, sample), share_squad(client, sample), share_weapon(client, design)]
    sign_in(page, live_server.url, guest)
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme=scheme)
    for path in (
        made[0].page_for_owner,
        "/links/",
        "/s/gone",
        *(s.get_absolute_url() for s in made),
    ):
        page.goto(live_server.url + path)
        assert (serious_faults(page), scrolls_sideways(page)) == ([], False), path
