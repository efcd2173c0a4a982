"""`python -m tests.support.make_visit [CHECKOUT]`: use a release, and keep what that stores.

It runs the server in CHECKOUT, or else this one, and writes tests/data/visits/VERSION/. Ann is a
guest who runs a club. Olive has an account, and it is her browser that is kept.
"""

import gzip
import json
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZIP_DEFLATED, ZipFile

from playwright.sync_api import expect, sync_playwright

from tests.support.browser import DESKTOP, launch_options, pick, press
from tests.support.make_release import SECRET_KEY
from tests.support.play import Table
from tests.support.server import ROOT, Server, site_environment
from tests.support.visitor import Visitor, linked_files
from tests.support.visits import VISITS, member_for, send_unsent, shown_of

SIGN_IN = {"username": "Olive", "password": "correct horse battery"}


class Visit:
    """It goes by what every release has: addresses, labels and the names of edits."""

    def __init__(self, server, context):
        self.server, self.context, self.page = server, context, context.new_page()
        self.lists, self.pages = [], {}

    @property
    def here(self):
        return urlsplit(self.page.url).path

    def go(self, path):
        self.page.goto(self.server.url + path)

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def submit(self, name):
        with self.page.expect_navigation():
            press(self.page.locator("main"), name)

    def link(self, label):
        return urlsplit(self.page.get_by_role("textbox", name=label).first.input_value()).path

    def cookies(self):
        return {cookie["name"]: cookie["value"] for cookie in self.context.cookies()}

    def tap(self, edit):
        self.page.locator(f'button[data-edit^="{edit}"]:visible').first.press("Enter")

    def saved(self):
        expect(self.page.locator("#outbox")).to_have_attribute("data-state", "saved")

    def edit(self, edit):
        self.tap(edit)
        self.saved()

    def open(self, figure):
        """Its part of an address."""
        link = self.page.locator("#list li a", has=self.page.get_by_text(figure, exact=True)).first
        link.click()
        expect(self.page.locator("#panel-title")).to_contain_text(figure)
        self.saved()
        return re.search(r"figures=\w+", link.get_attribute("href"))[0]

    def new_force(self, name):
        self.go("/")
        self.submit("Sample squad")
        self.go(f"{self.here}?panel=force")
        self.fill("Force name", name)
        self.page.keyboard.press("Tab")
        expect(self.page).to_have_title(re.compile(name))
        self.saved()
        return self.here

    def invent_equipment(self, force):
        self.go(force)
        sniper = self.open("Sniper")
        self.go(f"{force}design/weapon?{sniper}")
        self.fill("Name", "Gauss Rifle")
        pick(self.page, "Impact die", "d12")
        expect(self.page.locator("#price")).to_have_text("41")
        self.submit("Save")
        self.go(f"{force}design/armour?{sniper}")
        self.fill("Name", "Ghost Suit")
        self.fill("Price, in points", "33")
        expect(self.page.locator("#price")).to_have_text("33")
        self.submit("Save")

    def write_rules(self, name):
        self.fill("Name of these rules", name)
        self.page.locator("[name=custom][value=approved]").check()
        self.page.eval_on_selector_all("main details", "all => all.forEach(d => d.open = true)")
        self.fill("House price of Leader", "40")
        self.fill("House price of Partial Light Armour", "17")
        self.page.get_by_label("Ban Hardsuit", exact=True).check()
        self.submit("Save")

    def run_a_club(self):
        force = self.new_force("Åsa's <隊>")
        self.invent_equipment(force)
        self.go("/clubs/")
        self.fill("Name of the club", "Kestrels")
        self.fill("Your name", "Ann")
        self.submit("Found the club")
        club = re.match(r"/clubs/\w+/", self.here)[0]
        invitation = urlsplit(self.page.locator("#invitation").input_value()).path
        self.go(f"{club}house-rules/edit")
        self.write_rules("Kestrels rules")
        self.go(f"/clubs/publish?force={force.split('/')[2]}")
        self.submit("Publish")
        self.lists.append(self.here)
        self.pages[self.here] = "Ghost Suit"
        for _ in ("Gauss Rifle", "Ghost Suit"):
            self.submit("Approve")
        self.go(f"{club}nights/new")
        self.fill("Date", "2199-01-01")
        self.fill("Points limit", "1200")
        self.submit("Arrange the night")
        night = self.here
        self.enter(night)
        self.go("/account/")
        self.pages |= {self.link("Your recovery link"): "&lt;隊&gt;", club: "&lt;隊&gt;"}
        self.pages |= {f"{club}house-rules/": "Ghost Suit", night: "Ann locked their list and drew"}
        return force, invitation, night

    def enter(self, night):
        self.go(night)
        self.submit("Enter this list")
        self.submit("Lock my list and draw")
        self.lists.append(self.here)

    def sign_up_and_join(self, invitation):
        self.go("/account/sign-up")
        for name, text in SIGN_IN.items():
            self.page.locator(f"#id_{name}").fill(text)
        self.submit("Sign up")
        self.go(invitation)
        self.fill("Your name", "Olive")
        self.submit("Join the club")

    def make_history(self, force):
        """It ends with steps to undo and steps to redo, and with links from along the way."""
        self.invent_equipment(force)
        self.go(f"{force}house-rules/new")
        self.write_rules("Tuesdays")
        self.submit("Adopt the rules")
        for button, label in (("Make a live", "Live link"), ("Freeze it", "Frozen link")):
            self.go(f"{force}share")
            self.submit(button)
            self.lists.append(f"{self.link(label)}/")
        self.go(force)
        medic = self.open("Medic")
        self.edit("keep")
        self.go(f"{force}?panel=armour&{medic}")
        press(self.page.locator("#panel"), "Hardsuit")
        self.saved()
        self.open("Trooper")
        for edit in ("add-figures", "draw", "duplicate-figures", "remove-figures", "undo", "undo"):
            self.edit(edit)
        self.go(f"{force}print?paper=letter")
        self.pages["/armoury/"] = "Tuesdays"

    def play(self, force):
        self.go(f"{force}play")
        table = Table(self.page)
        table.wait_until_kept()
        if not self.page.locator("[data-do=open]").count():
            table.card = lambda name: self.page.get_by_role("article", name=name, exact=True)
        table.play_two_turns()

    def before_the_outage(self, force):
        """A tab with a figure open, and a refusal that the player has not answered."""
        self.page = self.context.new_page()
        self.go(force)
        self.open("Rocketeer A")
        self.page.get_by_label("Count", exact=True).first.fill("lots")
        expect(self.page.locator(".refused:visible").first).to_contain_text("whole number")
        self.saved()

    def edit_with_no_server(self):
        self.fill("Name", "Rocketeer Zoë")
        self.fill("Notes", "Typed with\nno signal")
        for edit in ("add-figures", "set-ability", "step-rating", "remove-weapon", "undo"):
            self.tap(edit)
        self.tap("duplicate-figures")
        expect(self.page.locator("#outbox")).to_contain_text("8 changes are kept")

    def make(self):
        """Leaves the server stopped, and the game's tab and the editor's open."""
        guests_force, invitation, night = self.run_a_club()
        guest_cookies = self.cookies()
        self.context.clear_cookies()
        self.sign_up_and_join(invitation)
        played = self.new_force("In play")
        self.enter(night)
        undone, unsent = self.new_force("Undone"), self.new_force("Unsent")
        self.make_history(undone)
        self.play(played)
        self.before_the_outage(unsent)

        olive, ann = (Visitor(self.server.url, each) for each in (self.cookies(), guest_cookies))
        for path, words in self.pages.items():
            assert words in olive.get(path).ok().text, path
        kept = {
            "secret_key": SECRET_KEY,
            "sign_in": SIGN_IN,
            "forces": {"played": played, "undone": undone, "unsent": unsent},
            "pages": self.pages,
            "lists": {
                path: shown_of(olive, path) for path in (played, undone, unsent, *self.lists)
            },
            "guest": {
                "cookies": guest_cookies,
                "lists": {guests_force: shown_of(ann, guests_force)},
            },
        }
        self.served = {}
        for path in ("/service-worker.js", "/offline", f"{played}play", unsent):
            for each in (path, *linked_files(olive.get(path))):
                self.served[each] = olive.get(each).ok().content
        self.server.stop()
        self.edit_with_no_server()
        stores = self.page.evaluate("({local: {...localStorage}, session: {...sessionStorage}})")
        return kept | {"cookies": self.cookies(), "storage": stores}


def what_comes_next(server, kept):
    """What the release itself makes of the waiting edits, and of Redo and Undo."""
    forces, outcome = kept["forces"], {}
    with server:
        olive = Visitor(server.url, kept["cookies"])
        assert set(send_unsent(olive, kept["storage"]["local"], forces["unsent"])) == {200}
        outcome["sent"] = shown_of(olive, forces["unsent"])
        for name, fields in (("redo", {}), ("go-to", {"step": 0})):
            olive.edit(forces["undone"].split("/")[2], name, revision="", **fields).ok()
            outcome[name] = shown_of(olive, forces["undone"])
    return outcome


def server_of(checkout, site, **environment):
    server = Server(site, FORCEBUILDER_SECRET_KEY=SECRET_KEY, **environment)
    server.program = (sys.executable, str(checkout / "manage.py"))
    return server


def run(server, *words):
    environment = site_environment(server.folder, **server.environment)
    return subprocess.check_output([*server.program, *map(str, words)], env=environment, text=True)


def write_folder(server, kept, served):
    site, folder = server.folder, VISITS / run(server, "--version").split()[-1]
    with closing(sqlite3.connect(site / "forcebuilder.sqlite3")) as database, database:
        database.execute("UPDATE django_session SET expire_date = '2199-01-01 00:00:00'")
    run(server, "backup", site / "visit.zip")
    kept["next"] = what_comes_next(server, kept)

    folder.mkdir(parents=True)
    shutil.copy(site / "visit.zip", folder / "backup.zip")
    (folder / "visit.json.gz").write_bytes(gzip.compress(json.dumps(kept).encode()))
    with ZipFile(folder / "pages.zip", "w", ZIP_DEFLATED) as pages:
        for path, content in served.items():
            pages.writestr(member_for(path), content)


def main(checkout, site):
    expect.set_options(timeout=30_000)
    server = server_of(checkout, site)
    with server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        visit = Visit(server, browser.new_context(viewport=DESKTOP))
        kept = visit.make()
    write_folder(server, kept, visit.served)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT, Path(scratch) / "site")
