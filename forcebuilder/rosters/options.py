"""What a player can choose about a printout."""

from dataclasses import dataclass
from enum import StrEnum

from rules.dirtside.whole_shot import Damage


class Layout(StrEnum):
    ROSTER = "roster"
    CARDS = "cards"
    CHITS = "chits"


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


@dataclass(frozen=True, kw_only=True)
class Options:
    """One record serves both games, since a browser remembers it in one cookie."""

    paper: Paper = Paper.A4
    hide_points: bool = False
    hide_ratings: bool = False
    hide_notes: bool = False
    working: bool = False
    save_ink: bool = False
    # Leaves out photos, the badge, the colour and the player's name.
    plain: bool = False

    # For an FMA force only.
    layout: Layout = Layout.ROSTER
    group: bool = False

    # For a Dirtside army only.
    damage: Damage = Damage.IMPACT

    @property
    def for_opponent(self) -> bool:
        return self.hide_points or self.hide_ratings or self.hide_notes

    @property
    def shows_pictures(self) -> bool:
        return not (self.plain or self.save_ink)

    @property
    def optional_columns(self) -> int:
        """How many of a table's columns for points and ratings are shown."""
        return 2 - self.hide_points - self.hide_ratings


DEFAULTS = Options()
