"""The page for the rulebook's damage chits."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from forcebuilder.table import dirtside_fields as inputs
from forcebuilder.table import pictures
from forcebuilder.table.address import link
from forcebuilder.table.controls import Group
from forcebuilder.table.fields import Flag
from forcebuilder.table.tools.base import Answer, Headline, OddsForm
from forcebuilder.table.tools.weapon_rows import weapon_rows
from rules.dirtside import chits
from rules.dirtside.chits import Outcome, Shot
from rules.dirtside.shot import Target
from rules.dirtside.terms import LEVELS, Weapon
from rules.odds import in_words
from rules.words import counted


class ChitsForm(OddsForm):
    def layout(self) -> list[Group]:
        firer = {
            "weapon": inputs.weapon_field(inputs.NAMED_WEAPONS),
            "class": inputs.class_field(),
            "range": inputs.range_field(),
        }
        target = {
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
            target=Target(**self.values("level", "coating", "apfc")),
            **self.values("weapon", "range"),
        )
        odds = chits.odds(shot)
        destroyed = odds[Outcome.DESTROYED]
        return Answer(
            headlines=[Headline(destroyed, "to destroy")],
            words=f"{shot.name} destroys it {in_words(destroyed)}: {counted(shot.count, 'chit')}, "
            f"counting {chits.counting(shot.colours, shot.factor)}.",
            rollers={"": partial(chits.roll, shot)},
            bar=pictures.bar(odds, [Outcome.DESTROYED]),
            steps=chits.working(shot),
            more={
                "effects": {effect.label: share for effect, share in chits.effects(shot).items()},
                "heat": _heat_map(shot),
                "compare": link("compare", {name: self.typed[name] for name in self.fields}),
            },
        )


def _heat_map(shot: Shot) -> pictures.HeatMap:
    def cell(row: tuple[Weapon, int], level: int) -> tuple[Fraction, str]:
        target = replace(shot.target, level=level)
        odds = chits.odds(replace(shot, weapon=row[0], weapon_class=row[1], target=target))
        return pictures.in_percent(odds[Outcome.DESTROYED])

    return pictures.heat_map(
        f"Percentage chance to destroy at {shot.range} range",
        rows=weapon_rows(shot.weapon),
        columns={level: str(level) for level in LEVELS},
        across="Armour level",
        cell=cell,
        marked=((shot.weapon, shot.weapon_class), shot.target.level),
    )
