"""A sheet of chits to cut out."""

from collections.abc import Sequence
from dataclasses import dataclass

from forcebuilder.rosters.pieces import Chit, chit_of
from forcebuilder.rosters.wrapping import batches, shortened
from rules.fma import CostedFigure, CostedForce

_CHITS_A_ROW = 10
_NAME_EMS = 7.2


@dataclass(frozen=True)
class NamedChit:
    chit: Chit
    name: str


@dataclass(frozen=True)
class SquadChits:
    title: str
    rows: list[Sequence[NamedChit]]


def squad_chits(costed: CostedForce) -> list[SquadChits]:
    """A chit for each figure. A chit is its rating, so no option hides that."""
    return [
        SquadChits(squad.squad.name, batches([_named(one) for one in squad.fielded], _CHITS_A_ROW))
        for squad in costed.squads
        if squad.fielded
    ]


def _named(costed: CostedFigure) -> NamedChit:
    return NamedChit(chit_of(costed.rating), shortened(costed.figure.name, _NAME_EMS))
