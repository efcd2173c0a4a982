"""Panels about the force as a whole."""

from forcebuilder.forces.history import history_of
from forcebuilder.forces.panels.registry import Context, Scene, panel

STEPS_A_PAGE = 40


@panel
def force(scene: Scene) -> Context:
    return {"is_guest": scene.player.is_guest}


@panel
def working(scene: Scene) -> Context:
    return {}


@panel
def history(scene: Scene) -> Context:
    asked = scene.asked.get("steps", "")
    most = int(asked) if asked.isdecimal() and len(asked) < 4 else STEPS_A_PAGE
    return {"history": history_of(scene.record, most), "more_steps": most + 2 * STEPS_A_PAGE}
