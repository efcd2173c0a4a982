"""The FMA skirmish points system."""

from rules.fma.abilities import Ability
from rules.fma.costing import CostedFigure, CostedForce, CostedSquad, cost
from rules.fma.equipment import Armour, Frame, Item, Kind, Weapon
from rules.fma.force import Carried, Figure, Force, Squad
from rules.fma.house_rules import HouseRules, Policy
from rules.fma.prices import PriceList
from rules.fma.ratings import Method, Quality, Rating
from rules.fma.service import Fallen, ServiceRecord

__all__ = [
    "Ability",
    "Armour",
    "Carried",
    "CostedFigure",
    "CostedForce",
    "CostedSquad",
    "Fallen",
    "Figure",
    "Force",
    "Frame",
    "HouseRules",
    "Item",
    "Kind",
    "Method",
    "Policy",
    "PriceList",
    "Quality",
    "Rating",
    "ServiceRecord",
    "Squad",
    "Weapon",
    "cost",
]
