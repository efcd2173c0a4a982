"""A list as it was written: its lines, and what is made of each."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from enum import StrEnum

from forcebuilder.formats.rows import wording
from forcebuilder.formats.rows.columns import Column
from forcebuilder.formats.rows.phrases import Phrase
from rules.fma import Figure, Force

_SWAP = re.compile(r"(?i)\b(?:but|except|instead|in place|replacing)\b")


class Role(StrEnum):
    FIGURE = "figure"
    SQUAD = "squad"
    KIT = "kit"
    SHARED_KIT = "shared kit"
    TITLE = "title"
    TOTAL = "total"
    SETTING = "setting"
    HEADINGS = "headings"
    LEFT_OUT = "left out"


@dataclass(eq=False)
class ListLine:
    """A line or a row, or one of several figures on a line."""

    place: str
    source: str
    role: Role | None = None
    name: str = ""
    count: str = ""
    kit: list[Phrase] = field(default_factory=list)
    # The name as kit, where it could be that: Medic, or Laser Rifle.
    name_as_kit: list[Phrase] = field(default_factory=list)
    # Each number that may be its price, for one figure or for all.
    points: list[str] = field(default_factory=list)
    # A number that ends its name, and is its price only if it fits.
    ending: str = ""
    # Its squad, mark, notes and the like.
    cells: defaultdict[Column, str] = field(default_factory=lambda: defaultdict(str))
    # How it is laid out.
    depth: int = 0
    is_row: bool = False
    is_emphasised: bool = False
    follows_gap: bool = False
    # Its name and count are not to be second-guessed: we wrote them, or the player set them.
    is_exact: bool = False
    # Its count is of figures, even if it is a squad's heading.
    counts_heads: bool = False
    # The player has said what it is.
    is_set: bool = False
    # Stays the same when other lines are corrected, so that the player's changes last.
    key: str = ""
    # It is kit for only some of the figures above, as in "one of them has a SAW".
    is_for_some: bool = False
    # Why it is left out, or what it sets.
    remark: str = ""
    below: list["ListLine"] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    squad: "ListedSquad | None" = None

    @property
    def all_kit(self) -> list[Phrase]:
        return self.kit + [p for entry in self.below if not entry.is_for_some for p in entry.kit]

    @property
    def is_group(self) -> bool:
        """Whether it is a squad's heading or, while that is open, is named like one."""
        return self.role is Role.SQUAD or (not self.role and bool(wording.GROUP.search(self.name)))

    @property
    def is_person(self) -> bool:
        return bool(wording.PERSON.search(self.name)) and not self.is_group

    @property
    def has_swap(self) -> bool:
        """Whether its kit replaces another's, as in "but with a SAW" or "instead of a rifle"."""
        return any(_SWAP.search(f"{p.gap} {p.text}") for p in self.kit)

    @property
    def is_ours(self) -> bool:
        """Whether it is a row that our own export wrote."""
        return self.is_exact and bool(self.cells[Column.METHOD])


@dataclass(eq=False)
class ListedSquad:
    name: str
    notes: str = ""
    reserve: bool = False
    # A workbook's Squads sheet gave it a price, so it had figures when it was written.
    was_priced: bool = False
    copies: int = 1
    heading: ListLine | None = None
    entries: list[ListLine] = field(default_factory=list)


@dataclass
class Listing:
    kind: str
    # The force's own settings and equipment, with no squads yet.
    force: Force
    states_method: bool = False
    title: str = ""
    entries: list[ListLine] = field(default_factory=list)
    # Those that a workbook describes on a sheet of their own, by the name that rows use.
    squads: dict[str, ListedSquad] = field(default_factory=dict)
