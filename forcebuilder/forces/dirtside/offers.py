"""Offers to bring an army's designs up to date. Nothing changes until the player takes one."""

from dataclasses import dataclass, replace

from forcebuilder.accounts.models import Player
from forcebuilder.armoury import keeping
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
    return {copy.key: source for copy, source in keeping.sources_of(player, army.designs)}
