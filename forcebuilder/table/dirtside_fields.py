"""Inputs that the Dirtside pages share."""

from collections.abc import Collection, Iterable

from forcebuilder.table.fields import Pick, choices, dice, numbers
from rules.dirtside.terms import (
    ARMOUR_DICE,
    CLASSES,
    LEVELS,
    MISSILES,
    Coating,
    Grade,
    Range,
    Weapon,
)
from rules.dirtside.to_hit import Posture
from rules.fma.ratings import Quality

_FULL_NAMES = {
    Weapon.RFAC: "rapid-fire autocannon",
    Weapon.HVC: "high-velocity cannon",
    Weapon.HKP: "hyper-kinetic penetrator",
    Weapon.MDC: "mass-driver cannon",
    Weapon.HEL: "high-energy laser",
    Weapon.DFFG: "direct-fire fusion gun",
    Weapon.SLAM: "salvo-launched missiles",
    Weapon.GMS_P: "portable guided missile",
    Weapon.GMS_L: "light guided missile",
    Weapon.GMS_H: "heavy guided missile",
    Weapon.IAVR: "infantry anti-vehicle rocket",
    Weapon.OTHER: "any other weapon",
}
NAMED_WEAPONS = tuple(weapon for weapon in Weapon if weapon is not Weapon.OTHER)


def weapon_field(
    weapons: Iterable[Weapon], label: str = "Weapon", initial: Weapon = Weapon.HKP
) -> Pick:
    options = {w.value: (w, f"{w.label}: {_FULL_NAMES[w]}") for w in weapons}
    return Pick(label, options, initial, menu=True)


def class_field(initial: int = 3) -> Pick:
    return Pick("Class", numbers(CLASSES), initial)


def range_field() -> Pick:
    return Pick("Range", choices(Range), Range.MEDIUM)


def level_field(label: str = "Armour level") -> Pick:
    return Pick(label, numbers(LEVELS), 3)


def armour_die_field(options: Collection[int] = ARMOUR_DICE) -> Pick:
    names = "d2 none, d4 primitive, d6 civilian, d8 cheap, d10 standard, d12 advanced."
    return Pick("Armour die", dice(options), "d10", help_text=names if 2 in options else "")


def coating_field() -> Pick:
    return Pick("Coating", choices(Coating), Coating.NONE)


def aiming_field(label: str) -> Pick:
    """A gun's fire control, or a missile's guidance."""
    return Pick(label, choices(list(Grade)[1:]), Grade.ENHANCED)


def posture_field(label: str = "Posture") -> Pick:
    options = {p.value: (p, f"{p.label}: d{p.die}" if p.die else p.label) for p in Posture}
    return Pick(label, options, Posture.OPEN, menu=True, width="half")


def quality_field() -> Pick:
    graded = {quality.name: (quality, f"{quality.label}: d{quality.die}") for quality in Quality}
    return Pick("Quality die", {"": (None, "Not in use"), **graded}, "", menu=True, width="half")


def is_missile(typed: str) -> bool:
    return typed in MISSILES
