"""What a player can choose about a printout."""

from dataclasses import dataclass
from enum import StrEnum


class Layout(StrEnum):
    ROSTER = "roster"
    CARDS = "cards"
    CHITS = "chits"


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


@dataclass(frozen=True, kw_only=True)
class Options:
    layout: Layout = Layout.ROSTER
    paper: Paper = Paper.A4
    group: bool = False
    hide_points: bool = False
    hide_ratings: bool = False
    hide_notes: bool = False
    working: bool = False
    save_ink: bool = False

    @property
    def for_opponent(self) -> bool:
        return self.hide_points or self.hide_ratings or self.hide_notes

    @property
    def columns(self) -> int:
        """How many a squad's table has."""
        return 6 - self.hide_points - self.hide_ratings


DEFAULTS = Options()
