"""The API: its routes for FMA's prices, and those of the table tools."""

from django.http import HttpRequest
from pydantic import BaseModel

from forcebuilder.api import comparative, designs, fire, pairings, rulebook, shots, spotting, stance
from forcebuilder.api.catalogue import Catalogue, whole_catalogue
from forcebuilder.api.errors import REFUSALS, new_api
from forcebuilder.api.examples import example
from forcebuilder.formats.equipment import to_weapon
from forcebuilder.formats.force_file import to_force
from forcebuilder.formats.report import ForceCost, cost_report
from forcebuilder.formats.schema import ForceData, WeaponData
from rules import fma
from rules.fma.formulas import weapon_lines, weapon_points
from rules.working import Line

api = new_api()
for tool in (fire, rulebook, shots, spotting, stance, comparative):
    api.add_router("/odds", tool.router)
api.add_router("/dirtside", designs.router)
api.add_router("", pairings.router)


class WeaponCost(BaseModel):
    points: int
    lines: list[Line]


@api.post(
    "/cost",
    response={200: ForceCost, **REFUSALS},
    summary="Price a force",
    tags=["FMA"],
    openapi_extra=example("cost"),
)
def cost(request: HttpRequest, force: ForceData, method: fma.Method | None = None) -> ForceCost:
    return cost_report(fma.cost(to_force(force), method=method))


@api.post(
    "/weapon",
    response={200: WeaponCost, **REFUSALS},
    summary="Price a weapon",
    tags=["FMA"],
    openapi_extra=example("weapon"),
)
def weapon(request: HttpRequest, weapon: WeaponData) -> WeaponCost:
    priced = to_weapon(weapon)
    return WeaponCost(points=weapon_points(priced), lines=list(weapon_lines(priced)))


@api.get("/catalogue", response={200: Catalogue, **REFUSALS}, summary="The catalogue", tags=["FMA"])
def catalogue(request: HttpRequest) -> Catalogue:
    return whole_catalogue()
