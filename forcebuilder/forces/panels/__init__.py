"""The panel beside the list of squads (or on a phone, in its place)."""

from contextlib import suppress
from urllib.parse import urlencode

from forcebuilder.forces.chosen import Gone
from forcebuilder.forces.panels import figure, groups, pickers, ratings, spending, whole_force
from forcebuilder.forces.panels.registry import PANELS, Context, Scene

__all__ = [
    "Scene",
    "figure",
    "groups",
    "panel_context",
    "pickers",
    "ratings",
    "spending",
    "whole_force",
]


def panel_context(scene: Scene) -> Context:
    """With nothing open, or its figure gone, a wide screen shows the force's own panel."""
    name = scene.asked.get("panel", "")
    if name in PANELS:
        with suppress(Gone):
            return _framed(name, urlencode(scene.asked, safe=","), PANELS[name](scene))
    return _framed("force", "", PANELS["force"](scene))


def _framed(name: str, address: str, context: Context) -> Context:
    template = f"forces/panels/{name}.html"
    parts = context.get("parts")
    return context | {
        "panel": template,
        "address": address,
        "place": f"{name}-{context['chosen'].query}" if "chosen" in context else name,
        "parts": parts and [(part, f"{template}#{part}") for part in parts],
    }
