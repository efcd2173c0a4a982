"""A list as it was written, before its cells are understood."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from forcebuilder.formats.rows.columns import Column
from rules.fma import Force


class Row(NamedTuple):
    place: str
    # A column that the list doesn't have is blank.
    cells: defaultdict[Column, str]


class Stated(NamedTuple):
    """A total that the list gives, to be checked against the rules'."""

    place: str
    points: str


@dataclass
class ListedSquad:
    name: str
    notes: str = ""
    reserve: bool = False
    rows: list[Row] = field(default_factory=list)


@dataclass
class Listing:
    kind: str
    # The force's own settings and equipment, with no squads yet.
    force: Force
    states_method: bool = False
    title: str = ""
    squads: list[ListedSquad] = field(default_factory=list)
    totals: list[Stated] = field(default_factory=list)
