"""Rolling real dice, and remembering how they fell."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from rules.choice import Choice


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


class Tray:
    """The dice of one attempt, in the order that they were rolled."""

    def __init__(self, source: Random) -> None:
        self._source = source
        self._throws: list[Throw] = []

    def roll(self, purpose: str, die: int, *, count: int = 1) -> int:
        faces = tuple(self._source.randint(1, die) for _ in range(count))
        if faces:
            self._throws.append(Throw(purpose, die, faces))
        return sum(faces)

    def result(self, outcome: Choice, *story: str, effect: Choice | None = None) -> Rolled:
        return Rolled(outcome, " ".join(filter(None, story)), tuple(self._throws), effect)
