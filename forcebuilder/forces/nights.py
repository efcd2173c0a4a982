"""The game night that a list was built for. Clubs is a higher app, so it adds its finder here."""

from collections.abc import Callable
from typing import NamedTuple

from forcebuilder.forces import models


class Night(NamedTuple):
    name: str
    url: str
    # It draws the chits itself, and discards any chits and ratings that a list brings.
    draws: bool


# A finder is given a night's key, and returns None if that night is over or was called off.
finders: list[Callable[[str], Night | None]] = []


def night_of(record: models.Force) -> Night | None:
    if not record.built_for:
        return None
    return next(filter(None, (find(record.built_for) for find in finders)), None)
