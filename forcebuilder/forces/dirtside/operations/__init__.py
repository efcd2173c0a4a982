"""Every change that the editor can make to an army."""

from forcebuilder.forces.dirtside.operations import designs, elements, formations, units, whole_army
from forcebuilder.forces.dirtside.operations.registry import OPERATIONS

__all__ = ["OPERATIONS", "designs", "elements", "formations", "units", "whole_army"]
