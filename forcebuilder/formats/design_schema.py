"""The shape of a Dirtside vehicle and stand, in an army file and in the API."""

from dataclasses import fields as dataclass_fields
from typing import Annotated, Any

from pydantic import Field, PlainValidator, WithJsonSchema

from forcebuilder.formats.schema import Name, Part, Whole
from rules import limits
from rules.choice import Choice
from rules.dirtside.bill import Rounding
from rules.dirtside.stand import Stand
from rules.dirtside.systems import MOST_EXTRAS, Extra, Specialist, System
from rules.dirtside.terms import ARMOUR_DICE, Coating, Grade, Troops, Weapon
from rules.dirtside.vehicle import Armour, Artillery, Mobility, Mount, Power, Vehicle
from rules.refusal import Problems, Refusal

_ARMOUR_DICE = {f"d{die}": die for die in ARMOUR_DICE}
# Where a file's name for a field is not the one that `rules` has.
_FILE_NAMES = {"weapon": "type", "weapon_class": "class"}


def _armour_die(value: Any) -> int:
    if isinstance(value, str) and (die := _ARMOUR_DICE.get(value.strip().lower())):
        return die
    raise Refusal(f"must be one of {', '.join(_ARMOUR_DICE)}, in quotes")


ArmourDie = Annotated[
    int,
    PlainValidator(_armour_die),
    WithJsonSchema({"type": "string", "enum": list(_ARMOUR_DICE)}),
    Field(validate_default=True, default="d10"),
]
WeaponClass = Annotated[
    Whole, Field(alias="class", default=0, description="1 to 5 for a gun. A missile has none.")
]


class VehicleArmour(Part):
    level: Whole = Field(default=0, description="0 to 7.")
    die: ArmourDie
    coating: Coating = Coating.NONE


class VehicleWeapon(Part):
    weapon: Weapon = Field(alias="type")
    weapon_class: WeaponClass
    count: Whole = Field(default=1, description="Barrels or launchers: 1 to 9.")
    enhanced: bool = False
    fixed: bool = False
    guidance: Grade = Grade.BASIC


class ExtraData(Part):
    name: Name
    points: Whole
    spaces: Whole = 0


class VehicleDesign(Part):
    size: Whole = Field(description="1 to 7.")
    armour: VehicleArmour = Field(default_factory=lambda: VehicleArmour.model_validate({}))
    power: Power = Power.NONE
    mobility: Mobility = Mobility.NONE
    amphibious: bool = False
    weapons: list[VehicleWeapon] = Field(default=[], max_length=limits.WEAPON_ENTRIES)
    fire_control: Grade = Grade.NONE
    ecm: Grade = Grade.NONE
    pds: Grade = Grade.NONE
    ads: Grade = Grade.NONE
    apfc: bool = False
    stealth: Whole = 0
    extra_apsw: Whole = 0
    artillery: Artillery = Artillery.NONE
    backup: bool = False
    line_teams: Whole = 0
    powered_teams: Whole = 0
    systems: dict[System, Whole] = Field(
        default={}, description="How many of each; for `repair` and `bridge`, the class."
    )
    extras: list[ExtraData] = Field(default=[], max_length=MOST_EXTRAS)
    rounding: Rounding = Rounding.LINE

    def to_rules(self) -> Vehicle:
        fields = {name: value for name, value in self if name != "rounding"}
        problems, mounts, extras = Problems(), [], []
        with problems.at("armour"):
            fields["armour"] = Armour(**dict(self.armour))
        for number, weapon in enumerate(self.weapons, 1):
            with problems.at(f"weapon {number}"):
                mounts.append(Mount(**dict(weapon)))
        for extra in self.extras:
            with problems.at(extra.name):
                extras.append(Extra(**dict(extra)))
        problems.raise_any()
        fields["weapons"], fields["extras"] = tuple(mounts), tuple(extras)
        fields["systems"] = tuple(self.systems.items())
        return Vehicle(**fields)


class StandDesign(Part):
    troops: Troops
    armour_die: ArmourDie
    cavalry: bool = False
    specialist_points: Whole = 0
    gms_p: Grade = Field(default=Grade.NONE, description="The guidance of its GMS/P.")
    gms_l: Grade = Field(default=Grade.NONE, description="The guidance of its GMS/L.")
    specialists: list[Specialist] = Field(default=[], max_length=20)
    rounding: Rounding = Field(default=Rounding.LINE, description="Both give the same total.")

    def to_rules(self) -> Stand:
        fields = {name: value for name, value in self if name != "rounding"}
        fields["specialists"] = tuple(self.specialists)
        return Stand(**fields)


def build_data(part: Vehicle | Stand | Armour | Mount | Extra) -> dict[str, Any]:
    """A vehicle or stand, or a part of one, as JSON-ready data. Defaults are left out."""
    data = {}
    for field in dataclass_fields(part):
        value = getattr(part, field.name)
        if value != field.default and (written := _written(field.name, value)) != {}:
            data[_FILE_NAMES.get(field.name, field.name)] = written
    return data


def _written(name: str, value: Any) -> Any:
    if name == "systems":
        return {system.value: count for system, count in value}
    if name in ("die", "armour_die"):
        return f"d{value}"
    if isinstance(value, tuple):
        return [_written("", entry) for entry in value]
    if isinstance(value, Armour | Mount | Extra):
        return build_data(value)
    return value.value if isinstance(value, Choice) else value
