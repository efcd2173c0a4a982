"""Panels about the force as a whole."""

from forcebuilder.forces.fma.panels.registry import Context, EditorState, panel


@panel
def force(state: EditorState) -> Context:
    return {"is_guest": state.player.is_guest}


@panel
def working(state: EditorState) -> Context:
    return {}
