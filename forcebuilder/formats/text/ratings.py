"""A figure's chit and rating in a few words."""

import re

from rules.fma import Figure, Method

_FORMS = (
    r"(?P<rating>.+), drew (?P<drawn>.+)",
    r"(?P<drawn>.+) as drawn(?P<rating>)",
    r"undrawn(?:, to be )?(?P<rating>.*)(?P<drawn>)",
)


def rating_words(figure: Figure, method: Method) -> str:
    rating = figure.rating_under(method)
    if rating is None:
        return f"undrawn, to be {figure.rating}" if figure.rating else "undrawn"
    if figure.drawn is None:
        return str(rating)
    return f"{rating} as drawn" if rating == figure.drawn else f"{rating}, drew {figure.drawn}"


def drawn_and_rating(words: str) -> tuple[str, str]:
    for form in _FORMS:
        if match := re.fullmatch(form, words, re.IGNORECASE):
            return match["drawn"], match["rating"]
    return "", words
