"""The panel beside the list of squads (or on a phone, in its place)."""

from contextlib import suppress
from urllib.parse import urlencode

from forcebuilder.forces.chosen import Gone
from forcebuilder.forces.panels import figures, pickers, ratings, whole_force
from forcebuilder.forces.panels.registry import PANELS, Context, Scene

__all__ = ["Scene", "figures", "panel_context", "pickers", "ratings", "whole_force"]


def panel_context(scene: Scene) -> Context:
    """With nothing open, or its figure gone, a wide screen shows the force's own panel."""
    name = scene.asked.get("panel", "")
    if name in PANELS:
        with suppress(Gone):
            return _named(name, urlencode(scene.asked, safe=",")) | PANELS[name](scene)
    return _named("force", "") | PANELS["force"](scene)


def _named(name: str, address: str) -> Context:
    return {"panel": f"forces/panels/{name}.html", "address": address}
