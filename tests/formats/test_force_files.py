import json

import pytest

from forcebuilder.formats.force_file import force_data, read_force
from rules.fma import cost
from tests.support.examples import DATA, example_force, example_json
from tests.support.lists import force_in, refusal_of

HOMEBREW = (DATA / "forces" / "homebrew.json").read_text(encoding="utf-8")
CHIEF = ("squads", 0, "figures", 0)


def changed(*path, to):
    data = place = json.loads(HOMEBREW)
    for step in path[:-1]:
        place = place[step]
    place[path[-1]] = to
    return json.dumps(data)


@pytest.mark.parametrize(
    "case", example_json("totals.json"), ids=lambda c: f"{c['file']}-{c['method']}"
)
def test_each_example_has_its_known_prices(case):
    costed = cost(force_in((DATA / case["file"]).read_bytes()), method=case["method"])
    assert [[figure.total for figure in squad.figures] for squad in costed.squads] == case[
        "figures"
    ]
    assert costed.total == case["total"]


@pytest.mark.parametrize(
    "content",
    [
        HOMEBREW.encode("utf-8-sig"),
        HOMEBREW.encode("utf-16"),
        HOMEBREW.replace("\n", "\r"),
        f"```json\n{HOMEBREW}\n```",
        HOMEBREW.replace('"draw"', '" Draw "').replace("Hardsuit", "hard suit"),
        HOMEBREW.replace('"range": 9', '"range": 9.0').replace('"version": 1', '"version": 1.0'),
        HOMEBREW.replace('"range": 9', '"range": "9"').replace('"version": 1', '"version": "1"'),
        changed(*CHIEF, "reserve", to=0),
        changed(*CHIEF, "weapons", 0, "reloads", to=0),
        changed("weapons", 1, "spread", to=False),
        changed("house_rules", to=None),
    ],
    ids=range(11),
)
def test_a_file_saved_or_typed_another_way_is_the_same_force(content):
    assert force_in(content) == example_force("homebrew")


def test_a_files_own_weapon_comes_before_the_catalogues():
    force = force_in(HOMEBREW.replace("Gauss Carbine", "Sniper Rifle"))
    assert cost(force).total == 590


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("name",), " ", "name: can't be blank"),
        (("method",), "cheap", "method: 'cheap' is not a method"),
        (("squads",), {}, "squads: must be a list"),
        (("weapons", 0, "impact"), "d7", "Gauss Carbine, impact: there is no d7"),
        (("weapons", 0, "range"), 9.5, "Gauss Carbine, range: must be a whole number"),
        (("weapons", 0, "range"), True, "Gauss Carbine, range: must be a whole number"),
        (("weapons", 1, "spread"), True, "Grenade Tube, spread: an area weapon can't have this"),
        (("weapons", 1, "name"), "gauss carbine", "two different items have this name"),
        ((*CHIEF, "rating"), "VET 4", "Отряд 1, =Chief, rating: 'VET 4' is not a rating"),
        ((*CHIEF, "armour"), "Hardsoot", "=Chief: no armour called 'Hardsoot'; did you mean"),
        ((*CHIEF, "abilities"), ["medic", "Medic"], "=Chief, abilities: medic is listed twice"),
        (
            (*CHIEF, "weapons", 0, "reloads"),
            1,
            "=Chief, Gauss Carbine, reloads: Gauss Carbine can't",
        ),
        ((*CHIEF, "weapons", 0, "count"), 0, "=Chief, Gauss Carbine, count: must be from 1 to 99"),
        (("house_rules",), {"name": "X", "banned": ["Laser"]}, "house_rules, banned: no weapon"),
    ],
)
def test_a_mistake_names_its_place(path, value, message):
    assert message in refusal_of(changed(*path, to=value))


@pytest.mark.parametrize(
    ("path", "place"),
    [
        ((), ""),
        (("weapons", 0), "Gauss Carbine, "),
        (("squads", 0), "Отряд 1, "),
        (CHIEF, "Отряд 1, =Chief, "),
        ((*CHIEF, "weapons", 1), "Отряд 1, =Chief, Power Blade, "),
    ],
)
def test_an_unknown_field_is_reported_wherever_it_is(path, place):
    message = refusal_of(changed(*path, "colour", to=None))
    assert message == f"{place}colour: is not a field that Forcebuilder knows"


def test_every_mistake_is_reported_at_once():
    broken = HOMEBREW.replace("Hardsuit", "Tweed").replace("REG 3", "REG 9", 1)
    assert len(refusal_of(broken).splitlines()) == 2


def test_a_newer_version_is_refused_for_that_alone():
    newer = json.loads(HOMEBREW) | {"version": 2, "vehicles": []}
    assert refusal_of(json.dumps(newer)).startswith(
        "version: this file is from a newer Forcebuilder"
    )
    assert "vehicles" not in refusal_of(json.dumps(newer))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"name": "shopping"}', "this is not a force file"),
        ('[{"name": "shopping"}]', "this is not a force file"),
        (HOMEBREW[:200], "it stops short"),
        ('{"a": [1,\n]}', "line 2, column 1: this is not valid JSON (remove the comma after"),
        (
            f"// mine\n{HOMEBREW}",
            "line 1, column 1: this is not valid JSON (it can't have comments)",
        ),
        ("{“format”: 1}", "its quotes must be straight and double"),
        ('{"name": "A", "name": "B"}', "the field 'name' is given twice"),
        ('{"a":' * 100_000, "nested too deeply"),
        ('{"a": ' + "9" * 5000 + "}", "a number that is far too long"),
    ],
    ids=range(9),
)
def test_what_is_not_a_force_file_is_refused_with_its_cause(content, message):
    assert message in refusal_of(content)


def test_house_rules_tell_a_weapon_from_armour_of_the_same_name():
    data = json.loads(HOMEBREW)
    data["armour"] = [{"name": "Shock Baton", "points": 3}]
    prices = {"Shock Baton": 1, "armour: Shock Baton": 2}
    data["house_rules"] = {"name": "Friday", "prices": prices}
    force = read_force(data)
    assert force.house_rules.prices == {force.weapons[2]: 1, force.armour[0]: 2}
    assert force_data(force)["house_rules"]["prices"] == prices
