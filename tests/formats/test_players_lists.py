"""Lists in the shapes that players post and keep, each with its right answer."""

import json
import random
import re

import pytest

from rules.fma import cost
from tests.support.examples import DATA
from tests.support.lists import reading, refusal_of
from tests.support.shapes import random_list

LISTS = DATA / "lists"
EXPECTED = json.loads((LISTS / "expected.json").read_text(encoding="utf-8"))
_, *_PARTS = re.split(r"(?m)^@@ (.*)\n", (LISTS / "more.txt").read_text(encoding="utf-8"))
MORE = dict(zip(_PARTS[::2], _PARTS[1::2], strict=True))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_gives_its_force(name):
    read, right = reading((LISTS / name).read_bytes()), EXPECTED[name]
    force = read.whole_force()
    assert (cost(force).total, len(list(force.figures))) == (right["total"], right["figures"])
    assert (force.method, len(force.squads)) == (right["method"], right.get("squads", 1))
    assert not read.differences


@pytest.mark.parametrize("case", MORE, ids=lambda case: case.split(" | ")[0])
def test_a_list_gives_its_force_or_names_what_is_unclear(case):
    _, total, figures, squads, *more = case.split(" | ")
    outcome, _, cause = "".join(more).partition(": ")
    if outcome == "asks":
        assert cause in refusal_of(MORE[case])
        return
    read = reading(MORE[case])
    costed = cost(read.whole_force())
    assert (costed.total, len(costed.fielded)) == (int(total), int(figures))
    assert squads in ("?", str(len(costed.fielded_squads)))
    assert costed.force.points_limit == (int(outcome) if outcome.isdecimal() else None)
    if outcome == "tells":
        assert cause in "\n".join(map(str, (*read.remarks, *read.differences)))
    else:
        assert not read.differences


def kit_of(force):
    return sorted(
        (str(f.rating), sorted(f.abilities), f.armour.name, sorted(map(str, f.weapons)))
        for f in force.figures
    )


def test_a_random_force_in_a_random_shape_reads_back_right_or_asks():
    asked = 0
    for seed in range(300):
        force, text = random_list(random.Random(seed))
        read = reading(text)
        asked += bool(read.blocks)
        if not read.blocks:
            assert kit_of(read.force) == kit_of(force), text
            assert (cost(read.force).total, read.differences) == (cost(force).total, ()), text
    assert asked <= 3
