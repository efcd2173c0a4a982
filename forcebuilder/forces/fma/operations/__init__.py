"""Every edit that can be asked of an FMA force. Each is a function that returns a `Change`."""

from forcebuilder.forces.fma.operations import (
    equipment,
    figures,
    kit,
    ratings,
    service,
    squads,
    whole_force,
)
from forcebuilder.forces.fma.operations.registry import OPERATIONS

__all__ = [
    "OPERATIONS",
    "equipment",
    "figures",
    "kit",
    "ratings",
    "service",
    "squads",
    "whole_force",
]
