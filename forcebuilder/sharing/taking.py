"""Taking a copy of something shared: into one of my lists, or into my armoury."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from forcebuilder.accounts.models import Player
from forcebuilder.armoury import keeping
from forcebuilder.armoury.models import DirtsideDesign
from forcebuilder.forces import models, store
from forcebuilder.forces.edits import Operation
from forcebuilder.forces.games import AnyForce, Game, cost, game_of
from rules.dirtside.army import Army
from rules.refusal import Refusal


@dataclass(frozen=True)
class Target:
    """One of my lists, which a shared squad or unit could join."""

    record: models.Force

    @cached_property
    def force(self) -> AnyForce:
        """The list with nothing in it, since only its own settings bear on a newcomer's price."""
        return store.load_empty(self.record)

    def price_of(self, part: AnyForce) -> int | None:
        """Return what its total would move by, or None if this can't join it."""
        if game_of(part) is not game_of(self.record):
            return None
        try:
            return cost(adding(part)(self.force).force).total
        except Refusal:
            return None


def targets(player: Player, game: Game[Any] | None = None) -> list[Target]:
    """Return the player's lists, of one game if it is given, with the last edited first."""
    mine = models.Force.objects.owned_by(player).order_by("-updated", "key")
    return [Target(record) for record in (mine.filter(game=game.name) if game else mine)]


def adding(part: AnyForce, credit: str = "") -> Operation[Any]:
    return lambda force: game_of(part).adding(part, force, credit)


def keep_design(player: Player, holder: AnyForce) -> keeping.Kept:
    """Put in the player's armoury the one design that this list holds."""
    if not isinstance(holder, Army):
        return keeping.keep(player, holder.custom_items[0])
    kept = keeping.keep(player, holder.designs[0])
    if kept.is_new:
        # So that it costs in the armoury what it cost on the page.
        DirtsideDesign.objects.filter(key=kept.design.key).update(rounding=holder.rounding.value)
    return kept
