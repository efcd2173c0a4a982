"""What the workshop's forms share: prices beside choices, and what armour buys."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from django.http import HttpRequest

from forcebuilder.table import dirtside_fields as inputs
from forcebuilder.table.address import AddressForm, with_query
from forcebuilder.table.controls import Group
from forcebuilder.table.fields import Flag
from forcebuilder.table.workshop.design import ArmourBuy, Design
from forcebuilder.web.filters import points, signed
from rules.dirtside import army, impact
from rules.dirtside.bill import Rounding
from rules.dirtside.shot import Shot, Target
from rules.dirtside.terms import Range, Weapon


class DesignForm(AddressForm):
    """A design's form. Its last group chooses the gun that its armour is tried against."""

    armour_dice: tuple[int, ...]

    def __init__(
        self,
        request: HttpRequest,
        purpose: Mapping[str, str] | None = None,
        rounding: Rounding | None = None,
    ) -> None:
        """`purpose` stays in the address whatever is changed. A `rounding` fixes that choice."""
        self.purpose, self.set_rounding = dict(purpose or {}), rounding
        super().__init__(request)

    def address_with(self, inputs: Mapping[str, object]) -> str:
        return with_query(self.request.path, {**self.purpose, **inputs})

    @property
    def address(self) -> str:
        return self.address_with(self.changed)

    @property
    def rounding(self) -> Rounding:
        return self.set_rounding or self.cleaned_data.get("rounding", Rounding.LINE)

    def design(self) -> Design:
        raise NotImplementedError

    def to_rules(self) -> army.Design:
        """A design that has not been named is called after what it is."""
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
        """What the total would move by or, beside a ticked option, what that option costs."""
        if self.errors or not self.is_priced(name):
            return ""
        change = self.total(self.cleaned_data | {name: value}) - self._total
        is_ticked = isinstance(self.fields[name], Flag) and not value
        return f"costs {points(-change)}" if is_ticked else signed(change)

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
