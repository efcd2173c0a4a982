from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.numbers import decimals
from rules.odds import in_words, percent, percents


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


@given(st.lists(st.integers(0, 5_000), min_size=2, max_size=6).filter(any), st.integers(0, 2))
def test_percentages_add_up_to_100_and_keep_the_headlines_own(ways, leading):
    def tenths(text):
        return 10 * Fraction({"<0.1%": "0", ">99.9%": "100"}.get(text, text[:-1]))

    odds = {index: Fraction(count, sum(ways)) for index, count in enumerate(ways)}
    shown = {key: tenths(text) for key, text in percents(odds, headline=range(leading)).items()}
    assert sum(shown.values()) == 1000
    assert all(abs(shown[key] - 1000 * share) < 1 for key, share in odds.items())
    headline = percent(sum((odds[key] for key in range(leading)), Fraction(0)))
    assert sum(shown[key] for key in range(leading)) == tenths(headline)
