"""A newcomer with a phone, who has never read the rules, on the real server."""

import re

from playwright.sync_api import expect

from tests.support import paper
from tests.support.browser import PHONE, check, press
from tests.support.editor import Editor
from tests.support.play import Table


def build_three_squads(page, url):
    page.goto(url)
    check(page, "Build a force")
    editor = Editor.start(page, url, "Fireteam")
    for squad in ("Armoured Fireteam", "Riot Police"):
        editor.press("Add a squad")
        check(page, "Add a squad")
        editor.press(squad, editor.panel)
        editor.to_list()
    assert editor.total == 286 + 366 + 290
    return editor


def draw_and_buy_an_upgrade(editor):
    before = editor.total
    expect(editor.list).to_contain_text("14 figures still to draw a chit")
    editor.press("Draw 14 chits")
    assert editor.total == before
    editor.list.locator("li a:not(:has(.chit.ELT))").first.click()
    check(editor.page, "Rating")
    expect(editor.panel.get_by_role("group", name="Quality")).to_contain_text("Raise +20")
    editor.step("Quality", "Raise")
    assert editor.total == before + 20
    expect(editor.panel.locator("#panel-working")).to_contain_text("20 (quality up 1 level)")
    editor.to_list()


def land_on_the_limit(editor):
    editor.press("Fit")
    check(editor.page, "Fit to the limit")
    editor.press("Apply", editor.panel.locator(".suggestion", has_text="exactly on the limit"))
    assert editor.total == 1000
    editor.to_list()


def test_from_the_landing_page_to_two_turns_with_no_signal(page, server):
    page.set_viewport_size(PHONE)
    editor = build_three_squads(page, server.url)
    draw_and_buy_an_upgrade(editor)
    land_on_the_limit(editor)

    press(page, "Print")
    check(page, "Print")
    with page.expect_response(re.compile(r"roster\.pdf")) as asked:
        press(page, "Open the PDF")
    printed = paper.text(page.request.get(asked.value.url).body())
    assert re.search(r"Random draw.*1,000 ?/ 1,000.*Riot Police", printed)

    page.goto(asked.value.url.partition("roster.pdf")[0])
    press(page, "Play")
    table = Table(page)
    table.wait_until_kept()
    server.stop()
    page.reload()
    first, last = page.get_by_role("article").first, page.get_by_role("article").last
    for figure, marker in ((first, "Wounded"), (last, "Out of action")):
        table.click(figure.locator("[data-do=open]"))
        for name in ("Activated", marker):
            table.click(figure.get_by_role("button", name=name, exact=True))
        table.tap("Next turn")
    page.reload()
    check(page, "Fireteam")
    expect(table.turn).to_have_text("3")
    expect(first.locator(".states")).to_have_text("wounded")
    expect(table.standing).not_to_contain_text("1,000/1,000")
