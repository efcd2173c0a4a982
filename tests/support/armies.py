"""Dirtside armies for tests."""

from dataclasses import replace

from forcebuilder.formats.army_file import read_army
from tests.support.examples import example_json

ARMY_TOTALS = example_json("armies/totals.json")


def example_army(name="combat-group"):
    return read_army(example_json(f"armies/{name.removesuffix('.json')}.json"))


def keyed(army):
    """The army with each unit's and design's name as its key, as edits need."""
    return replace(
        army,
        designs=tuple(replace(design, key=design.name) for design in army.designs),
        units=tuple(replace(unit, key=unit.name) for unit in army.units),
    )
