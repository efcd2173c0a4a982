"""Offers to bring an army's designs up to date. Nothing changes until the player takes one."""

from dataclasses import dataclass, replace

from django.db.models import Q

from forcebuilder.accounts.models import Player
from forcebuilder.armoury.models import DirtsideDesign
from rules.dirtside.army import Army, Design
from rules.dirtside.army_costing import CostedArmy, price


@dataclass(frozen=True)
class Offer:
    old: Design
    # The armoury's design, under the name that the army knows it by.
    new: Design
    # The price of one before and after, and what taking the offer does to the army's total.
    was: int
    now: int
    change: int


def offers(player: Player, costed: CostedArmy) -> list[Offer]:
    """One for each design whose source has changed since the player last took or declined it."""
    army, found = costed.army, []
    sources = sources_of(player, army)
    for old, bill in costed.designs:
        if (source := sources.get(old.key)) and source.source_version != old.source_version:
            new = replace(source, name=old.name)
            if new != old:
                now = price(new.build, army.rounding).total
                change = (now - bill.total) * costed.fielded_counts[old.name]
                found.append(Offer(old, new, bill.total, now, change))
    return found


def sources_of(player: Player, army: Army) -> dict[str, Design]:
    """Each copy's source as it is now in the armoury, by the copy's key. At most one query."""
    linked = [design for design in army.designs if design.source]
    if not linked:
        return {}
    # A design that was merged into its twin, or deleted and made again, is found by its name.
    wanted = Q(key__in=[d.source for d in linked]) | Q(name__in=[d.name for d in linked])
    rows = list(DirtsideDesign.objects.filter(wanted, owner=player))
    by_key, by_name = {row.key: row for row in rows}, {row.name: row for row in rows}
    found = {d.key: by_key.get(d.source) or by_name.get(d.name) for d in linked}
    return {key: row.to_rules() for key, row in found.items() if row}
