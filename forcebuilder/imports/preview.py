"""What the preview shows: the list as it was understood, and what is in doubt."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, groupby, repeat
from typing import NamedTuple

from forcebuilder.formats.doubts import Choice, Doubt
from forcebuilder.formats.reading import Hints, Reading
from forcebuilder.imports.saving import joining
from rules.fma import Armour, CostedFigure, CostedForce, CostedSquad, Force, Weapon, cost
from rules.fma.catalogue import NO_ARMOUR
from rules.refusal import Problem
from rules.words import quoted

_PLACES_SHOWN = 4


class Entry(NamedTuple):
    """Identical figures from one row."""

    place: str
    copies: int
    costed: CostedFigure
    has_problem: bool

    @property
    def details(self) -> list[str]:
        figure = self.costed.figure
        parts = (
            f"drew {figure.drawn}" if figure.drawn and figure.drawn != self.costed.rating else "",
            f"to be {figure.rating}" if figure.rating and not self.costed.rating else "",
            ", ".join(ability.label for ability in figure.abilities),
            "" if figure.armour == NO_ARMOUR else figure.armour.name,
            " + ".join(map(str, figure.weapons)) or "unarmed",
            figure.mark,
            figure.notes and quoted(figure.notes),
        )
        return [part for part in parts if part]


@dataclass(frozen=True)
class Question:
    doubt: Doubt
    # What the player last picked or typed, even if it would not do.
    given: str | None

    @property
    def places(self) -> str:
        places = self.doubt.places
        more = len(places) - _PLACES_SHOWN
        return ", ".join(places[:_PLACES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")

    @property
    def picked(self) -> str | None:
        return self.given if self.doubt.complaint else self._settled

    @property
    def _settled(self) -> str | None:
        return self.doubt.assumed if self.doubt.answer is None else self.doubt.answer

    @property
    def choices(self) -> list[Choice]:
        """The likely one first. An answer that the player typed joins them."""
        choices = sorted(self.doubt.choices, key=lambda choice: choice.answer != self.doubt.likely)
        is_new = self.picked and all(choice.answer != self.picked for choice in choices)
        return [*choices, Choice(self.picked, self.picked)] if self.picked and is_new else choices


@dataclass(frozen=True)
class Preview:
    reading: Reading
    hints: Hints
    # The force as it would be once confirmed, and those of its squads that are arriving.
    costed: CostedForce
    squads: tuple[CostedSquad, ...]
    notices: tuple[Problem, ...]

    @classmethod
    def of_new(cls, reading: Reading, hints: Hints, force: Force) -> "Preview":
        costed = cost(force)
        return cls(reading, hints, costed, costed.squads, reading.notices)

    @classmethod
    def of_addition(cls, reading: Reading, hints: Hints, target: Force) -> "Preview":
        change = joining(reading.force, target)
        costed = cost(change.force)
        squads = costed.squads[len(costed.squads) - len(reading.force.squads) :]
        told = [Problem("", text) for text in (*change.notices, *_repricing(reading.force, target))]
        return cls(reading, hints, costed, squads, (*reading.notices, *told))

    @property
    def total(self) -> int:
        return sum(squad.total for squad in self.squads)

    @property
    def figures(self) -> int:
        return sum(len(squad.figures) for squad in self.squads)

    @property
    def questions(self) -> list[Question]:
        """Problems first, then what was only assumed. Answering one does not move it."""
        doubts = sorted(self.reading.doubts, key=lambda doubt: doubt.assumed is not None)
        return [Question(doubt, self.hints.answers.get(doubt.key)) for doubt in doubts[:100]]

    @property
    def weapon_names(self) -> list[str]:
        own = (item for item in self.hints.armoury if isinstance(item, Weapon))
        return sorted(item.name for item in self.reading.force.weapon_shelf.with_custom(own))

    @property
    def armour_names(self) -> list[str]:
        own = (item for item in self.hints.armoury if isinstance(item, Armour))
        return sorted(item.name for item in self.reading.force.armour_shelf.with_custom(own))

    def entries(self) -> Iterator[tuple[CostedSquad, list[Entry]]]:
        faulty = {place.split(" (")[0] for doubt in self.reading.blocks for place in doubt.places}
        places = chain(self.reading.places, repeat(""))
        for squad in self.squads:
            placed = zip(squad.figures, places, strict=False)
            runs = groupby(placed, key=lambda pair: (pair[1], pair[0].figure))
            rows = ((place, [costed for costed, _ in run]) for (place, _), run in runs)
            yield squad, [Entry(place, len(run), run[0], place in faulty) for place, run in rows]


def _repricing(arriving: Force, target: Force) -> Iterator[str]:
    if arriving.method != target.method:
        yield (
            f"The list's method is {arriving.method.label}, but {target.name} uses "
            f"{target.method.label}, and these figures are priced by that."
        )
    if arriving.house_rules and arriving.house_rules != target.house_rules:
        yield f"The list's house rules, {arriving.house_rules.name}, do not come with it."
