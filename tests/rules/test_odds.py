from fractions import Fraction

import pytest

from rules.numbers import decimals
from rules.odds import in_words, percent


@pytest.mark.parametrize(
    ("chance", "shown", "said"),
    [
        ("0", "0%", "never"),
        ("1", "100%", "every time"),
        ("1/2", "50%", "1 time in 2"),
        ("35/48", "72.9%", "about 5 times in 7"),
        ("1/36", "2.8%", "1 time in 36"),
        ("35/36", "97.2%", "35 times in 36"),
        ("1/10000", "<0.1%", "almost never"),
        ("9999/10000", ">99.9%", "almost every time"),
    ],
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, shown, said):
    assert (percent(Fraction(chance)), in_words(Fraction(chance))) == (shown, said)


def test_decimals_have_no_idle_zeros_or_exponents():
    numbers = [1000, Fraction(129, 25), Fraction(-7, 25), 0]
    assert list(map(decimals, numbers)) == ["1,000", "5.16", "−0.28", "0"]
