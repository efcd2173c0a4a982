"""A price's explanation of itself."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import floor


@dataclass(frozen=True)
class Line:
    label: str
    working: str
    points: int


def total(lines: Iterable[Line]) -> int:
    return sum(line.points for line in lines)


def half_up(value: Fraction) -> int:
    """To the nearest point, halves up. Python's own `round` takes halves to the even number."""
    return floor(value + Fraction(1, 2))
