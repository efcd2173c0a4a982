"""Copying from the library. A copy has no tie to it, so nothing there can change one."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from forcebuilder.accounts.models import Player
from forcebuilder.clubs.models import Publication
from forcebuilder.forces import models, store
from forcebuilder.forces.edits import Operation
from forcebuilder.forces.fma.operations import squads
from forcebuilder.forces.games import FMA
from rules import limits
from rules.fma import Force, Squad, cost
from rules.fma.arrivals import Arrivals
from rules.refusal import Refusal

Noted = TypeVar("Noted", Force, Squad)


@dataclass(frozen=True)
class Target:
    """The force that squads would be added to."""

    key: str
    force: Force

    def price_of(self, squad: Squad) -> int | None:
        """What its total would move by; None if the squad's equipment wouldn't fit."""
        arrivals = Arrivals(replace(self.force, squads=()))
        try:
            arrivals.add_squad(replace(squad, reserve=False))
        except Refusal:
            return None
        return cost(arrivals.force).total


def targets_for(player: Player, asked: str) -> tuple[list[tuple[str, str]], Target | None]:
    """The player's forces as (key, name), and the one asked for or else the last edited."""
    mine = models.Force.objects.owned_by(player).fma()
    listed = list(mine.order_by("-updated", "key").values_list("key", "name"))
    if listed:
        for record in mine.filter(key=asked if asked in dict(listed) else listed[0][0]):
            return listed, Target(record.key, store.load(record, FMA))
    return listed, None


def check_unchanged(publication: Publication, version: str) -> None:
    if publication.withdrawn:
        raise Refusal(f"{publication} is no longer in the library.")
    if version and version != str(publication.version):
        raise Refusal(
            f"{publication} was updated after you opened the page. Here it is as it is now."
        )


def squad_at(publication: Publication, place: str) -> Squad:
    listed = {str(index): squad for index, squad in enumerate(publication.copy.force.squads)}
    if place not in listed:
        raise Refusal(f"There is no such squad in {publication}.")
    return listed[place]


def adding(publication: Publication, squad: Squad) -> Operation[Force]:
    arriving = _credited(replace(_unmarked(squad), reserve=False), publication)
    return partial(squads.adding, arriving, credit=f", by {publication.author}")


def as_a_force(publication: Publication) -> Force:
    force = publication.copy.force
    return _credited(replace(force, squads=tuple(map(_unmarked, force.squads))), publication)


def _unmarked(squad: Squad) -> Squad:
    """A mark belongs to one of the author's miniatures."""
    return replace(squad, figures=tuple(replace(figure, mark="") for figure in squad.figures))


def _credited(copy: Noted, publication: Publication) -> Noted:
    credit = f"By {publication.author}, from the library of {publication.club}."
    if credit in copy.notes:
        return copy
    notes = copy.notes[: limits.NOTES - len(credit) - 1]
    return replace(copy, notes=f"{notes}\n{credit}".strip())
