"""A spreadsheet's columns, and the headings that people give them."""

import re
from enum import StrEnum

from rules.words import closest, fold


class Column(StrEnum):
    SQUAD = "Squad"
    NAME = "Name"
    COUNT = "Count"
    DRAWN = "Drawn"
    RATING = "Rating"
    QUALITY = "Quality"
    MOTIVATION = "Motivation"
    ABILITIES = "Abilities"
    ARMOUR = "Armour"
    WEAPONS = "Weapons"
    RELOADS = "Reloads"
    MARK = "Mark"
    RESERVE = "Reserve"
    NOTES = "Notes"
    METHOD = "Method"
    POINTS = "Points"
    HOUSE_RULES = "House rules"


# These may be spread over several columns, such as Weapon 1 and Weapon 2.
REPEATABLE = (Column.WEAPONS, Column.ABILITIES, Column.NOTES)

_OTHER_HEADINGS = {
    Column.SQUAD: "squads, squad name, unit, unit name, team, fireteam, section",
    Column.NAME: "names, figure, figure name, model, model name, miniature, character",
    Column.COUNT: "qty, quantity, how many, copies",
    Column.DRAWN: "chit, drawn chit, chit drawn, drew, draw",
    Column.RATING: "ratings, final rating",
    Column.QUALITY: "qual",
    Column.MOTIVATION: "mot, motiv",
    Column.ABILITIES: "ability, skill, skills, special abilities",
    Column.ARMOUR: "armours, armour type, body armour",
    Column.WEAPONS: "weapon, weapon s, main weapon, primary weapon, secondary weapon, sidearm",
    Column.MARK: "marks, marking, markings",
    Column.RESERVE: "in reserve, reserves",
    Column.NOTES: "note, comment, comments, remarks",
    Column.METHOD: "costing method",
    Column.POINTS: "pts, cost, points cost, total, total points, points each",
}
_HEADINGS = {fold(column): column for column in Column} | {
    heading: column for column, listed in _OTHER_HEADINGS.items() for heading in listed.split(", ")
}
_LONGEST = 40
_TRIMMINGS = re.compile(r"\(.*\)$|[*?#\"]")
_NUMBERED = re.compile(r" ?[0-9]$")


def find_column(heading: str) -> Column | None:
    if not heading or len(heading) > _LONGEST:
        return None
    plain = fold(_TRIMMINGS.sub("", heading))
    numbered = _HEADINGS.get(_NUMBERED.sub("", plain))
    return numbered if numbered in REPEATABLE else _HEADINGS.get(plain)


def likely_column(heading: str) -> Column | None:
    """The column that a misspelt heading means: one that is off by a letter or two, no more."""
    plain = fold(heading)
    match = closest(plain, Column)
    if not match or plain[0] != fold(match)[0] or len(set(plain) ^ set(fold(match))) > 1:
        return None
    return Column(match)
