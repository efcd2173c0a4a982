"""Force files at each limit and just past it, and files that are made to be costly."""

import io
from collections.abc import Callable
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.forces import compact

Json = dict[str, Any]
MEGABYTE = 2**20
_LAUNCHER = "Guided Missile Launcher (Anti-Armour)"


def _force(**more: object) -> Json:
    heading = {"format": "forcebuilder.force", "version": 1, "name": "Large", "method": "fixed"}
    return heading | {"squads": []} | more


def _figures(count: int, **more: object) -> Json:
    return _force(squads=[{"name": "Squad", "figures": [{"name": "Trooper", **more}] * count}])


def _weapon(number: int = 0, **more: object) -> Json:
    profile = {"kind": "area", "dice": ["d8", "d6", "d4"], "range": 1 + number % 120}
    return {"name": f"Launcher {number}", "impact": f"d8x{1 + number // 120}"} | profile | more


def _entries(count: int) -> Json:
    weapons = [_weapon(number) for number in range(count)]
    return _figures(1, weapons=[{"name": w["name"]} for w in weapons]) | {"weapons": weapons}


def _army(**more: object) -> Json:
    heading = {"format": "forcebuilder.army", "version": 1, "name": "Large"}
    return heading | {"designs": [{"name": "Mines", "points": 1}], "units": []} | more


def _units(units: int, count: int = 1) -> Json:
    return _army(
        units=[{"name": "Unit", "elements": [{"design": "Mines", "count": count}]}] * units
    )


def _extras(count: int) -> Json:
    vehicle = {"size": 1, "extras": [{"name": "Extra", "points": 1}] * count}
    return _army(designs=[{"name": "Vehicle", "vehicle": vehicle}])


def largest_army() -> Json:
    """200 designs with 20 weapons and 10 extras each, in 200 units of 10 elements."""
    guns = [{"type": "DFFG", "class": n % 5 + 1, "count": 9, "enhanced": True} for n in range(20)]
    names = [f"Design {number} ".ljust(80, "d") for number in range(200)]
    designs = [
        {
            "name": name,
            "notes": "Notes. " * 200,
            "vehicle": {
                "size": 7,
                "weapons": guns,
                "extras": [{"name": f"Extra {n}", "points": number} for n in range(10)],
            },
        }
        for number, name in enumerate(names)
    ]
    units = [
        {
            "name": f"Unit {number} ".ljust(80, "u"),
            "formation": f"Formation {number // 2}",
            "notes": "Notes. " * 200,
            "tier": 1 + number,
            "elements": [{"design": names[(number + n) % 200]} for n in range(10)],
        }
        for number in range(200)
    ]
    return _army(designs=designs, units=units)


# The same as `LIMITED`, for army files.
LIMITED_IN_AN_ARMY: dict[str, tuple[int, Callable[[int], Json]]] = {
    "designs": (200, lambda n: _army(designs=[{"name": f"D{i}", "points": 1} for i in range(n)])),
    "units": (200, _units),
    "elements": (2_000, lambda n: _units(1, n)),
    "extras": (20, _extras),
}
# What is limited: the most allowed, and a force file with any number of it.
LIMITED: dict[str, tuple[int, Callable[[int], Json]]] = {
    "figures": (1_000, _figures),
    "squads": (100, lambda n: _force(squads=[{"name": "Squad", "figures": []}] * n)),
    "custom items": (200, lambda n: _force(weapons=[_weapon(each) for each in range(n)])),
    "weapon entries": (20, _entries),
    "count": (99, lambda n: _figures(1, weapons=[{"name": "Hand Grenade", "count": n}])),
    "reloads": (99, lambda n: _figures(1, weapons=[{"name": _LAUNCHER, "reloads": n}])),
    "range": (120, lambda n: _force(weapons=[_weapon(range=n)])),
    "blast": (12, lambda n: _force(weapons=[_weapon(blast=n)])),
    "multiplier": (10, lambda n: _force(weapons=[_weapon(impact=f"d12x{n}")])),
    "price": (1_000_000, lambda n: _force(armour=[{"name": "Gold", "points": n}])),
    "points limit": (1_000_000, lambda n: _force(points_limit=n)),
    "name": (80, lambda n: _force(name="n" * n)),
    "notes": (4_000, lambda n: _force(notes="n" * n)),
}


def swollen(workbook: bytes, megabytes: int) -> bytes:
    """The workbook, with that much blank space in each sheet."""
    file = io.BytesIO()
    with ZipFile(io.BytesIO(workbook)) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            padding = b" " * megabytes * MEGABYTE if name.endswith("/sheet1.xml") else b""
            new.writestr(name, old.read(name) + padding)
    return file.getvalue()


def costly_files() -> dict[str, tuple[bytes, str]]:
    """Each is within 2 MB, and comes with its ending."""
    return {
        "100,000 figures": (compact(_figures(100_000)), "json"),
        "deep nesting": (b'{"name":' + b"[" * MEGABYTE, "json"),
        "a number of a million digits": (b'{"points_limit":' + b"9" * MEGABYTE + b"}", "json"),
        "a million rows": (b"Name\n" + b"a\n" * 1_000_000, "csv"),
        "a count of a thousand million": (b"Name,Count\nTrooper,1000000000\n", "csv"),
        "a name of a million letters": (b"Name\n" + b"a" * MEGABYTE, "csv"),
    }


def largest_force() -> Json:
    """At every limit on a force at once, with notes that bring its file close to 2 MB."""
    weapons = [_weapon(number) for number in range(200)]

    def figure(number: int) -> Json:
        carried = [weapons[(number + 7 * entry) % 200]["name"] for entry in range(20)]
        return {
            "name": f"Trooper {number} ".ljust(80, "x"),
            "rating": "VET 1",
            "notes": f"Note {number}." + " Holds the line." * 70,
            "weapons": [{"name": name, "count": 99} for name in carried],
        }

    squads = [
        {"name": f"Squad {squad}", "figures": [figure(10 * squad + each) for each in range(10)]}
        for squad in range(100)
    ]
    force = _force(weapons=weapons, squads=squads, notes="n" * 4_000)
    assert 1.85 * MEGABYTE < len(compact(force)) < 2 * MEGABYTE, len(compact(force))
    return force
