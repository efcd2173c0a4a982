"""A phrase: a few words of a list, and what kind of thing they are."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from forcebuilder.formats.rows import wording
from forcebuilder.formats.rows.columns import RATINGS, Column


class Is(Enum):
    WEAPON = auto()
    ARMOUR = auto()
    ABILITY = auto()
    # A short name, such as "rifle", for which `value` lists the items.
    SHORT = auto()
    RELOADS = auto()
    RATING = auto()
    QUALITY = auto()
    NOTHING = auto()
    PRICE = auto()
    TIMES = auto()
    NUMBER = auto()
    WORDS = auto()
    FILLER = auto()
    GAP = auto()


ARMS = (Is.WEAPON, Is.SHORT)
GEAR = (*ARMS, Is.ARMOUR)
ITEMS = (Is.WEAPON, Is.ARMOUR, Is.ABILITY)
NUMBERS = (Is.PRICE, Is.TIMES, Is.NUMBER)
KNOWN = (*GEAR, Is.ABILITY, Is.RELOADS, Is.RATING, Is.QUALITY)


@dataclass(frozen=True)
class Phrase:
    kind: Is
    text: str
    value: Any = None
    count: str = ""
    # Bare numbers after it, each of which may be a count or a price, and those marked as points.
    numbers: tuple[str, ...] = ()
    prices: tuple[str, ...] = ()
    # The heading or label that it is under.
    column: Column | None = None
    # The punctuation and joining words before it, and the whole run of words that it is in.
    gap: str = ""
    run: str = ""
    start: int = 0

    @property
    def is_rating(self) -> bool:
        if self.kind is Is.WORDS and re.fullmatch("[UGRVE][123]", self.text):
            return True
        return self.kind in (Is.RATING, Is.QUALITY) or (
            self.column in RATINGS and self.kind in (Is.WORDS, *NUMBERS)
        )

    @property
    def is_strange_gear(self) -> bool:
        if self.kind is not Is.WORDS or self.column in (Column.WEAPONS, Column.ARMOUR, Column.KIT):
            return self.kind is Is.WORDS
        return bool(wording.GEAR.search(self.text) and not wording.CHAT.search(self.text))

    @property
    def item(self) -> str:
        """The name of the weapon or armour that it most likely means, or blank."""
        return self.value[0] if isinstance(self.value, tuple) else getattr(self.value, "name", "")

    def __str__(self) -> str:
        label = "drew " if self.column is Column.DRAWN and self.kind is Is.RATING else ""
        label = "Motivation: " if self.column is Column.MOTIVATION else label
        count = f"{self.count}x " if self.count else ""
        return label + count + self.text + "".join(f" ({number})" for number in self.numbers)


def has(phrases: Iterable[Phrase], kinds: tuple[Is, ...]) -> bool:
    """Whether any is of these kinds. Equipment that we don't know counts as a weapon."""
    return any(p.kind in kinds or (Is.WEAPON in kinds and p.is_strange_gear) for p in phrases)
