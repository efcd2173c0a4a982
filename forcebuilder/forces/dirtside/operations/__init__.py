"""Every change that the editor can make to an army."""

from forcebuilder.forces.dirtside.operations.registry import OPERATIONS

__all__ = ["OPERATIONS"]
