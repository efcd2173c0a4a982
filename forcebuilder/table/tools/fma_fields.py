"""Inputs that the pages about FMA fire share."""

from django import forms

from forcebuilder.table.fields import Pick, choices, dice
from forcebuilder.web.inches import Inches
from rules.dice import LADDER
from rules.fma.fire import Cover, Option
from rules.fma.ratings import Quality

QUALITIES = {quality.name: (quality, f"{quality.name}\nd{quality.die}") for quality in Quality}


def quality_field(label: str = "Quality", help_text: str = "") -> Pick:
    return Pick(label, QUALITIES, Quality.REG.name, help_text=help_text)


def shot_fields() -> dict[str, forms.Field]:
    ways = "Quick: the target rolls its armour. Detailed: its quality, and then a hit rolls impact."
    return {
        "distance": Inches("Distance, inches", "18"),
        "option": Pick("The draft's option", choices(Option), Option.QUICK, help_text=ways),
    }


def armour_die_field() -> Pick:
    return Pick("Armour die", dice(LADDER), "d6")


def unknown_die_field(armours: str) -> Pick:
    """Ask for the die of custom armour that has none. A default would be a guess."""
    return Pick(
        f"Die for {armours}",
        dice(LADDER),
        "",
        unlisted="Custom armour has no die unless you give it one. Choose one.",
    )


def cover_field(label: str = "Cover") -> Pick:
    return Pick(label, choices(Cover, soft="Soft\nd6", hard="Hard\nd10"), Cover.NONE)
