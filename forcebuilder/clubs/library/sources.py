"""What a player can publish: one of their forces, squads, weapons or suits of armour."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.http import Http404

from forcebuilder.accounts.models import Player
from forcebuilder.armoury import models as armoury
from forcebuilder.clubs.models import Kind, Publication
from forcebuilder.forces import models, store
from rules.fma import Force, Weapon, cost
from rules.fma.arrivals import standalone
from rules.fma.prices import draft_points


@dataclass(frozen=True)
class Source:
    kind: Kind
    key: str
    # What would be published.
    force: Force
    squad: str = ""

    @property
    def points(self) -> int:
        force = self.force
        is_equipment = self.kind in (Kind.WEAPON, Kind.ARMOUR)
        return draft_points(force.custom_items[0]) if is_equipment else cost(force).total


def source_named(player: Player, asked: Mapping[str, str]) -> Source:
    """`asked` has `force` and perhaps `squad`, or `weapon`, or `armour`. Others' are a 404."""
    for kind in (Kind.FORCE, Kind.WEAPON, Kind.ARMOUR):
        key = asked.get(kind, "")
        if key.isalnum() and (source := _find(player, kind, key, asked.get("squad", ""))):
            return source
    raise Http404


def as_published(publication: Publication) -> Source:
    kind, force = Kind(publication.kind), publication.copy.force
    return Source(kind, publication.source, force, publication.source_squad)


def source_of(publication: Publication, player: Player) -> Source | None:
    """As it is today; None if it has been deleted."""
    return _find(player, Kind(publication.kind), publication.source, publication.source_squad)


def _find(player: Player, kind: Kind, key: str, squad_key: str) -> Source | None:
    if kind in (Kind.WEAPON, Kind.ARMOUR):
        return _equipment(player, kind, key)
    for record in models.Force.objects.owned_by(player).filter(key=key):
        force = store.load(record)
        if not squad_key:
            return Source(Kind.FORCE, key, _without_spare_equipment(force))
        for squad in force.squads:
            if squad.key == squad_key:
                alone = standalone(squad.name, [replace(squad, reserve=False)], like=force)
                return Source(Kind.SQUAD, key, alone, squad.key)
    return None


def _without_spare_equipment(force: Force) -> Force:
    used = standalone(force.name, force.squads)
    return replace(force, weapons=used.weapons, armour=used.armour)


def _equipment(player: Player, kind: Kind, key: str) -> Source | None:
    model: type[armoury.Design] = armoury.Weapon if kind == Kind.WEAPON else armoury.Armour
    for design in model.objects.filter(owner=player, key=key):
        item = design.to_rules()
        if isinstance(item, Weapon):
            return Source(kind, key, Force(name=item.name, weapons=(item,)))
        return Source(kind, key, Force(name=item.name, armour=(item,)))
    return None
