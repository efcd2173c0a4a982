"""The force's own name, notes, limit and method, and fitting it to that limit."""

from dataclasses import replace

from forcebuilder.forces.edits import Conflict, a_name, whole_number, word
from forcebuilder.forces.fma.operations.registry import Change, Edit, operation
from forcebuilder.forces.fma.suggestions import suggestions
from forcebuilder.web.forms import RulesField, notes_field
from rules import limits
from rules.fma import Method
from rules.fma.ratings import parse_method
from rules.words import counted


@operation(text=a_name())
def name_force(edit: Edit, text: str) -> Change:
    edit.check_unchanged(edit.force.name, text)
    return Change(replace(edit.force, name=text), f"Named the force {text}", typing="name")


@operation(text=notes_field(label="Notes"))
def note_force(edit: Edit, text: str) -> Change:
    edit.check_unchanged(edit.force.notes, text)
    return Change(replace(edit.force, notes=text), "Changed the force's notes", typing="notes")


@operation(text=whole_number(0, limits.POINTS, required=False, label="Points limit"))
def set_limit(edit: Edit, text: int | None) -> Change:
    edit.check_unchanged(edit.force.points_limit, text)
    label = "Took away the points limit" if text is None else f"Set the limit to {text:,}"
    return Change(replace(edit.force, points_limit=text), label, typing="limit")


@operation(method=RulesField(parse_method))
def set_method(edit: Edit, method: Method) -> Change:
    return Change(replace(edit.force, method=method), f"Switched to {method.label}")


@operation(suggestion=word())
def fit(edit: Edit, suggestion: str) -> Change:
    for found in suggestions(edit.force, edit.asked):
        if found.key == suggestion:
            label = f"Fitted to the limit with {counted(len(found.steps), 'change')}"
            return Change(found.force, label, announce=True)
    raise Conflict("The force has changed since that was suggested. Pick from the new suggestions.")
