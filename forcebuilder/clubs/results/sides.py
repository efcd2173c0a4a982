"""A pairing as one of its players sees it."""

from dataclasses import dataclass

from forcebuilder.clubs.models import Competitor, Pairing
from rules.standings import Result


@dataclass(frozen=True)
class Side:
    pairing: Pairing
    is_first: bool

    @classmethod
    def of(cls, pairing: Pairing, person: str) -> "Side | None":
        """Return this person's side, or None if it is not their game."""
        people = [player.person for player in pairing.players]
        return cls(pairing, people[0] == person) if person in people else None

    @property
    def player(self) -> Competitor:
        return self.pairing.players[0 if self.is_first else 1]

    @property
    def seat(self) -> str:
        return "first" if self.is_first else "second"

    @property
    def opponent(self) -> Competitor | None:
        return self.pairing.second if self.is_first else self.pairing.first

    @property
    def result(self) -> Result | None:
        return self._mine(self.pairing.result)

    @property
    def my_report(self) -> Result | None:
        return self._mine(self.pairing.reports[0 if self.is_first else 1])

    @property
    def their_report(self) -> Result | None:
        return self._mine(self.pairing.reports[1 if self.is_first else 0])

    def turned(self, result: Result) -> Result:
        """Turn the first player's view of a result into this side's, or the other way."""
        return result if self.is_first else result.opposite

    def _mine(self, result: Result | None) -> Result | None:
        return self.turned(result) if result else None
