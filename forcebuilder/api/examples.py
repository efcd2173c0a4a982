"""A working request for each route, so that "Try it out" on the docs page gets an answer."""

from typing import Any

from forcebuilder.formats.schema import ARMY_FORMAT, FORMAT, VERSION

_TROOPER = {"name": "Trooper", "rating": "REG 2", "weapons": [{"name": "Assault Rifle"}]}
_REQUESTS: dict[str, dict[str, Any]] = {
    "cost": {
        "format": FORMAT,
        "version": VERSION,
        "name": "Patrol",
        "method": "fixed",
        "squads": [{"name": "First Squad", "figures": [_TROOPER]}],
    },
    "weapon": {
        "name": "Gauss Rifle",
        "kind": "ranged",
        "dice": ["d10", "d8", "d6"],
        "range": 14,
        "impact": "d12",
    },
    "fire": {"weapon": "Assault Rifle", "quality": "REG", "distance": 18, "armour_die": "d6"},
    "hit": {"fire_control": "enhanced", "target": {"signature": 3, "posture": "hull-down"}},
    "chits": {"weapon": "HKP", "class": 3, "target": {"level": 2}},
    "accelerator": {"weapon": "HKP", "class": 4, "armour": "basic", "armour_class": 3},
    "impact": {"weapon": "DFFG", "class": 3, "range": "close", "target": {"level": 3}},
    "spotting": {"quality": "REG", "distance": 10, "cover": "light"},
    "stance": {"stance": "prone", "hurry": True, "rating": "REG 2", "weapon": "Assault Rifle"},
    "comparative": {"skill": 3, "evasion": 3, "ap": 3, "armour": 3},
    "vehicle": {
        "size": 3,
        "armour": {"level": 3},
        "power": "HMT",
        "mobility": "fast-tracked",
        "weapons": [{"type": "HKP", "class": 3}],
        "fire_control": "enhanced",
    },
    "pairings": {
        "players": [
            {"name": "Red", "points": 3, "opponents": ["Blue"], "byes": 0},
            {"name": "Blue", "points": 0, "opponents": ["Red"], "byes": 0},
            {"name": "Green", "points": 3, "opponents": [], "byes": 1},
        ]
    },
    "stand": {"troops": "powered", "armour_die": "d12"},
    "army": {
        "format": ARMY_FORMAT,
        "version": 1,
        "name": "Picket",
        "designs": [{"name": "Rifle Team", "stand": {"troops": "line"}}],
        "units": [
            {
                "name": "1 Platoon",
                "command": True,
                "elements": [{"design": "Rifle Team", "count": 4}],
            }
        ],
    },
}


def example(route: str) -> dict[str, Any]:
    """For a route's `openapi_extra`."""
    return {"requestBody": {"content": {"application/json": {"example": _REQUESTS[route]}}}}
