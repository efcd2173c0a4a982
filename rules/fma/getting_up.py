"""What it costs a figure to stand again, under Thomas Barclay's stances."""

from dataclasses import dataclass
from fractions import Fraction

from icepool import Die, d

from rules.choice import Choice
from rules.fma.ratings import Rating
from rules.fma.stance import Stance
from rules.odds import Step, chances
from rules.refusal import Refusal
from rules.tray import Rolled, Tray


class Outcome(Choice):
    AT_ONCE = "at_once"
    ONE_ACTION = "one_action"
    BOTH_ACTIONS = "both_actions"

    @property
    def label(self) -> str:
        return {
            "at_once": "Up at once",
            "one_action": "Takes one action",
            "both_actions": "Loses both actions",
        }[self]


@dataclass(frozen=True, kw_only=True)
class Rise:
    stance: Stance
    hurry: bool = False
    rating: Rating | None = None

    def __post_init__(self) -> None:
        if self.hurry and self.stance is Stance.PRONE and not self.rating:
            raise Refusal("is needed to get up in a hurry; write it like REG 2", where="rating")

    @property
    def tested(self) -> Rating | None:
        """The rating that takes a reaction test, if one is taken."""
        return self.rating if self.hurry and self.stance is Stance.PRONE else None

    @property
    def untested(self) -> Outcome:
        return Outcome.ONE_ACTION if self.stance is Stance.PRONE else Outcome.AT_ONCE


def to_beat(rating: Rating) -> int:
    return rating.motivation + 1


def _reaction(rating: Rating, face: int) -> Outcome:
    if face > to_beat(rating):
        return Outcome.AT_ONCE
    return Outcome.BOTH_ACTIONS if 2 * face < to_beat(rating) else Outcome.ONE_ACTION


def odds(rise: Rise) -> dict[Outcome, Fraction]:
    if rating := rise.tested:
        return chances(d(rating.quality.die).map(lambda face: _reaction(rating, face)), Outcome)
    return chances(Die([rise.untested]), Outcome)


def working(rise: Rise) -> list[Step]:
    if not (rating := rise.tested):
        return [Step(f"Getting up from {rise.stance}", rise.untested.label.lower())]
    die = rating.quality.die
    steps = [Step(f"Reaction test at +1, for {rating.label}", f"d{die} to beat {to_beat(rating)}")]
    for outcome in Outcome:
        faces = [face for face in range(1, die + 1) if _reaction(rating, face) is outcome]
        span = "–".join(map(str, sorted({*faces[:1], *faces[-1:]})))
        steps.append(Step(outcome.label, f"on {span}" if faces else "never"))
    return steps


def roll(rise: Rise, tray: Tray) -> Rolled:
    if not (rating := rise.tested):
        return tray.result(rise.untested, "Only a prone figure in a hurry has to roll.")
    face = tray.roll("Reaction test", rating.quality.die)
    outcome = _reaction(rating, face)
    verb = {
        Outcome.AT_ONCE: "beats",
        Outcome.ONE_ACTION: "does not beat",
        Outcome.BOTH_ACTIONS: "is less than half of",
    }[outcome]
    return tray.result(outcome, f"{face} {verb} {to_beat(rating)}.")
