"""What makes a force or an army its owner's. None of it changes a price."""

from dataclasses import dataclass

from rules.refusal import Refusal
from rules.words import fold, quoted

# Each can be read as lettering on white paper.
COLOURS = {
    "red": "#c22a2a",
    "maroon": "#7d1f2e",
    "orange": "#c2570a",
    "gold": "#947000",
    "brown": "#75502b",
    "olive": "#636b1f",
    "green": "#27793a",
    "teal": "#086a6f",
    "blue": "#2563c4",
    "navy": "#22356f",
    "purple": "#7040a8",
    "pink": "#bd2f7c",
    "grey": "#66707a",
    "black": "#1c1c1c",
}


@dataclass(frozen=True, kw_only=True)
class Livery:
    player: str = ""
    # One of COLOURS, or "".
    colour: str = ""
    # The name of a stored picture.
    badge: str = ""

    def __bool__(self) -> bool:
        return bool(self.player or self.colour or self.badge)

    @property
    def hex_colour(self) -> str:
        return COLOURS.get(self.colour, "")


NO_LIVERY = Livery()


def parse_colour(text: str) -> str:
    name = fold(text).replace("gray", "grey")
    if name and name not in COLOURS:
        raise Refusal(f"no colour called {quoted(text)}; use {', '.join(COLOURS)}")
    return name
