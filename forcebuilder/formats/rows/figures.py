"""One row's cells, understood as a figure."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from forcebuilder.formats.doubts import Choice, Doubt, Doubts, V
from forcebuilder.formats.rows import values
from forcebuilder.formats.rows.columns import Column
from forcebuilder.formats.rows.listing import Row
from forcebuilder.formats.rows.names import asked_for, singulars
from forcebuilder.formats.rows.quoting import split
from forcebuilder.formats.rows.weapons import WeaponCells
from rules import limits
from rules.fma import Ability, Armour, Figure, Rating, Weapon
from rules.fma.abilities import find_ability, parse_ability
from rules.fma.catalogue import NO_ARMOUR
from rules.fma.lookup import Shelf
from rules.words import clean_line, clean_name, clean_notes, closest, quoted

_COUNTED_NAMES = (
    r"(?P<count>[1-9]\d{0,2}) ?[x×] (?P<name>.+)",
    r"(?P<name>.+) \(?[x×] ?(?P<count>[1-9]\d{0,2})\)?",
    r"(?P<count>[2-9]|[1-9]\d) (?P<name>\D+[^\Ws\d])s",
)


class ReadRow(NamedTuple):
    place: str
    figure: Figure
    copies: int
    stated_points: str


class FigureReader:
    def __init__(self, weapons: Shelf[Weapon], armour: Shelf[Armour], doubts: Doubts) -> None:
        self._weapons = WeaponCells(weapons)
        self._armour = armour
        self._doubts = doubts

    def read(self, row: Row) -> ReadRow:
        name, copies = self._name_and_count(row)
        named = Row(f"{row.place} ({name})", row.cells)
        if copies is None:
            copies = self._cell(named, Column.COUNT, values.parse_count, values.likely_counts)
        figure = Figure(
            name=name,
            drawn=self._rating_in(named, Column.DRAWN, row.cells[Column.DRAWN]),
            rating=self._rating(named),
            abilities=self._abilities(named),
            armour=self._worn(named),
            weapons=self._weapons.read(_weapons_of(row), named.place, self._doubts),
            mark=self._cell(named, Column.MARK, clean_line, _cut_to(limits.NAME)) or "",
            notes=self._cell(named, Column.NOTES, clean_notes, _cut_to(limits.NOTES)) or "",
            reserve=bool(self._cell(named, Column.RESERVE, values.parse_tick, _yes_or_no)),
        )
        return ReadRow(row.place, figure, copies or 1, row.cells[Column.POINTS])

    def _cell(
        self,
        row: Row,
        column: Column,
        parse: Callable[[str], V],
        suggest: Callable[[str], Iterable[str]],
    ) -> V | None:
        text = row.cells[column]
        return self._doubts.read(row.place, column, text, parse, suggest) if text else None

    def _name_and_count(self, row: Row) -> tuple[str, int | None]:
        """With no Count, the name may hold one: 3x Trooper."""
        typed, suggest = row.cells[Column.NAME], _cut_to(limits.NAME, blank="Trooper")
        name = self._doubts.read(row.place, Column.NAME, typed, clean_name, suggest) or "Trooper"
        for pattern in () if row.cells[Column.COUNT] else _COUNTED_NAMES:
            if match := re.fullmatch(pattern, name, re.IGNORECASE):
                copies = int(match["count"])
                self._doubts.tell(
                    row.place, f"{quoted(name)} was read as {copies} × {match['name']}"
                )
                return match["name"], copies
        return name, None

    def _rating_in(self, row: Row, column: Column, text: str) -> Rating | None:
        if values.is_nothing(text) or text.lower() in ("?", "undrawn"):
            return None
        parse, suggest = values.parse_typed_rating, values.likely_ratings
        return self._doubts.read(row.place, column, text, parse, suggest)

    def _rating(self, row: Row) -> Rating | None:
        whole, quality, motivation = (
            "" if values.is_nothing(row.cells[column]) else row.cells[column]
            for column in (Column.RATING, Column.QUALITY, Column.MOTIVATION)
        )
        if not (quality and whole):
            return self._rating_in(row, Column.RATING, _with(quality or whole, motivation))
        first = self._rating_in(row, Column.RATING, whole)
        second = self._rating_in(row, Column.QUALITY, _with(quality, motivation or whole[-1]))
        if not first or not second or first == second:
            return first or second
        message = f"this is {first}, but Quality and Motivation say {second}"
        choices = tuple(Choice(str(rating), str(rating)) for rating in (first, second))
        answer = self._doubts.ask(row.place, Doubt(Column.RATING, message, message, choices))
        return second if answer == str(second) else first

    def _abilities(self, row: Row) -> tuple[Ability, ...]:
        cell = row.cells[Column.ABILITIES]
        parts = () if values.is_nothing(cell) else split(values.LIST_SEPARATOR, cell)
        found: list[Ability] = []
        for part in (part for part in parts if not values.is_nothing(part)):
            ability = self._doubts.read(
                row.place, Column.ABILITIES, part, _ability, _likely_ability
            )
            if ability and ability in found:
                message, once = f"{ability.label} is listed twice", Choice("", "Count it once")
                self._doubts.ask(row.place, Doubt(Column.ABILITIES, message, message, (once,), ""))
            elif ability:
                found.append(ability)
        return tuple(found)

    def _worn(self, row: Row) -> Armour:
        cell = row.cells[Column.ARMOUR]
        for name in (cell, *singulars(cell), f"{cell} armour") if cell else ():
            if armour := self._armour.find(name):
                return armour
        if values.is_nothing(cell):
            return NO_ARMOUR
        return asked_for(self._armour, cell, row.place, Column.ARMOUR, self._doubts) or NO_ARMOUR


def _weapons_of(row: Row) -> str:
    weapons, reloads = row.cells[Column.WEAPONS], row.cells[Column.RELOADS]
    return weapons if values.is_nothing(reloads) else f"{weapons} + reloads x{reloads}"


def _with(quality: str, motivation: str) -> str:
    """A quality cell may hold the motivation too."""
    return quality if quality.endswith(motivation) else f"{quality} {motivation}".strip()


def _ability(text: str) -> Ability:
    return next(filter(None, map(find_ability, singulars(text))), None) or parse_ability(text)


def _likely_ability(text: str) -> list[str]:
    nearest = closest(text, (ability.label for ability in Ability))
    return [nearest] if nearest else []


def _yes_or_no(text: str) -> list[str]:
    return ["Yes", "No"]


def _cut_to(most: int, *, blank: str = "") -> Callable[[str], list[str]]:
    return lambda text: [text[:most].strip() or blank]
