"""The service record: carrying a game to the force, and correcting the books."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from forcebuilder.forces.edits import Conflict, Gone, flag, whole_number, word
from forcebuilder.forces.fma.operations.registry import Change, Edit, operation
from forcebuilder.web.forms import RulesField, name_field
from rules import limits
from rules.digests import digest
from rules.fma import Figure, Force
from rules.fma.service_edits import Fate, after_battle
from rules.refusal import Refusal
from rules.words import clean_line, counted


class Fought(NamedTuple):
    """A figure as the play view reports it. One from a night's entry has no key."""

    key: str
    squad: str
    name: str
    fate: Fate


_FOUGHT = TypeAdapter(list[Fought])


def _parse_fought(text: str) -> list[Fought]:
    try:
        fought = _FOUGHT.validate_json(text)
    except ValidationError:
        raise Refusal("must be a JSON list of [key, squad, name, fate]") from None
    limits.check_between(len(fought), 1, limits.FIGURES, where="")
    return fought


def _keys_of(fought: Sequence[Fought], force: Force) -> list[str]:
    """Return each one's key in the force, or "" if it is no longer there."""
    named: defaultdict[tuple[str, str], deque[str]] = defaultdict(deque)
    placed = [(squad, figure) for squad in force.squads for figure in squad.figures]
    # Of two with one name, it was the fielded one that was entered.
    for squad, figure in sorted(placed, key=lambda pair: pair[0].reserve or pair[1].reserve):
        named[squad.name, figure.name].append(figure.key)
    known = {figure.key for figure in force.figures}

    def key_of(one: Fought) -> str:
        if one.key:
            return one.key if one.key in known else ""
        alike = named[one.squad, one.name]
        return alike.popleft() if alike else ""

    return [key_of(one) for one in fought]


@operation(
    fought=RulesField(_parse_fought, label="Figures"),
    battle=name_field(required=False, label="Battle"),
    rest_wounded=flag(),
)
def record_battle(edit: Edit, fought: list[Fought], battle: str, rest_wounded: bool) -> Change:
    found = list(zip(_keys_of(fought, edit.force), fought, strict=True))
    fates = {key: one.fate for key, one in found if key}
    if not fates:
        raise Conflict(f"None of the figures that fought is in {edit.force.name} any more.")
    force = after_battle(edit.force, fates, battle=battle, rest_wounded=rest_wounded)
    missing = [clean_line(one.name[: limits.NAME]) for key, one in found if not key]
    names = ", ".join(missing[:5]) + (" and others" if missing[5:] else "")
    notices = (f"No longer in the force, and so not recorded: {names}.",) if missing else ()
    label = f"Recorded a battle for {counted(len(fates), 'figure')}"
    return Change(force, f"{label}: {battle}" if battle else label, notices, announce=True)


@operation(battles=whole_number(-1, 1, required=False), wounds=whole_number(-1, 1, required=False))
def step_record(edit: Edit, battles: int | None, wounds: int | None) -> Change:
    """Correct a service record by hand, as after a game without the play view."""

    def stepped(figure: Figure) -> Figure:
        return replace(figure, record=figure.record.stepped(battles or 0, wounds or 0))

    selected = edit.selected
    return Change(selected.edited(stepped), f"{selected.name}: changed the service record")


@operation(fallen=word())
def remove_fallen(edit: Edit, fallen: str) -> Change:
    roll = list(edit.force.roll_of_honour)
    found = next((entry for entry in roll if digest(entry) == fallen), None)
    if found is None:
        raise Gone("That name is no longer on the roll of honour.")
    roll.remove(found)
    force = replace(edit.force, roll_of_honour=tuple(roll))
    return Change(force, f"Took {found.name} off the roll of honour", announce=True)
