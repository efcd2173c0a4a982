"""What can be shared. Each kind is read as a force, so that one page and one file serve all."""

from dataclasses import dataclass, replace
from enum import StrEnum

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from forcebuilder.armoury.models import Weapon
from forcebuilder.forces import models, store
from rules.fma import CostedForce, Force
from rules.fma.arrivals import standalone


class Kind(StrEnum):
    FORCE = "force"
    SQUAD = "squad"
    WEAPON = "weapon"

    def points(self, costed: CostedForce) -> int:
        if self is Kind.WEAPON:
            return costed.prices.points(costed.force.weapons[0])
        return costed.total


@dataclass(frozen=True)
class Subject:
    """The keys of its owner, of a force or an armoury's weapon, and of a squad in that force."""

    owner: str
    kind: Kind
    source: str
    squad: str = ""

    def read(self) -> Force:
        """As it is now. A 404 if it is deleted, or is someone else's."""
        if self.kind is Kind.WEAPON:
            weapon = get_object_or_404(Weapon.objects, owner=self.owner, key=self.source)
            return Force(name=weapon.name, weapons=(weapon.to_rules(),))
        record = get_object_or_404(models.Force, owner=self.owner, key=self.source, deleted=None)
        force = store.load(record)
        return force if self.kind is Kind.FORCE else self._squad_alone(force)

    def _squad_alone(self, force: Force) -> Force:
        for squad in force.squads:
            if squad.key == self.squad:
                return standalone(squad.name, [replace(squad, reserve=False)], like=force)
        raise Http404

    def share_page(self, **more: str) -> str:
        route = "sharing:weapon" if self.kind is Kind.WEAPON else "sharing:force"
        squad = {"squad": self.squad} if self.squad else {}
        return reverse(route, args=[self.source], query=squad | more)

    @property
    def own_page(self) -> str:
        """Where its owner edits it."""
        if self.kind is Kind.WEAPON:
            return Weapon(key=self.source).get_absolute_url()
        return models.Force(key=self.source).get_absolute_url()
