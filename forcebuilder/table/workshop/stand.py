"""The infantry stand designer."""

from collections.abc import Mapping
from typing import Any

from forcebuilder.table import dirtside_fields as inputs
from forcebuilder.table.address import link
from forcebuilder.table.controls import Group
from forcebuilder.table.fields import Count, Flag, Pick, choices
from forcebuilder.table.workshop.base import DesignForm, gun_group
from forcebuilder.table.workshop.design import Arm, Design, arm
from forcebuilder.web.forms import name_field
from rules import limits
from rules.dice import LADDER
from rules.dirtside.shot import AGAINST_INFANTRY, TROOP_LEVELS, Shot, Target
from rules.dirtside.stand import Stand, price
from rules.dirtside.terms import Grade, Troops, Weapon
from rules.odds import Step

_PARTS = ("troops", "armour_die", "cavalry", "gms_p", "specialist_points")


class StandForm(DesignForm):
    armour_dice = LADDER

    def layout(self) -> list[Group]:
        stand = {
            "name": name_field(label="Name", required=False),
            "troops": Pick("Troops", choices(Troops), Troops.LINE),
            "armour_die": inputs.armour_die_field(LADDER),
            "gms_p": Pick("GMS/P, by guidance", choices(Grade), Grade.NONE),
            "cavalry": Flag("Cavalry"),
            "specialist_points": Count("Points for specialists", limits.POINTS),
        }
        return [Group("A stand of four troopers", stand), gun_group(AGAINST_INFANTRY, Weapon.DFFG)]

    def idle(self) -> list[str]:
        return ["gun_range"] if self.typed["gun"] == Weapon.SLAM else ["gun_range", "gun_class"]

    def total(self, values: Mapping[str, Any]) -> int:
        return price(_stand(values)).total

    def target(self, values: Mapping[str, Any]) -> Target:
        return _stand(values).target

    def design(self) -> Design:
        stand = _stand(self.cleaned_data)
        kind = "cavalry" if stand.cavalry else "infantry"
        target = {"troops": stand.troops, "armour_die": f"d{stand.armour_die}"}
        return Design(
            name=self.cleaned_data["name"] or f"{stand.troops.label} {kind}",
            bill=price(stand),
            facts=[
                Step("Troops", f"{stand.troops.label} {kind}"),
                Step("Armour", f"d{stand.armour_die}x{TROOP_LEVELS[stand.troops]}"),
            ],
            arms=_arms(stand),
            as_target={"Dice for impact": link("impact", self.incoming | target)},
        )


def _stand(values: Mapping[str, Any]) -> Stand:
    return Stand(**{name: values[name] for name in _PARTS})


def _arms(stand: Stand) -> list[Arm]:
    carried = {Weapon.IAVR: "if it has one; 4″"}
    if stand.gms_p is not Grade.NONE:
        carried = {Weapon.GMS_P: f"{stand.gms_p} guidance", **carried}
    return [
        arm(weapon, detail, Shot(weapon=weapon, infantry_firer=True, target=Target()))
        for weapon, detail in carried.items()
    ]
