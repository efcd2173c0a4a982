"""`python -m tests.support.make_release`: keep what this release stores, for later ones to open.

It writes tests/data/releases/VERSION/. Once a version is released, its folder never changes.
"""

import json
import os
import tempfile
from dataclasses import replace
from datetime import UTC, datetime

from forcebuilder import __version__
from tests.support.server import ROOT

SECRET_KEY = "for-the-release-fixtures-only-and-never-for-a-real-site"
FOLDER = ROOT / "tests" / "data" / "releases" / __version__


def every_field():
    """A force that uses all that a force file can hold."""
    from rules.dice import Roll
    from rules.fma import Ability, Armour, Carried, Frame, HouseRules, Policy, Quality, Rating
    from rules.fma.catalogue import ARMOUR, WEAPONS
    from tests.support.examples import example_force

    force, sample = example_force("homebrew"), example_force("worked-example").squads[0]
    suit = Armour(name="Ghost Suit", points=33, die=8)
    hose = replace(force.weapons[0], name="Hose", spread=True, sustained=True, frame=Frame.SMG)
    unheld = replace(force.weapons[1], name="Mortar", impact=Roll(12, 3))
    rules = HouseRules(
        name="Tuesdays",
        prices={Ability.LEADER: 40, WEAPONS["Sniper Rifle"]: 70, force.weapons[1]: 30},
        banned=(WEAPONS["Power Blade"], unheld),
        pot={Rating(quality, level): 4 for quality in Quality for level in (1, 2, 3)},
        custom=Policy.APPROVED,
        approved=(force.weapons[0], suit),
        armour_dice={ARMOUR["Hardsuit"]: 10},
    )
    scout = replace(
        sample.figures[2],
        mark="red base 3",
        notes="Two\nlines",
        armour=suit,
        weapons=(Carried(hose, 2),),
    )
    figures = (*sample.figures, scout, replace(scout, name="Spare", reserve=True))
    squads = (
        *force.squads,
        replace(sample, figures=figures, notes="Holds the ridge"),
        replace(sample, name="Second wave", reserve=True),
    )
    return replace(
        force,
        points_limit=1500,
        notes="=1+1 & <隊>",
        weapons=(*force.weapons, hose),
        armour=(suit,),
        house_rules=rules,
        squads=squads,
    )


def furnish():
    """Fill the site, and return what a later release must still show."""
    from django.conf import settings
    from django.contrib.sessions.models import Session

    from forcebuilder.clubs.models import Entry
    from forcebuilder.clubs.nights import entering
    from forcebuilder.forces import store
    from forcebuilder.sharing import links
    from forcebuilder.sharing.subjects import Kind, Subject
    from rules.fma import cost
    from tests.routes.world import a_world
    from tests.support.editor import Edits
    from tests.support.players import PASSWORD, browser_of

    world, force = a_world("Kestrels"), every_field()
    owner, keys = world.players["owner"], world.keys
    client, record = browser_of(owner), store.create(owner, force)
    edit = Edits(client, record)
    edit("remove-squad", squad=edit.squad)
    edit("undo")
    edit("add-figures", squad=edit.squad, count=2)
    edit("draw", squad=edit.squad)
    edit("name-force", text="Renamed")
    edit("undo")
    subject = Subject(owner.key, Kind.FORCE, record.key)
    frozen = links.make(owner, subject, force, live=False)
    entry = Entry.objects.get()
    entering.lock(entry, str(entry.version))

    guest = browser_of(world.players["guest"])
    guest.get("/api/v1/catalogue")
    Session.objects.update(expire_date=datetime(2199, 1, 1, tzinfo=UTC))
    files = [
        f"/forces/{record.key}/force.json",
        f"/forces/{keys['force']}/force.json",
        f"/s/{keys['share']}/force.json",
        f"/s/{keys['squad_share']}/force.json",
        f"/s/{keys['weapon_share']}/weapon.json",
        f"/s/{frozen.token}/force.json",
        f"/clubs/{keys['club']}/library/{keys['publication']}/force.json",
        f"/night/{keys['night']}/entries/{keys['entry']}/force.json",
    ]
    return {
        "secret_key": SECRET_KEY,
        "totals": cost(force).totals,
        "sign_in": {"username": owner.username, "password": PASSWORD},
        "guest_cookies": {settings.SESSION_COOKIE_NAME: guest.session.session_key},
        "edited_force": record.key,
        "files": {path: client.get(path).json() for path in files},
        "pages": {
            f"/recover/{keys['recovery']}": "Worked example",
            f"/armoury/weapons/{keys['weapon']}/": "Zapper",
            f"/armoury/armour/{keys['armour']}/": "Hush-hush suit",
            f"/armoury/house-rules/{keys['house_rules']}/": "Hush-hush rules",
            f"/armoury/figures/{keys['saved_figure']}/": "Gauss Carbine",
            f"/armoury/squads/{keys['saved_squad']}/": "Grenade Tube",
            f"/clubs/{keys['club']}/members/": keys["invitation"],
            f"/night/{keys['night']}": "Member locked their list and drew",
        },
    }


def main():
    import django
    from django.apps import apps
    from django.db import connection

    django.setup()
    from forcebuilder.formats.exports import EXPORTS
    from forcebuilder.hosting import archive, preparation
    from rules.fma import cost

    preparation.prepare()
    expected = furnish()
    ours = [m for m in apps.get_models() if m.__module__.startswith("forcebuilder.")]
    assert not [model for model in ours if not model._base_manager.exists()]
    FOLDER.mkdir(parents=True)
    (FOLDER / "expected.json").write_text(json.dumps(expected, ensure_ascii=False), "utf-8")
    for ending in ("json", "xlsx"):
        (FOLDER / f"force.{ending}").write_bytes(EXPORTS[ending].write(cost(every_field())))
    archive.write(FOLDER / "backup.zip")
    connection.cursor().execute("VACUUM INTO %s", [str(FOLDER / "forcebuilder.sqlite3")])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as site:
        os.environ.pop("DATABASE_URL", None)
        os.environ["DJANGO_SETTINGS_MODULE"] = "forcebuilder.settings"
        os.environ |= {"FORCEBUILDER_DATA": site, "FORCEBUILDER_SECRET_KEY": SECRET_KEY}
        main()
