"""Every edit that the editor can ask for. Each is a function from a force to a `Change`."""

from forcebuilder.forces.operations import figures, kit, ratings, squads, whole_force
from forcebuilder.forces.operations.registry import OPERATIONS

__all__ = ["OPERATIONS", "figures", "kit", "ratings", "squads", "whole_force"]
