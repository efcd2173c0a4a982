"""A vehicle's systems and extras in its address: command=on&cargo=2, and x1=Ram&x1_points=5."""

from collections.abc import Mapping
from typing import Any

from django import forms

from forcebuilder.table.controls import Group
from forcebuilder.table.fields import Count, Flag
from forcebuilder.table.workshop.mounts import SlotGroup, free_slot
from forcebuilder.web.forms import name_field
from rules import limits
from rules.dirtside.systems import (
    MOST_EXTRA_SPACES,
    MOST_EXTRAS,
    MOST_OF_A_SYSTEM,
    SYSTEMS,
    Extra,
    System,
)
from rules.dirtside.vehicle import Vehicle
from rules.words import counted

SLOTS = tuple(f"x{number}" for number in range(1, MOST_EXTRAS + 1))
_COUNTED = (System.REPAIR, System.BRIDGE, System.ORDNANCE, System.CARGO)


def systems_group(query: Mapping[str, str]) -> Group:
    fields = {system.value: _system_field(system, query.get(system, "")) for system in System}
    return Group("Command, support and cargo", fields, folded=True)


def _system_field(system: System, typed: str) -> forms.Field:
    """Most systems are a tick, unless the address has several of one, as a file may."""
    label, points, spaces, by_class = SYSTEMS[system]
    if system not in _COUNTED and not (typed.isdecimal() and typed not in ("0", "1")):
        return Flag(f"{label}, {spaces} spaces")
    if by_class:
        return Count(
            f"{system.capitalize()} class", MOST_OF_A_SYSTEM, help_text=f"{points} points a class"
        )
    each = f"{counted(points, 'point')}, {spaces} spaces each"
    return Count(f"{label}s", MOST_OF_A_SYSTEM, help_text=each)


def filled(query: Mapping[str, str]) -> list[str]:
    return [
        slot
        for slot in SLOTS
        if query.get(slot)
        or any(query.get(f"{slot}_{n}", "").strip("0") for n in ("points", "spaces"))
    ]


def extra_groups(slots: list[str]) -> list[Group]:
    """One for each extra, and a blank one while there is room."""
    found: list[Group] = [
        SlotGroup(f"Extra {number}", _extra_fields(slot), slot=slot)
        for number, slot in enumerate(slots, 1)
    ]
    if free := free_slot(SLOTS, slots):
        found.append(Group("Another extra" if slots else "Your own extras", _extra_fields(free)))
    return found


def _extra_fields(slot: str) -> dict[str, forms.Field]:
    anything = "Anything else at your own price, such as a house weapon or a sealed hull."
    return {
        slot: name_field(label="Extra", required=False, help_text=anything),
        f"{slot}_points": Count("Its points", limits.POINTS),
        f"{slot}_spaces": Count("Its spaces", MOST_EXTRA_SPACES),
    }


def fitted(slots: list[str], values: Mapping[str, Any]) -> dict[str, Any]:
    """The vehicle's `systems` and `extras`."""
    return {
        "systems": tuple((system, int(values[system])) for system in System if values[system]),
        "extras": tuple(
            Extra(
                name=values[s] or "Extra",
                points=values[f"{s}_points"],
                spaces=values[f"{s}_spaces"],
            )
            for s in slots
        ),
    }


def inputs_of(vehicle: Vehicle) -> dict[str, object]:
    inputs: dict[str, object] = {system.value: count for system, count in vehicle.systems}
    for slot, extra in zip(SLOTS, vehicle.extras, strict=False):
        inputs |= {slot: extra.name, f"{slot}_points": extra.points, f"{slot}_spaces": extra.spaces}
    return inputs
