import pytest
from playwright.sync_api import expect

from forcebuilder.accounts.resets import reset_path
from tests.support.browser import PHONE, scrolls_sideways, serious_faults, sign_in
from tests.support.players import PASSWORD, account


def test_a_guest_gets_their_force_back_after_clearing_cookies(page, live_server, guest, sample):
    sign_in(page, live_server.url, guest)
    page.goto(f"{live_server.url}/account/")
    link = page.get_by_role("textbox", name="Your recovery link").input_value()
    page.context.clear_cookies()
    assert page.goto(live_server.url + sample.get_absolute_url()).status == 404
    page.goto(link)
    page.get_by_role("button", name="Recover them").click()
    expect(page.get_by_text("Your forces are back.")).to_be_visible()
    assert page.goto(live_server.url + sample.get_absolute_url()).status == 200


def test_signing_up_out_and_in_by_keyboard(page, live_server, guest, sample):
    def type_name_and_password():
        expect(page.get_by_label("Name")).to_be_focused()
        page.keyboard.type("Åsa")
        page.keyboard.press("Tab")
        page.keyboard.type(PASSWORD)
        page.keyboard.press("Enter")

    sign_in(page, live_server.url, guest)
    page.goto(f"{live_server.url}/account/sign-up?next=/account/")
    type_name_and_password()
    page.get_by_role("button", name="Sign out").press("Enter")
    expect(page.get_by_text("You are signed out.")).to_be_visible()
    page.goto(f"{live_server.url}/account/sign-in?next={sample.get_absolute_url()}")
    type_name_and_password()
    expect(page.locator("#total")).to_contain_text("889")


def test_a_password_can_be_shown(page, live_server):
    page.goto(f"{live_server.url}/account/sign-up")
    page.get_by_role("button", name="Show password").click()
    expect(page.locator("#id_password")).to_have_attribute("type", "text")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_fits_a_phone_and_passes_axe(page, live_server, furnished, settings, scheme):
    def check(*paths):
        for path in paths:
            page.goto(live_server.url + path)
            assert (serious_faults(page), scrolls_sideways(page)) == ([], False), path

    settings.EMAIL_URL = "smtp://127.0.0.1"
    player = account("W" * 40, "w" * 60 + "@example.org")
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme=scheme)
    check("/account/sign-in", "/account/sign-up", "/account/forgotten-password", reset_path(player))
    sign_in(page, live_server.url, furnished)
    check("/account/", "/account/sign-out", "/account/delete")
    sign_in(page, live_server.url, player)
    check("/account/", "/account/password", "/account/email", "/account/sign-out")
    check(furnished.recovery_link().get_absolute_url())
