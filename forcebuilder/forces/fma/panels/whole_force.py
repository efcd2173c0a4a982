"""Panels about the force as a whole."""

from forcebuilder.forces.fma.panels.registry import Context, EditorState, panel
from rules.digests import digest


@panel
def force(state: EditorState) -> Context:
    return {"is_guest": state.player.is_guest}


@panel
def service(state: EditorState) -> Context:
    force = state.force
    return {
        "survivors": [(squad, f) for squad in force.squads for f in squad.figures if f.record],
        "roll": [(digest(fallen), fallen) for fallen in reversed(force.roll_of_honour)],
    }


@panel
def working(state: EditorState) -> Context:
    return {}
