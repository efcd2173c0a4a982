from forcebuilder.forces.fma.ready_made import FORCES, SQUADS

__all__ = ["FORCES", "SQUADS"]
