"""A vehicle's weapons in its address: w1=HKP&w1_class=3, then w2 and so on."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from django import forms

from forcebuilder.table import dirtside_fields as inputs
from forcebuilder.table.controls import Group
from forcebuilder.table.fields import Flag, Pick, choices, hidden, numbers
from rules import limits
from rules.dirtside.prices import GUN_POINTS, MISSILE_POINTS
from rules.dirtside.ranges import GUN_BANDS
from rules.dirtside.terms import Grade, Weapon
from rules.dirtside.vehicle import COUNTS, MOUNTABLE, Mount

# A slot keeps its name when another is emptied, so a field never changes under the player's hand.
SLOTS = tuple(f"w{number}" for number in range(1, limits.WEAPON_ENTRIES + 1))
_PARTS = {
    "": "weapon",
    "_class": "weapon_class",
    "_count": "count",
    "_guidance": "guidance",
    "_enhanced": "enhanced",
    "_fixed": "fixed",
}


@dataclass(frozen=True)
class SlotGroup(Group):
    """The fields of one weapon or extra, which can be removed together."""

    slot: str = ""


def _rate(weapon: Weapon) -> str:
    if weapon.is_missile:
        return f"{weapon}, from {MISSILE_POINTS[weapon][0]}"
    return f"{weapon}, {GUN_POINTS[weapon]} a class"


_TYPES = {weapon.value: (weapon, _rate(weapon)) for weapon in MOUNTABLE}
_GUIDANCE = choices(grade for grade in Grade if grade is not Grade.NONE)


def filled(query: Mapping[str, str]) -> list[str]:
    return [slot for slot in SLOTS if query.get(slot)]


def start_in_a_made_class(query: dict[str, str]) -> None:
    """Give a gun that has just been added the smallest class that it is made in.

    Only the page's own form sends `adding`. In a saved address, a gun with no class is class 1.
    """
    slot = query.pop("adding", "")
    for weapon, classes in GUN_BANDS.items():
        if slot in SLOTS and query.get(slot) == weapon:
            query.setdefault(f"{slot}_class", str(min(classes)))


def groups(slots: list[str]) -> list[Group]:
    """One for each weapon, and one to add another while there is room."""
    found: list[Group] = [
        SlotGroup(f"Weapon {number}", _fields(slot), slot=slot)
        for number, slot in enumerate(slots, 1)
    ]
    if free := free_slot(SLOTS, slots):
        menu = Pick("Add a weapon", {"": (None, "Choose…"), **_TYPES}, "", menu=True)
        adding = hidden(Pick("Adding", {free: (free, free)}, free))
        found.append(Group("More weapons" if slots else "Weapons", {free: menu, "adding": adding}))
    return found


def free_slot(every: tuple[str, ...], used: list[str]) -> str | None:
    """The slot after the last one in use, or else an earlier one that has been emptied."""
    after = every.index(used[-1]) + 1 if used else 0
    return next((slot for slot in every[after:] + every if slot not in used), None)


def _fields(slot: str) -> dict[str, forms.Field]:
    return {
        slot: Pick("Type", _TYPES, "", menu=True),
        f"{slot}_count": Pick("How many", numbers(COUNTS), 1, menu=True),
        f"{slot}_class": inputs.class_field(1),
        f"{slot}_guidance": Pick("Guidance", _GUIDANCE, Grade.BASIC),
        f"{slot}_fixed": Flag("Fixed, with no turret"),
        f"{slot}_enhanced": Flag("Enhanced ammunition"),
    }


def idle(slot: str, typed: Mapping[str, str]) -> list[str]:
    parts = ("class", "fixed", "enhanced") if inputs.is_missile(typed[slot]) else ("guidance",)
    return [f"{slot}_{part}" for part in parts]


def mount(slot: str, values: Mapping[str, Any]) -> Mount:
    return _checked(
        **{name: values[slot + end] for end, name in _PARTS.items() if slot + end in values}
    )


def inputs_of(weapons: tuple[Mount, ...]) -> dict[str, object]:
    return {
        slot + end: getattr(weapon, name)
        for slot, weapon in zip(SLOTS, weapons, strict=False)
        for end, name in _PARTS.items()
    }


# Pricing each choice on the page makes the same few mounts over and over.
_checked = cache(Mount)
