"""The panel beside the list of squads (or on a phone, in its place)."""

from forcebuilder.forces.fma.panels import figure, groups, pickers, ratings, spending, whole_force
from forcebuilder.forces.fma.panels.registry import EDITOR

__all__ = ["EDITOR", "figure", "groups", "pickers", "ratings", "spending", "whole_force"]
