"""Panels that help with spending the points."""

from forcebuilder.forces.panels.registry import Context, Scene, panel
from forcebuilder.forces.suggestions import locks_in, suggestions
from rules.fma.draw_or_fixed import compare
from rules.fma.fitting import ChangeKind


@panel
def fit(scene: Scene) -> Context:
    return {
        "suggestions": suggestions(scene.force, scene.asked),
        "locks": locks_in(scene.asked),
        "kinds": list(ChangeKind),
    }


@panel
def draw_or_fixed(scene: Scene) -> Context:
    return {"comparison": compare(scene.force), "holds_chits": bool(scene.force.chits)}
