"""The two stories that Thomas Barclay told with his spotting rules, as presets."""

from collections.abc import Mapping
from functools import cache

from forcebuilder.table.address import link


@cache
def stories() -> dict[str, dict[str, str]]:
    """Each story, and the address of each moment in it."""
    ambush = {"quality": "REG", "cover": "light", "movement": "stationary", "sensors": "enhanced"}
    patrol = {"quality": "VET", "movement": "moving", "sensors": "superior"}
    locals_ = {"quality": "REG", "movement": "moving", "weather": True, "extra_shifts": 1}

    def at(inches: float, inputs: Mapping[str, object], **more: str) -> str:
        return link("spotting", {**inputs, **more, "distance": inches})

    return {
        "A militia squad walks towards an ambush": {
            "200 m": at(20, ambush, camouflage="held"),
            "100 m": at(10, ambush, camouflage="seen-through"),
            "40 m": at(4, ambush, camouflage="seen-through"),
        },
        "A veteran patrol meets two local squads in the rain": {
            "Patrol, 75 m": at(7.5, patrol),
            "Patrol, 150 m": at(15, patrol),
            "Locals, 75 m": at(7.5, locals_),
            "Locals, 150 m": at(15, locals_),
        },
    }
