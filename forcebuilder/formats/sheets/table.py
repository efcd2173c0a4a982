"""A sheet of figures: its title, headings, squads and totals."""

import re
from collections import defaultdict
from collections.abc import Sequence

from forcebuilder.formats.doubts import LEAVE_OUT, Choice, Doubt, Doubts
from forcebuilder.formats.rows.columns import REPEATABLE, Column
from forcebuilder.formats.rows.listing import ListedSquad, Listing, Row, Stated
from forcebuilder.formats.rows.values import parse_tick
from forcebuilder.formats.sheets.grid import Line
from forcebuilder.formats.sheets.headings import find_headings, read_headings
from rules import limits
from rules.fma.force import check_size
from rules.refusal import Problems, Refusal
from rules.words import clean_line, clean_notes, fold, quoted

FIRST_SQUAD = "Squad 1"

_TOTAL = re.compile(r"(?:.* )?(?:(?:sub)?totals?|sum|summe|gesamt)(?: points| pts| cost)?(?: \d+)?")
_SQUAD_NAME = re.compile(r"(?:.* )?(?:squad|(?:fire)?team|section|platoon)(?: (?:\d+|[a-z]))?")
_KIT = (
    Column.DRAWN,
    Column.RATING,
    Column.QUALITY,
    Column.ABILITIES,
    Column.ARMOUR,
    Column.WEAPONS,
)
_AS_FIGURE, _AS_SQUAD = Choice("figure", "It is a figure"), Choice("squad", "It starts a squad")


class Table:
    """Reads sheets into a listing. Rows that name the same squad join it, wherever they are."""

    def __init__(self, listing: Listing, doubts: Doubts) -> None:
        self._listing = listing
        self._doubts = doubts
        self._squads: dict[str, ListedSquad] = {}
        self._current: ListedSquad | None = None
        self._usual_squad = FIRST_SQUAD

    def add_squad(self, label: str, squad: ListedSquad) -> ListedSquad:
        check_size(squads=len(self._squads) + 1)
        if self._squads.setdefault(label.casefold(), squad) is not squad:
            raise Refusal(f"{quoted(label)} is listed twice")
        self._listing.squads.append(squad)
        return squad

    def read(self, lines: Sequence[Line], sheet: str = "") -> None:
        """`sheet` is its name, where it is one of several."""
        start = find_headings(lines)
        if start is None:
            raise Refusal(
                "no list was found here: a spreadsheet needs a row of headings such as "
                "Name, Rating, Armour and Weapons, with a row for each figure below it"
            )
        self._current, self._usual_squad = None, sheet or FIRST_SQUAD
        row = f"{sheet}, row" if sheet else "Row"
        headings = lines[start]
        # Some sheets repeat the headings above each squad.
        body = [line for line in lines[start + 1 :] if line.filled != headings.filled]
        self._note_title(lines[:start], row)
        columns = read_headings(headings, body, f"{row} {headings.number}", self._doubts)
        has_kit = any(column in columns for column in _KIT)
        for line in body:
            place = f"{row} {line.number}"
            cells = _cells(line, columns)
            self._take_overflow(Row(place, cells), line, len(headings.cells), columns)
            self._take(Row(place, cells), line, has_kit=has_kit)
        # A workbook that describes its force may be of one that is still empty.
        if not (self._listing.squads or self._listing.states_method or self._doubts.blocks):
            raise Refusal("there are headings, but no figures below them")

    def _note_title(self, above: Sequence[Line], row: str) -> None:
        for line in above:
            words = " ".join(line.filled)
            self._doubts.tell(
                f"{row} {line.number}", f"{quoted(words)} is above the headings, so it is no figure"
            )
        if len(above) == 1 and len(above[0].filled) == 1:
            self._listing.title = clean_line(above[0].filled[0][: limits.NAME])

    def _take_overflow(
        self, row: Row, line: Line, width: int, columns: dict[Column, list[int]]
    ) -> None:
        """Cells beyond the last heading are most often more of a list in the last column."""
        if not (extra := ", ".join(filter(None, line.cells[width:]))):
            return
        message = (
            f"{quoted(extra)} is beyond the last heading; if a cell has commas in it, "
            "put it in double quotes or join its parts with +"
        )
        last = [column for column in REPEATABLE if width - 1 in columns.get(column, ())]
        choices = (*(Choice(column, f"Add it to {column}") for column in last), LEAVE_OUT)
        doubt = Doubt("", extra, message, choices, likely=next(iter(last), None))
        if answer := self._doubts.ask(row.place, doubt):
            row.cells[Column(answer)] += f", {extra}"

    def _take(self, row: Row, line: Line, *, has_kit: bool) -> None:
        name, squad = row.cells[Column.NAME], row.cells[Column.SQUAD]
        kit = [row.cells[column] for column in _KIT if row.cells[column]]
        is_bare = not kit
        if _is_total(name, kit, line):
            self._take_total(row)
        elif is_bare and not name and squad:
            self._start_squad(row)
        elif is_bare and not name:
            self._take_stray(row, line)
        elif has_kit and len(line.filled) == 1 and name:
            self._take_lone_name(row)
        else:
            self._squad(row).rows.append(row)

    def _take_total(self, row: Row) -> None:
        if row.cells[Column.POINTS]:
            self._listing.totals.append(Stated(row.place, row.cells[Column.POINTS]))
        else:
            self._doubts.tell(row.place, "this is a total, so it is no figure")

    def _take_stray(self, row: Row, line: Line) -> None:
        if row.cells[Column.POINTS]:
            self._listing.totals.append(Stated(row.place, row.cells[Column.POINTS]))
        words = quoted(" ".join(line.filled))
        self._doubts.tell(row.place, f"{words} has no name or equipment, so it is no figure")

    def _take_lone_name(self, row: Row) -> None:
        name = row.cells[Column.NAME]
        is_heading = _SQUAD_NAME.fullmatch(fold(name[:100]))
        assumed, reading = ("squad", "a squad") if is_heading else ("figure", "an unarmed figure")
        message = f"{quoted(name)} has nothing but a name, so it looks like {reading}"
        doubt = Doubt("", name, message, (_AS_FIGURE, _AS_SQUAD, LEAVE_OUT), assumed=assumed)
        answer = self._doubts.ask(row.place, doubt)
        if answer == _AS_FIGURE.answer:
            self._squad(row).rows.append(row)
        elif answer == _AS_SQUAD.answer:
            self._start_squad(Row(row.place, defaultdict(str, {Column.SQUAD: name})))

    def _start_squad(self, row: Row) -> None:
        squad, problems = self._squad(row), Problems()
        with problems.at(row.place):
            squad.notes = clean_notes(row.cells[Column.NOTES]) or squad.notes
            squad.reserve = parse_tick(row.cells[Column.RESERVE]) or squad.reserve
        problems.raise_any()

    def _squad(self, row: Row) -> ListedSquad:
        """A blank Squad continues the one above."""
        typed = row.cells[Column.SQUAD]
        name = self._doubts.read(
            row.place, Column.SQUAD, typed, clean_line, lambda text: [text[: limits.NAME]]
        )
        if name or not self._current:
            name = name or self._usual_squad
            known = self._squads.get(name.casefold())
            self._current = known or self.add_squad(name, ListedSquad(name))
        return self._current


def _is_total(name: str, kit: list[str], line: Line) -> bool:
    """The word stands in place of the name or, with no name, anywhere. Nothing is carried."""
    labels = [c for c in ([name] if name else line.filled) if _TOTAL.fullmatch(fold(c[:100]))]
    return bool(labels) and all(cell in labels or not cell.strip("-–—") for cell in kit)


def _cells(line: Line, columns: dict[Column, list[int]]) -> defaultdict[Column, str]:
    cells: defaultdict[Column, str] = defaultdict(str)
    for column, indexes in columns.items():
        cells[column] = "\n".join(filter(None, map(line.cell, indexes)))
    return cells
