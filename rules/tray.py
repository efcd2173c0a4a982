"""Rolling real dice, and remembering how they fell."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, TypeVar

from rules.choice import Choice

T = TypeVar("T")


class Throw(NamedTuple):
    purpose: str
    die: int
    faces: tuple[int, ...]


@dataclass(frozen=True)
class Rolled:
    outcome: Choice
    story: str
    throws: tuple[Throw, ...]
    effect: Choice | None = None
    # The names of any chits that were drawn.
    chits: tuple[str, ...] = ()


class Tray:
    """The dice of one attempt, in the order that they were rolled."""

    def __init__(self, source: Random) -> None:
        self._source = source
        self._throws: list[Throw] = []
        self._chits: list[str] = []

    def roll(self, purpose: str, die: int, *, count: int = 1) -> int:
        faces = tuple(self._source.randint(1, die) for _ in range(count))
        if faces:
            self._throws.append(Throw(purpose, die, faces))
        return sum(faces)

    def draw(self, pot: Sequence[T], count: int) -> list[T]:
        """Draw chits from a pot, putting none back."""
        left = list(pot)
        drawn = [left.pop(self._source.randint(1, len(left)) - 1) for _ in range(count)]
        self._chits += map(str, drawn)
        return drawn

    def result(self, outcome: Choice, *story: str, effect: Choice | None = None) -> Rolled:
        told = " ".join(filter(None, story))
        return Rolled(outcome, told, tuple(self._throws), effect, tuple(self._chits))
