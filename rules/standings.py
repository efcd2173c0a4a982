"""The results of games, and the table that they make."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from rules.choice import Choice


class Outcome(Choice):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"

    @property
    def opposite(self) -> "Outcome":
        return {Outcome.WIN: Outcome.LOSS, Outcome.LOSS: Outcome.WIN}.get(self, self)


class Result(NamedTuple):
    """A game as one of its players had it, with the points that they destroyed and lost."""

    outcome: Outcome
    destroyed: int = 0
    lost: int = 0

    @property
    def opposite(self) -> "Result":
        """The same game as the other player had it."""
        return Result(self.outcome.opposite, self.lost, self.destroyed)


class Scoring(NamedTuple):
    win: int = 3
    draw: int = 1
    loss: int = 0
    bye: int = 3


class Played(NamedTuple):
    """A game with its `result` for `first`, if it has one yet. With no `second`, it is a bye."""

    first: str
    second: str | None
    result: Result | None = None


@dataclass
class Standing:
    player: str
    # Players whom nothing tells apart share a place.
    place: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    byes: int = 0
    points: int = 0
    points_destroyed: int = 0
    points_lost: int = 0
    # One for each game with a result, so whoever was met twice counts twice.
    opponents: list[str] = field(default_factory=list)
    opponents_average: Fraction = Fraction(0)

    @property
    def played(self) -> int:
        return len(self.opponents)

    @property
    def margin(self) -> int:
        return self.points_destroyed - self.points_lost

    @property
    def rank(self) -> tuple[int, Fraction, int]:
        return self.points, self.opponents_average, self.margin


def standings(games: Iterable[Played], scoring: Scoring) -> list[Standing]:
    """Return the table: by points, then opponents' average points, then destroyed less lost."""
    results: dict[str, list[tuple[str | None, Result | None]]] = defaultdict(list)
    for first, second, result in games:
        results[first].append((second, result))
        if second is not None:
            results[second].append((first, result.opposite if result else None))
    rows = {player: _standing(player, had, scoring) for player, had in results.items()}
    for row in rows.values():
        total = sum(rows[opponent].points for opponent in row.opponents)
        row.opponents_average = Fraction(total, row.played or 1)
    table = sorted(rows.values(), key=lambda row: row.rank, reverse=True)
    for index, row in enumerate(table):
        above = table[index - 1]
        row.place = above.place if index and above.rank == row.rank else index + 1
    return table


def _standing(
    player: str, games: list[tuple[str | None, Result | None]], scoring: Scoring
) -> Standing:
    row = Standing(player)
    for opponent, result in games:
        if opponent is None:
            row.byes += 1
        elif result:
            row.opponents.append(opponent)
            row.won += result.outcome is Outcome.WIN
            row.drawn += result.outcome is Outcome.DRAW
            row.lost += result.outcome is Outcome.LOSS
            row.points_destroyed += result.destroyed
            row.points_lost += result.lost
    counts = (row.won, row.drawn, row.lost, row.byes)
    row.points = sum(count * each for count, each in zip(counts, scoring, strict=True))
    return row
