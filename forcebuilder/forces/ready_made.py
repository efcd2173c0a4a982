"""What can be added to a force whole: the draft's figures and units, and the player's own."""

from dataclasses import replace
from typing import TypeVar

from forcebuilder.accounts.models import Player
from forcebuilder.armoury.models import Design
from rules.fma import Figure, Force, Squad
from rules.fma.units import SAMPLE_FORCE, SAMPLE_SQUAD, UNITS, USUAL_LIMIT
from rules.refusal import Refusal

D = TypeVar("D", bound=Design)

SQUADS = {
    "blank": Squad(name="Squad 1"),
    "sample": SAMPLE_SQUAD,
    **{slug: unit.squad for slug, unit in UNITS.items()},
}
FIGURES = {slug: unit.figure for slug, unit in UNITS.items()}
FORCES = {
    slug: Force(name=squad.name, points_limit=USUAL_LIMIT, squads=(squad,))
    for slug, squad in SQUADS.items()
}
FORCES |= {"blank": replace(FORCES["blank"], name="New force"), "sample": SAMPLE_FORCE}


def squad_called(key: str, player: Player) -> Squad:
    return SQUADS[key]


def figure_called(key: str, player: Player) -> Figure:
    return FIGURES[key]


def my_design(model: type[D], key: str, player: Player) -> D:
    for design in model._default_manager.filter(owner=player, key=key):
        return design
    raise Refusal("That is no longer in your armoury.")
