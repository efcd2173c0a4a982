"""The page that puts one shot through both Dirtside systems."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from forcebuilder.table import dirtside_fields as inputs
from forcebuilder.table import pictures
from forcebuilder.table.address import link
from forcebuilder.table.controls import Group
from forcebuilder.table.fields import Flag
from forcebuilder.table.tools.base import Answer, Headline, OddsForm
from forcebuilder.web.forms import sentence
from rules.dirtside import accelerator, impact
from rules.dirtside.comparison import as_accelerator
from rules.dirtside.shot import Shot, Target, working
from rules.dirtside.terms import Range, Weapon
from rules.odds import Step, in_words
from rules.refusal import Refusal
from rules.tray import Rolled, Tray


class Side(NamedTuple):
    """One system's reading of the shot."""

    name: str
    kills: dict[Range, Fraction]
    bar: list[pictures.Slice]
    steps: list[Step]
    roller: Callable[[Tray], Rolled]
    address: str


class CompareForm(OddsForm):
    def layout(self) -> list[Group]:
        firer = {
            "weapon": inputs.weapon_field(inputs.NAMED_WEAPONS, initial=Weapon.DFFG),
            "class": inputs.class_field(),
            "range": inputs.range_field(),
        }
        target = {
            "armour_die": inputs.armour_die_field(),
            "level": inputs.level_field(),
            "coating": inputs.coating_field(),
            "apfc": Flag("APFC"),
        }
        return [Group("Firer", firer), Group("Target", target)]

    def idle(self) -> list[str]:
        return ["class"] if inputs.is_missile(self.typed["weapon"]) else []

    def answer(self) -> Answer:
        shot = Shot(
            weapon_class=self.cleaned_data.get("class", 0),
            target=Target(**self.values("armour_die", "level", "coating", "apfc")),
            **self.values("weapon", "range"),
        )
        sides = [self._by_impact(shot)]
        try:
            sides.insert(0, self._by_accelerator(as_accelerator(shot)))
            words = _verdict(sides, shot.range)
        except Refusal as refusal:
            words = sentence(refusal.problems[0].message)
        return Answer(
            headlines=[Headline(side.kills[shot.range], side.name) for side in sides],
            words=words,
            rollers={side.name: side.roller for side in sides},
            more={"sides": sides, "heat": _by_range(sides, shot.range)},
        )

    def _by_accelerator(self, shot: accelerator.Shot) -> Side:
        armour = {"armour": shot.armour, "armour_class": str(shot.armour_class)}
        shared = self.values("weapon", "class", "range", "coating")
        killed = accelerator.Outcome.KILLED
        return Side(
            "Accelerator",
            {band: accelerator.odds(replace(shot, range=band))[killed] for band in Range},
            pictures.bar(accelerator.odds(shot)),
            accelerator.working(shot),
            partial(accelerator.roll, shot),
            link("accelerator", shared | armour),
        )

    def _by_impact(self, shot: Shot) -> Side:
        destroyed = impact.Outcome.DESTROYED
        return Side(
            "Dice for impact",
            {band: impact.odds(replace(shot, range=band))[destroyed] for band in Range},
            pictures.bar(impact.odds(shot)),
            working(shot),
            partial(impact.roll, shot),
            link("impact", {name: self.typed[name] for name in self.fields}),
        )


def _verdict(sides: list[Side], band: Range) -> str:
    milder, deadlier = sorted(sides, key=lambda side: side.kills[band])
    often = in_words(deadlier.kills[band])
    if milder.kills[band] == deadlier.kills[band]:
        return f"The two agree: the shot kills {often}."
    return f"{deadlier.name} is the deadlier: it kills {often}."


def _by_range(sides: list[Side], chosen: Range) -> pictures.HeatMap:
    return pictures.heat_map(
        "Percentage chance of a kill at each range",
        rows={index: side.name for index, side in enumerate(sides)},
        columns={band: band.label for band in Range},
        across="Range",
        cell=lambda index, band: pictures.in_percent(sides[index].kills[band]),
        chosen=(None, chosen),
    )
