"""What a shared squad would cost in each of my forces."""

import json
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from forcebuilder.accounts.models import Player
from forcebuilder.forces import models
from forcebuilder.formats.house_rules import read_house_rules
from rules.fma import Force, Method, cost


class Destination(NamedTuple):
    key: str
    name: str
    points: int


def destinations(player: Player, shared: Force) -> list[Destination]:
    """Only a force's method and house rules bear on the price, so its figures are not loaded."""

    @cache
    def points(method: str, written: str) -> int:
        data = {name: value for name, value in json.loads(written).items() if name != "source"}
        rules = read_house_rules(data) if data else None
        return cost(replace(shared, method=Method(method), house_rules=rules)).total

    mine = models.Force.objects.owned_by(player).fma().order_by("-updated")
    return [
        Destination(key, name, points(method, json.dumps(rules)))
        for key, name, method, rules in mine.values_list("key", "name", "method", "house_rules")
    ]
