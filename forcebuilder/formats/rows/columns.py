"""What a column or a label can mean, and the headings that hint at each."""

import re
from enum import StrEnum
from functools import lru_cache

from rules.words import fold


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
    KIT = "Any kit"
    # An ability, or else a word such as Rifleman that costs nothing.
    ROLE = "Role"
    FIELDED = "Whether it is in the list"
    ITEM = "How many of the item in its heading"
    ITEM_COUNT = "How many of the weapon to its left"
    SQUAD_COUNT = "How many such squads"
    SERIAL = "Figures' numbers, such as 2-4"
    BATTLES = "Battles"
    WOUNDS = "Times wounded"


RATINGS = (Column.DRAWN, Column.RATING, Column.QUALITY, Column.MOTIVATION)
KIT = (*RATINGS, Column.ABILITIES, Column.ARMOUR, Column.WEAPONS, Column.KIT, Column.ROLE)

_HINTS = {
    Column.SQUAD: "(squad|sqd|unit|(fire ?)?team|section|group)s?( name)?",
    Column.NAME: "names?|(figure|model|miniature|character)( name)?",
    Column.COUNT: r"(count|qty|quantity)( ?[0-9])?|how many|copies|amount|anzahl"
    "|(squad |unit )?size|(model|figure|head) ?count"
    "|((no|number|#) (of )?)?(models|figures|figs|men|minis)",
    Column.DRAWN: "(drawn )?chit( drawn)?|dr[ae]w|drawn",
    Column.RATING: "(final )?ratings?",
    Column.QUALITY: "qual(ity)?",
    Column.MOTIVATION: "mot(iv(ation)?)?|leadership|ld|morale",
    Column.ABILITIES: "(special )?abilit(y|ies)( ?[0-9])?|skills?( ?[0-9])?",
    Column.ARMOUR: "(body )?armours?( type)?",
    Column.WEAPONS: (
        r"(?!improvised)(\w+ )?weapons?( s| ?[0-9])?"
        r"|sidearm|main|primary|secondary|melee|ranged|guns?"
    ),
    Column.RELOADS: "reloads|(extra|spare) (reload|round|missile)s?",
    Column.MARK: "mark(ing)?s?",
    Column.RESERVE: "(in )?reserves?",
    Column.FIELDED: "included?|in list|us(e|ing)|selected|chosen|active|fielded|taken?",
    Column.NOTES: "(note|comment|remark)s?( ?[0-9])?",
    Column.BATTLES: "battles( fought)?",
    # Wounds alone is a figure's hit points in most games.
    Column.WOUNDS: "times wounded",
    Column.METHOD: "(costing )?method",
    Column.POINTS: (
        r"([a-z]+ )?(pts|points|cost|price|(sub ?)?total)([ /](cost|value|each|ea|per \w+|model))?"
        r"|each"
    ),
    Column.HOUSE_RULES: "house rules",
    Column.KIT: (
        "(other )?(equipment|kit|(war)?gear)( ?[0-9])?|load ?out|items?|options|upgrades"
        "|selections|extras"
    ),
    Column.ROLE: "role|type|class|rank|job|position|special(ity|ty|ism)?",
}
_HEADING = re.compile("|".join(f"(?P<{column.name}>{hint})" for column, hint in _HINTS.items()))


@lru_cache(maxsize=512)
def _hinted(heading: str) -> Column | None:
    match = _HEADING.fullmatch(fold(re.sub(r'\(.*\)$|[*?"]|#$', "", heading)))
    return Column[match.lastgroup] if match and match.lastgroup else None


def find_column(heading: str) -> Column | None:
    return _hinted(heading) if 0 < len(heading) <= 40 else None
