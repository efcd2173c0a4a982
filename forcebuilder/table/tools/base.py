"""What every odds tool has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from forcebuilder.table.address import AddressForm
from forcebuilder.table.pictures import Slice
from rules.odds import Step
from rules.tray import Rolled, Tray


class Headline(NamedTuple):
    chance: Fraction
    of: str


@dataclass(frozen=True, kw_only=True)
class Answer:
    headlines: list[Headline]
    words: str
    # How to roll it, by caption. One way alone needs no caption.
    rollers: Mapping[str, Callable[[Tray], Rolled]]
    bar: list[Slice] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    # Whatever else the tool's own template shows.
    more: Mapping[str, Any] = field(default_factory=dict)


class OddsForm(AddressForm):
    def answer(self) -> Answer:
        """Called on a valid form. Raises Refusal for what the rules don't cover."""
        raise NotImplementedError
