"""The price of a Dirtside vehicle or infantry stand."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from forcebuilder.api.errors import REFUSALS
from forcebuilder.api.examples import example
from forcebuilder.api.fields import ArmourDie, WeaponClass
from forcebuilder.formats.schema import Part, Whole
from rules import limits
from rules.dirtside import prices, stand
from rules.dirtside.bill import Bill, Rounding
from rules.dirtside.capacity import capacity
from rules.dirtside.terms import Coating, Grade, Troops, Weapon
from rules.dirtside.vehicle import Armour, Artillery, Mobility, Mount, Power, Vehicle
from rules.refusal import Problems

router = Router(tags=["Dirtside designs"])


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
    rounding: Rounding = Rounding.LINE

    def to_rules(self) -> Vehicle:
        fields = {name: value for name, value in self if name != "rounding"}
        problems, mounts = Problems(), []
        with problems.at("armour"):
            fields["armour"] = Armour(**dict(self.armour))
        for number, weapon in enumerate(self.weapons, 1):
            with problems.at(f"weapon {number}"):
                mounts.append(Mount(**dict(weapon)))
        problems.raise_any()
        fields["weapons"] = tuple(mounts)
        return Vehicle(**fields)


class StandDesign(Part):
    troops: Troops
    armour_die: ArmourDie
    cavalry: bool = False
    specialist_points: Whole = 0
    gms_p: Grade = Field(default=Grade.NONE, description="The guidance of its GMS/P.")
    rounding: Rounding = Field(default=Rounding.LINE, description="Both give the same total.")


class DesignLine(BaseModel):
    label: str
    working: str
    points: int | float = Field(description="Whole, unless the rounding is `total`.")


class DesignCost(BaseModel):
    total: int
    lines: list[DesignLine]
    warnings: list[str] = Field(description="Rules that the design breaks.")
    notes: list[str] = Field(description="What is legal, but worth knowing.")


class Spaces(BaseModel):
    used: int
    available: int


class VehicleCost(DesignCost):
    capacity: Spaces


def _cost(bill: Bill) -> DesignCost:
    lines = [
        DesignLine(label=label, working=working, points=float(n) if n % 1 else int(n))
        for label, working, n in bill.lines
    ]
    return DesignCost(
        total=bill.total, lines=lines, warnings=list(bill.warnings), notes=list(bill.notes)
    )


@router.post(
    "/vehicle",
    response={200: VehicleCost, **REFUSALS},
    summary="Price a vehicle",
    openapi_extra=example("vehicle"),
)
def vehicle_cost(request: HttpRequest, design: VehicleDesign) -> VehicleCost:
    vehicle = design.to_rules()
    room = capacity(vehicle)
    return VehicleCost(
        **dict(_cost(prices.price(vehicle, design.rounding))),
        capacity=Spaces(used=room.used, available=room.available),
    )


@router.post(
    "/stand",
    response={200: DesignCost, **REFUSALS},
    summary="Price an infantry stand",
    openapi_extra=example("stand"),
)
def stand_cost(request: HttpRequest, design: StandDesign) -> DesignCost:
    fields = {name: value for name, value in design if name != "rounding"}
    return _cost(stand.price(stand.Stand(**fields)))
