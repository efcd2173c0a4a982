"""The sets of house rules that a player may adopt: their own, and any that a higher app offers."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from forcebuilder.accounts.models import Player
from forcebuilder.armoury import models
from rules.fma import HouseRules


class RuleSet(NamedTuple):
    # Its `source` is a key that no other set has, and that stays the same when it is edited.
    rules: HouseRules
    # Whose it is, such as a club's name, and the page where it is kept.
    origin: str
    url: str


# Clubs is a higher app, so it adds here the function that lists its sets for a player.
providers: list[Callable[[Player], Iterable[RuleSet]]] = []


def sets_for(player: Player) -> list[RuleSet]:
    return [*map(_own, models.HouseRules.objects.filter(owner=player)), *_provided(player)]


def set_called(player: Player, source: str) -> RuleSet | None:
    if not source.isprintable():
        return None
    for row in models.HouseRules.objects.filter(owner=player, key=source):
        return _own(row)
    return next((found for found in _provided(player) if found.rules.source == source), None)


def _own(row: models.HouseRules) -> RuleSet:
    return RuleSet(row.to_rules(), "your armoury", row.get_absolute_url())


def _provided(player: Player) -> list[RuleSet]:
    return [found for function in providers for found in function(player)]
