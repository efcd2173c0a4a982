"""The operations on a list's name, notes and limit, which every game has."""

from dataclasses import replace
from typing import Any

from forcebuilder.forces.edits import Change, Edit, Operations, a_name, whole_number
from forcebuilder.web.forms import notes_field
from rules import limits


def register_details(operations: Operations[Any], noun: str) -> None:
    """`noun` is what the game's players call a list."""

    @operations.register(text=a_name())
    def name_force(edit: Edit[Any], text: str) -> Change[Any]:
        edit.check_unchanged(edit.force.name, text)
        return Change(replace(edit.force, name=text), f"Named the {noun} {text}", typing="name")

    @operations.register(text=notes_field(label="Notes"))
    def note_force(edit: Edit[Any], text: str) -> Change[Any]:
        edit.check_unchanged(edit.force.notes, text)
        label = f"Changed the {noun}'s notes"
        return Change(replace(edit.force, notes=text), label, typing="notes")

    @operations.register(text=whole_number(0, limits.POINTS, required=False, label="Points limit"))
    def set_limit(edit: Edit[Any], text: int | None) -> Change[Any]:
        edit.check_unchanged(edit.force.points_limit, text)
        label = "Took away the points limit" if text is None else f"Set the limit to {text:,}"
        return Change(replace(edit.force, points_limit=text), label, typing="limit")
