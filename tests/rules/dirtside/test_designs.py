from dataclasses import replace
from fractions import Fraction

import pytest

from rules.dirtside import prices, stand
from rules.dirtside.bill import Rounding
from rules.dirtside.capacity import capacity
from rules.dirtside.terms import Grade, Troops, Weapon
from rules.dirtside.vehicle import Armour, Artillery, Mobility, Mount, Power, Vehicle
from rules.refusal import Refusal

HULL = Vehicle(size=3, armour=Armour(level=3))


def gun(size, **more):
    return Mount(weapon=Weapon.HKP, weapon_class=size, **more)


def points(vehicle, rounding=Rounding.LINE):
    return {line.label: line.points for line in prices.price(vehicle, rounding).lines}


def test_each_line_is_rounded_halves_up_and_feeds_the_next():
    jeep = Vehicle(size=1, armour=Armour(level=1, die=6), power=Power.FGP, mobility=Mobility.VTOL)
    assert list(points(jeep).values()) == [5, 1, 4, 30]
    exact = [5, Fraction("0.6"), Fraction("3.36"), 28, Fraction("0.04")]
    assert list(points(jeep, Rounding.TOTAL).values()) == exact


def test_enhanced_ammunition_is_a_share_of_the_whole_entry():
    assert (
        points(replace(HULL, weapons=(gun(1, count=3, enhanced=True),)))["Enhanced ammunition"] == 5
    )


def test_backup_covers_fire_control_missiles_ecm_and_stealth_alone():
    loaded = replace(
        HULL,
        weapons=(gun(2), Mount(weapon=Weapon.GMS_L, count=2)),
        fire_control=Grade.BASIC,
        ecm=Grade.BASIC,
        pds=Grade.SUPERIOR,
        stealth=1,
        backup=True,
    )
    assert points(loaded)["Backup systems"] == 36  # 30% of 4 + 40 + 15 + 60


@pytest.mark.parametrize(
    ("parts", "spaces"),
    [
        ({"weapons": (gun(3),)}, 9),
        ({"weapons": (gun(3, fixed=True),)}, 6),
        ({"weapons": (gun(3, count=2),)}, 15),
        ({"weapons": (gun(1), gun(3))}, 11),
        ({"weapons": (gun(3, fixed=True), gun(3))}, 15),
        ({"weapons": (gun(3), gun(3, fixed=True))}, 15),
        ({"weapons": (gun(3, fixed=True), gun(1))}, 8),
        ({"weapons": (Mount(weapon=Weapon.GMS_H, count=2), Mount(weapon=Weapon.GMS_P))}, 9),
        ({"pds": Grade.ENHANCED, "ads": Grade.BASIC, "apfc": True, "extra_apsw": 2}, 16),
        ({"artillery": Artillery.HEAVY, "ecm": Grade.SUPERIOR}, 18),
        ({"line_teams": 2, "powered_teams": 1}, 16),
    ],
)
def test_capacity_is_counted_and_warned_of_only_when_exceeded(parts, spaces):
    vehicle = replace(HULL, **parts)
    assert capacity(vehicle).used == spaces
    assert bool(prices.price(vehicle).warnings) == (spaces > 15)


def test_armour_above_the_size_is_warned_of():
    assert prices.price(replace(HULL, size=2)).warnings == (
        "Armour level 3 is above the vehicle's size, 2.",
    )


@pytest.mark.parametrize(
    ("parts", "where"),
    [
        ({"weapon": Weapon.GMS_L, "fixed": True}, "fixed"),
        ({"weapon": Weapon.GMS_L, "guidance": Grade.NONE}, "guidance"),
        ({"weapon": Weapon.HEL, "weapon_class": 1, "guidance": Grade.SUPERIOR}, "guidance"),
        ({"weapon": Weapon.HEL, "weapon_class": 6}, "class"),
    ],
)
def test_a_mount_refuses_what_it_cannot_have(parts, where):
    with pytest.raises(Refusal, match=f"^{where}:"):
        Mount(**parts)


@pytest.mark.parametrize(
    ("die", "totals"),
    [(4, [6, 8, 16]), (6, [9, 12, 24]), (8, [12, 16, 32]), (10, [15, 20, 40]), (12, [18, 24, 48])],
)
def test_a_stand_costs_a_fifth_more_or_less_for_each_step_of_armour(die, totals):
    assert [stand.price(stand.Stand(troops=t, armour_die=die)).total for t in Troops] == totals


def test_specialists_and_missiles_are_added_after_cavalry():
    riders = stand.Stand(
        troops=Troops.MILITIA, cavalry=True, specialist_points=7, gms_p=Grade.SUPERIOR
    )
    assert [line.points for line in stand.price(riders).lines] == [15, 8, 7, 20]
