"""Names of equipment as people type them, and what an unknown one probably means."""

import re
from functools import partial

from forcebuilder.formats.doubts import Doubts
from rules.fma.lookup import Shelf, T
from rules.words import fold, unknown

_MOST_SUGGESTIONS = 5
_PLURALS = [
    (re.compile(rf"(?<=\w){plural}(?=$| ?\()", re.IGNORECASE), one)
    for plural, one in (("s", ""), ("es", ""), ("ives", "ife"), ("ies", "y"), ("['’]s", ""))
]


def singulars(name: str) -> list[str]:
    """What a plural might be the plural of: Knives, Power Axes, Launchers (HE)."""
    forms = (plural.sub(one, name) for plural, one in _PLURALS)
    return [form for form in forms if form != name]


def asked_for(shelf: Shelf[T], name: str, place: str, subject: str, doubts: Doubts) -> T | None:
    """The item that the player says an unknown name stands for, once they have said."""
    return doubts.read(place, subject, name, partial(_get, shelf), partial(_likely, shelf))


def _get(shelf: Shelf[T], name: str) -> T:
    if item := shelf.find(name):
        return item
    raise unknown(shelf.kind, name, " or ".join(_likely(shelf, name)))


def _likely(shelf: Shelf[T], name: str) -> list[str]:
    """Every item that has all the words typed, as for Pistol; or else the nearest spelling."""
    words = set(fold((singulars(name) or [name])[0]).split())
    holding = [item.name for item in shelf if words <= set(fold(item.name).split())]
    nearest = None if holding else shelf.likely(name)
    return [nearest.name] if nearest else holding[:_MOST_SUGGESTIONS]
