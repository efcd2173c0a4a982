"""What the workshop shows of any design."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from forcebuilder.table import dirtside_fields as inputs
from forcebuilder.table.address import AddressForm, Group, link
from forcebuilder.web.filters import signed
from rules.dirtside import accelerator, impact
from rules.dirtside.bill import Bill
from rules.dirtside.capacity import Capacity
from rules.dirtside.shot import Shot, Target
from rules.dirtside.terms import Range, Weapon
from rules.odds import Step


class Arm(NamedTuple):
    """A weapon as a card shows it, with the odds tools that it opens in."""

    name: str
    detail: str
    dice: list[str]
    links: Mapping[str, str]


class ArmourBuy(NamedTuple):
    die: int
    total: int
    change: int
    destroyed: Fraction
    chosen: bool

    @property
    def hits(self) -> str:
        """How many hits it takes to destroy, on average."""
        return f"{float(1 / self.destroyed):.1f}" if self.destroyed else "–"


@dataclass(frozen=True, kw_only=True)
class Design:
    name: str
    bill: Bill
    facts: list[Step]
    arms: list[Arm]
    as_target: Mapping[str, str]
    capacity: Capacity | None = None


class DesignForm(AddressForm):
    """A design's form. Its last group chooses the gun that its armour is tried against."""

    armour_dice: tuple[int, ...]

    def design(self) -> Design:
        raise NotImplementedError

    def total(self, values: Mapping[str, Any]) -> int:
        raise NotImplementedError

    def target(self, values: Mapping[str, Any]) -> Target:
        raise NotImplementedError

    def is_priced(self, name: str) -> bool:
        return not name.startswith("gun")

    @cached_property
    def _total(self) -> int:
        return self.total(self.cleaned_data)

    def hint(self, name: str, value: Any) -> str:
        """What the total would move by."""
        if self.errors or not self.is_priced(name):
            return ""
        return signed(self.total(self.cleaned_data | {name: value}) - self._total)

    @property
    def incoming(self) -> dict[str, Any]:
        """The chosen gun, as the odds tools' addresses name it."""
        values = self.cleaned_data
        return {
            "weapon": values["gun"],
            "class": values.get("gun_class", 0),
            "range": values.get("gun_range", Range.MEDIUM),
        }

    def armour_buys(self) -> list[ArmourBuy]:
        weapon, weapon_class, band = self.incoming.values()
        buys = []
        for die in self.armour_dice:
            values = self.cleaned_data | {"armour_die": die}
            shot = Shot(
                weapon=weapon, weapon_class=weapon_class, range=band, target=self.target(values)
            )
            total, destroyed = self.total(values), impact.odds(shot)[impact.Outcome.DESTROYED]
            chosen = die == self.cleaned_data["armour_die"]
            buys.append(ArmourBuy(die, total, total - self._total, destroyed, chosen))
        return buys


def gun_group(weapons: Iterable[Weapon], initial: Weapon) -> Group:
    fields = {
        "gun": inputs.weapon_field(weapons, "Against", initial),
        "gun_class": inputs.class_field(),
        "gun_range": inputs.range_field(),
    }
    return Group("What armour buys", fields)


def arm(name: str, detail: str, shot: Shot) -> Arm:
    firer = {"weapon": shot.weapon, "class": shot.weapon_class}
    extras = {"enhanced": shot.enhanced, "infantry_firer": shot.infantry_firer}
    links = {"Dice for impact": link("impact", firer | extras)}
    if shot.weapon in accelerator.IMPACT_DICE:
        links["Accelerator"] = link("accelerator", firer)
    return Arm(name, detail, [str(replace(shot, range=band).attack) for band in Range], links)
