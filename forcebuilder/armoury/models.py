"""A player's own designs. A force never points at these: it keeps copies."""

from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from forcebuilder.formats.house_rules import read_house_rules
from forcebuilder.web.keys import Keyed
from rules import fma, limits
from rules.dice import Roll


class Design(Keyed):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    name = models.CharField(max_length=limits.NAME)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Weapon(Design):
    kind = models.CharField(max_length=10)
    impact_die = models.PositiveSmallIntegerField()
    impact_times = models.PositiveSmallIntegerField(default=1)
    non_lethal = models.BooleanField(default=False)
    dice = models.JSONField(default=list)
    range = models.PositiveSmallIntegerField(default=0)
    spread = models.BooleanField(default=False)
    sustained = models.BooleanField(default=False)
    frame = models.CharField(max_length=12, default=fma.Frame.LONGARM.value)
    blast = models.PositiveSmallIntegerField(default=0)
    reloadable = models.BooleanField(default=False)
    die = models.PositiveSmallIntegerField(default=0)

    _AS_THEY_ARE = (
        "name",
        "non_lethal",
        "range",
        "spread",
        "sustained",
        "blast",
        "reloadable",
        "die",
    )

    def to_rules(self) -> fma.Weapon:
        return fma.Weapon(
            kind=fma.Kind(self.kind),
            impact=Roll(self.impact_die, self.impact_times),
            dice=tuple(self.dice),
            frame=fma.Frame(self.frame),
            source=self.key,
            **{name: getattr(self, name) for name in self._AS_THEY_ARE},
        )

    @classmethod
    def columns(cls, weapon: fma.Weapon) -> dict[str, Any]:
        return {
            "kind": weapon.kind.value,
            "impact_die": weapon.impact.die,
            "impact_times": weapon.impact.times,
            "dice": list(weapon.dice),
            "frame": weapon.frame.value,
            **{name: getattr(weapon, name) for name in cls._AS_THEY_ARE},
        }


class Armour(Design):
    # The price that the player named, not a computed one.
    points = models.PositiveIntegerField()
    die = models.PositiveSmallIntegerField(null=True)

    def to_rules(self) -> fma.Armour:
        return fma.Armour(name=self.name, points=self.points, die=self.die, source=self.key)


class HouseRules(Design):
    # As a force file has them.
    rules = models.JSONField()

    def to_rules(self) -> fma.HouseRules:
        return read_house_rules({**self.rules, "name": self.name}, source=self.key)
