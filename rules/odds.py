"""Exact chances, the working behind them, and how to say them."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, TypeVar

from icepool import Die

from rules.working import half_up

T = TypeVar("T")


class Step(NamedTuple):
    """One line of the working: what applies, and what comes of it."""

    label: str
    value: str


def chances(die: Die[T], outcomes: Iterable[T]) -> dict[T, Fraction]:
    """The chance of each outcome, those that can't happen included."""
    return {outcome: Fraction(die.quantity(outcome), die.denominator()) for outcome in outcomes}


def chance(test: Die[bool]) -> Fraction:
    return chances(test, [True])[True]


def percent(share: Fraction, *, places: int = 1) -> str:
    """Rounded, but never to 0% or 100%: those are kept for what is impossible or certain."""
    scale = 10**places
    rounded = half_up(share * 100 * scale)
    if rounded == 0 < share:
        return f"<{1 / scale:g}%"
    if rounded == 100 * scale and share < 1:
        return f">{100 - 1 / scale:g}%"
    return f"{rounded / scale:g}%"


def in_words(share: Fraction) -> str:
    """As a player would say it: "about 3 times in 4"."""
    if share in (0, 1):
        return "every time" if share else "never"
    rarer = min(share, 1 - share)
    if rarer < Fraction(1, 1000):
        return "almost never" if rarer == share else "almost every time"
    near = rarer.limit_denominator(10) if rarer >= 0.1 else Fraction(1, half_up(1 / rarer))
    said = near if rarer == share else 1 - near
    times = "1 time" if said.numerator == 1 else f"{said.numerator} times"
    return f"{'' if said == share else 'about '}{times} in {said.denominator}"
