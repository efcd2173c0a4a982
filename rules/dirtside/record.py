"""The figures on a record card: movement, signature and armour."""

from rules.dirtside.stand import Stand
from rules.dirtside.terms import Troops
from rules.dirtside.vehicle import WALKERS, Mobility, Vehicle

MOVEMENT = {
    Mobility.NONE: 0,
    Mobility.LOW_WHEELED: 10,
    Mobility.HIGH_WHEELED: 10,
    Mobility.SLOW_TRACKED: 8,
    Mobility.FAST_TRACKED: 12,
    Mobility.SLOW_GEV: 12,
    Mobility.FAST_GEV: 15,
    Mobility.GRAV: 15,
    Mobility.COMBAT_WALKER: 12,
    Mobility.TRANSPORT_WALKER: 8,
    Mobility.INFANTRY_WALKER: 6,
    Mobility.VTOL: 24,
    Mobility.BOAT: 12,
    Mobility.HYDROFOIL: 15,
}


def movement(element: Vehicle | Stand) -> int | None:
    """Base movement in inches; None for an aerospace craft, which has no such figure."""
    if isinstance(element, Vehicle):
        return MOVEMENT.get(element.mobility)
    if element.troops is Troops.POWERED:
        return 6
    return 4 if element.cavalry else 2


def signature(vehicle: Vehicle) -> int:
    return max(1, vehicle.size + (vehicle.mobility in WALKERS) - vehicle.stealth)


def side_armour(vehicle: Vehicle) -> int:
    """The armour level of the sides, top and rear."""
    return max(0, vehicle.armour.level - 1)
