"""An option that a player picks from a short list."""

from enum import StrEnum
from typing import Self


class Choice(StrEnum):
    @property
    def label(self) -> str:
        words = self.replace("-", " ").replace("_", " ")
        return words[0].upper() + words[1:]

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        typed = value.strip().casefold() if isinstance(value, str) else None
        return next((choice for choice in cls if choice.casefold() == typed), None)
