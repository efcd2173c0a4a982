"""The price of a Dirtside vehicle, infantry stand or army."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from forcebuilder.api.errors import REFUSALS
from forcebuilder.api.examples import example
from forcebuilder.formats.army_file import ArmyData, to_army
from forcebuilder.formats.army_report import ArmyCost, DesignCost, army_report, design_report
from forcebuilder.formats.design_schema import StandDesign, VehicleDesign
from rules.dirtside import army_costing, prices, stand
from rules.dirtside.capacity import capacity

router = Router(tags=["Dirtside designs"])


class Spaces(BaseModel):
    used: int
    available: int


class VehicleCost(DesignCost):
    capacity: Spaces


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
        **dict(design_report(prices.price(vehicle, design.rounding))),
        capacity=Spaces(used=room.used, available=room.available),
    )


@router.post(
    "/stand",
    response={200: DesignCost, **REFUSALS},
    summary="Price an infantry stand",
    openapi_extra=example("stand"),
)
def stand_cost(request: HttpRequest, design: StandDesign) -> DesignCost:
    return design_report(stand.price(design.to_rules()))


@router.post(
    "/army",
    response={200: ArmyCost, **REFUSALS},
    summary="Price an army",
    openapi_extra=example("army"),
)
def army_cost(request: HttpRequest, army: ArmyData) -> ArmyCost:
    return army_report(army_costing.cost(to_army(army)))
