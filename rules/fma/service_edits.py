"""Keeping a force's books after a game. There are no campaign rules, so nothing is earned."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum

from rules.fma.force import Figure, Force
from rules.fma.force_edits import edit_figures, remove_figures
from rules.fma.service import NO_RECORD, Fallen


class Fate(StrEnum):
    UNHURT = "unhurt"
    WOUNDED = "wounded"
    FALLEN = "fallen"


def after_battle(
    force: Force, fates: Mapping[str, Fate], *, battle: str = "", rest_wounded: bool = False
) -> Force:
    """Give a battle to each figure whose key is in `fates`, and move the fallen to the roll.

    With `rest_wounded`, the wounded go to reserve.
    """

    def served(figure: Figure) -> Figure:
        wounded = fates[figure.key] is Fate.WOUNDED
        return replace(
            figure,
            record=figure.record.stepped(1, wounded),
            reserve=figure.reserve or (wounded and rest_wounded),
        )

    force = edit_figures(force, fates, served)
    fallen = {
        figure.key: Fallen(
            name=figure.name,
            squad=squad.name,
            rating=figure.rating_under(force.method),
            record=figure.record,
            battle=battle,
        )
        for squad in force.squads
        for figure in squad.figures
        if fates.get(figure.key) is Fate.FALLEN
    }
    roll = (*force.roll_of_honour, *fallen.values())
    return replace(remove_figures(force, fallen), roll_of_honour=roll)


def without_records(force: Force) -> Force:
    """Return the force as a copy for others to use: nobody in it has fought or fallen."""
    veterans = [figure.key for figure in force.figures if figure.record]
    fresh = edit_figures(force, veterans, lambda figure: replace(figure, record=NO_RECORD))
    return replace(fresh, roll_of_honour=())
