"""A sheet's rows as entries. Each column is known by what is under it; its heading is a hint."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from forcebuilder.formats.doubts import LEAVE_OUT, Choice, Doubt, Doubts
from forcebuilder.formats.rows import wording
from forcebuilder.formats.rows.columns import KIT, Column, find_column
from forcebuilder.formats.rows.listing import Entry, Role
from forcebuilder.formats.rows.phrases import GEAR, KNOWN, Is, Phrase, Scanner
from forcebuilder.formats.rows.typed import is_footer, read_typed
from forcebuilder.formats.rows.values import is_nothing, parse_tick, points_in
from forcebuilder.formats.sheets.grid import Line, Merged, column_letters
from forcebuilder.formats.sheets.headings import find_headings, is_sideways, read_headings
from forcebuilder.formats.text.markup import undressed
from rules.refusal import Refusal
from rules.words import quoted

_DITTO = re.compile(r"""(?i)["”“〃^↑]+|''|-"-|ditto|do\.|same|(?:same )?as above""")
_ERROR = r"#(?:REF!|VALUE!|DIV/0!|NAME\?|N/A|NUM!|NULL!)|Err:\d+"
_DATE = r"\d{4}-\d\d-\d\d|\d\d?-(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)|\d\d/\d\d/\d{4}"
_SPOILT = {
    _ERROR: "is a spreadsheet's error, not a value",
    _DATE: "is a date; the spreadsheet may have made it of something like 1-3",
}
_Columns = list[Column | None]


def read_table(
    lines: Sequence[Line], scanner: Scanner, doubts: Doubts, sheet: str = ""
) -> list[Entry]:
    """`sheet` is its name, where it is one of several."""
    row = f"{sheet}, row" if sheet else "Row"
    if is_sideways(lines):
        doubts.tell(sheet, "the headings run down the side, so each column was read as a figure")
        turned = enumerate(zip_longest(*(line.cells for line in lines), fillvalue=""), 1)
        lines, row = (
            [Line(number, list(cells)) for number, cells in turned if any(cells)],
            row[:-3] + "Column",
        )
    starts = find_headings(lines, scanner)
    if starts and len(edges := _edges(lines[starts[0]].cells)) > 2:
        doubts.tell(sheet, "there are tables side by side, so each was read in turn")
        parts = (
            [
                line._replace(cells=[""] * a + line.cells[a:b])
                for line in lines
                if any(line.cells[a:b])
            ]
            for a, b in pairwise(edges)
        )
        return [
            entry for part in parts for entry in _Table(part, row, sheet, scanner, doubts).read()
        ]
    return _Table(lines, row, sheet, scanner, doubts).read()


def _edges(headings: list[str]) -> list[int]:
    """Where each of several tables side by side starts, and where the last one ends."""
    first = next(filter(None, headings))
    repeats = [
        i for i, cell in enumerate(headings) if cell == first and not isinstance(cell, Merged)
    ]
    names = [
        i
        for i, cell in enumerate(headings)
        if find_column(cell) is Column.NAME and not isinstance(cell, Merged)
    ]
    starts = (
        repeats
        if len(repeats) > 1
        else [i for i in names if i and not headings[i - 1] and i != names[0]]
    )
    return sorted({0, *(i for i in starts if i > headings.index(first) + 1), 1000})


class _Table:
    def __init__(
        self, lines: Sequence[Line], row: str, sheet: str, scanner: Scanner, doubts: Doubts
    ) -> None:
        self._lines, self._row, self._sheet = lines, row, sheet
        self._scanner, self._doubts = scanner, doubts
        self._headings: list[str] = []
        self._columns: _Columns = []
        self._above: list[str] = []
        self._known: dict[tuple[str, ...], _Columns] = {}

    def read(self) -> list[Entry]:
        lines, entries = self._lines, list[Entry]()
        ends = dict(pairwise([*find_headings(lines, self._scanner), len(lines)]))
        # Blocks under the same headings are judged together.
        bodies: dict[tuple[str, ...], list[Line]] = {}
        for start, end in ends.items():
            bodies.setdefault(tuple(lines[start].cells), []).extend(lines[start + 1 : end])
        gaps = [False, *(b.number - a.number > 1 for a, b in pairwise(lines))]
        for index, line in enumerate(lines):
            shown = " | ".join(
                cell for cell in line.filled if not (isinstance(cell, Merged) and cell.is_beside)
            )
            entry = Entry(f"{self._row} {line.number}", shown, is_row=bool(self._columns))
            entry.follows_gap = gaps[index] and sum(gaps) < 0.8 * len(lines) - 1
            if index in ends:
                self._start_block(
                    entry, line, bodies[tuple(line.cells)], is_lower=index - 1 in ends
                )
                entry.follows_gap |= (
                    bool(entries)
                    and entries[-1].role is Role.TOTAL
                    and Column.SQUAD not in self._columns
                )
                entries.append(entry)
            elif line.is_hidden:
                entry.role, entry.remark = Role.LEFT_OUT, "the row is hidden"
                self._read_row(entry, line)
                entries.append(entry)
            else:
                entries += self._read_row(entry, line)
        return entries

    def _start_block(
        self, entry: Entry, line: Line, body: Sequence[Line], *, is_lower: bool
    ) -> None:
        """Of headings on two rows, the lower go first."""
        upper = self._headings if is_lower else []
        headings = [a or b for a, b in zip_longest(line.cells, upper, fillvalue="")]
        if tuple(headings) not in self._known:
            rows = [row for row in body if not row.is_hidden]
            self._known[tuple(headings)] = read_headings(
                headings, rows, entry.place, self._scanner, self._doubts
            )
        columns = self._known[tuple(headings)]
        entry.role, entry.cells[Column.SQUAD] = Role.HEADINGS, self._sheet
        entry.follows_gap = (
            not is_lower
            and Column.SQUAD not in columns
            and (entry.follows_gap or headings != self._headings)
        )
        title = next((h for h, c in zip(headings, columns, strict=True) if c is Column.NAME), "")
        if wording.GROUP.search(title) and not find_column(title):
            entry.cells[Column.SQUAD] = title
        self._headings, self._columns, self._above = headings, columns, []

    def _read_row(self, entry: Entry, line: Line) -> list[Entry]:
        cells = self._cells(entry, line)
        filled = [cell for cell in cells if cell]
        columns = list(zip(self._columns, cells, strict=False))
        under = {column: cell for column, cell in reversed(columns) if cell}
        is_ours = Column.METHOD in under and Column.COUNT in under and Column.NAME in under
        is_chat = (
            len(line.filled) == 1
            and len(self._columns) > 1
            and wording.CHAT.search(line.filled[0])
            and line.filled[0][-1] in "?!."
        )
        if (
            not self._columns
            or is_chat
            or (
                len(filled) == 1
                and not under.keys() & {Column.SQUAD, Column.POINTS, Column.NOTES, *KIT}
                and (Column.NAME not in under or any(c in KIT for c in self._columns))
            )
        ):
            text, entry.depth, entry.is_emphasised = undressed(
                " " * line.indent + "\t".join(filled)
            )
            entry.depth *= bool(line.indent)
            return read_typed(entry, text, self._scanner)
        for index, (column, cell) in enumerate(columns):
            if cell and column:
                self._take(entry, index, column, cell)
            for pattern, cause in _SPOILT.items() if cell and column and not is_ours else ():
                if re.fullmatch(pattern, cell):
                    self._doubts.tell(
                        f"{entry.place}, column {column_letters(index)}", f"{quoted(cell)} {cause}"
                    )
        has_kit = any(phrase.kind in KNOWN for phrase in entry.kit)
        if is_ours:
            entry.role, entry.is_exact = entry.role or Role.FIGURE, True
        elif has_kit and entry.name:
            if (
                Column.COUNT in self._columns
                and not entry.count
                and set(points_in(entry.points)) == {0}
                and not entry.cells[Column.RESERVE]
            ):
                entry.role, entry.remark = Role.LEFT_OUT, "it has no count and costs nothing"
            entry.name = re.sub(r"(?i) ?[(\[]\d+ ?(?:pts|points)[)\]]$", "", entry.name)
        elif (
            not has_kit
            and not entry.role
            and is_footer(entry, "\t".join(self._said(columns) or filled))
        ):
            entry.kit, entry.cells[Column.SQUAD] = [], ""
        elif (
            not entry.name
            and entry.cells[Column.SQUAD]
            and not any(
                p.kind in (Is.WEAPON, Is.SHORT, Is.ABILITY) or p.column is Column.WEAPONS
                for p in entry.kit
            )
        ):
            entry.role, entry.name = entry.role or Role.SQUAD, entry.cells[Column.SQUAD]
        elif entry.name and (
            Column.NAME not in under
            or any(
                p.kind in KNOWN or p.prices or wording.GEAR.search(p.text)
                for p in self._scanner.scan(entry.name)
            )
        ):
            # The name is a whole typed line, or an item on a row of its own.
            (text, _, _), entry.name, entry.depth = undressed(entry.name), "", line.indent
            return read_typed(entry, text, self._scanner)
        elif not entry.name and has_kit and Column.NAME not in self._columns:
            entry.name = "Trooper"
        entry.depth = line.indent if entry.name else 0
        return [entry]

    def _said(self, columns: list[tuple[Column | None, str]]) -> list[str]:
        """The cells that could make a row a footer. Its count is no price."""
        has_points = any(cell for column, cell in columns if column is Column.POINTS)
        return [
            cell
            for column, cell in columns
            if not is_nothing(cell)
            and column is not Column.NOTES
            and not (column is Column.COUNT and cell.isdecimal() and (has_points or len(cell) < 3))
        ]

    def _cells(self, entry: Entry, line: Line) -> list[str]:
        """The row's cells under their headings, with merged cells and ditto marks filled in."""
        cells, columns = list(line.cells), self._columns
        kit = [
            i
            for i, column in enumerate(columns)
            if column in (Column.WEAPONS, Column.KIT, Column.ABILITIES)
        ]
        # Commas that were not quoted push the rest of the row to the right.
        for index in reversed(kit):
            while (
                len(cells) > len(columns)
                and (more := self._scanner.scan(cells[index + 1], Column.KIT))
                and more[0].kind in KNOWN
                and (index + 1 == len(columns) or columns[index + 1] not in KIT)
                and any(cells[len(columns) :])
            ):
                cells[index : index + 2] = [f"{cells[index]}, {cells[index + 1]}"]
        if (
            columns
            and len(line.filled) > 1
            and (extra := ", ".join(filter(None, cells[len(columns) :])))
        ):
            message = (
                f"{quoted(extra)} is beyond the last heading; if a cell has commas in it, put it "
                "in double quotes or join its parts with +"
            )
            last = columns[-1] if columns[-1] in (*KIT, Column.NOTES) else None
            choices = (*([Choice("add", f"Add it to {last}")] if last else []), LEAVE_OUT)
            if self._doubts.ask(
                entry.place, Doubt("", extra, message, choices, "add" if last else None)
            ):
                cells[len(columns) - 1] += f", {extra}"
        under = dict(zip(columns, cells, strict=False))
        # A name that is merged down several rows is one figure, unless each has a count or armour.
        is_more = isinstance(under.get(Column.NAME), Merged) and all(
            not under.get(c) or isinstance(under[c], Merged) for c in (Column.COUNT, Column.ARMOUR)
        )
        for index, (column, cell) in enumerate(
            zip_longest(columns[: len(cells)], cells, fillvalue=None)
        ):
            if isinstance(cell, Merged) and (cell.is_beside or is_more or column is Column.SQUAD):
                cells[index] = ""
            elif (
                cell
                and index < len(self._above)
                and self._above[index]
                and not under.get(Column.METHOD)
                and _DITTO.fullmatch(cell)
            ):
                cells[index] = self._above[index]
        self._above = cells
        return cells

    def _take(self, entry: Entry, index: int, column: Column, cell: str) -> None:
        if column is Column.NAME:
            entry.name = f"{entry.name} {cell}".strip()
            if (
                find_column(self._headings[index]) is Column.ROLE
                and Column.ABILITIES not in self._columns
            ):
                entry.kit += [
                    p for p in self._scanner.scan(cell, Column.ROLE) if p.kind is Is.ABILITY
                ]
        elif column is Column.COUNT:
            entry.count = cell
        elif column is Column.POINTS:
            entry.points.append(cell)
        elif column is Column.ROLE and Column.ABILITIES in self._columns:
            entry.cells[column] = cell
        elif column in KIT:
            entry.kit += self._scanner.scan(cell, column)
            entry.cells[Column.ROLE] += cell if column is Column.ROLE else ""
        elif column is Column.RELOADS:
            entry.kit += [] if is_nothing(cell) else [Phrase(Is.RELOADS, "reloads", count=cell)]
        elif column is Column.ITEM:
            entry.kit += self._ticked(self._headings[index], cell)
        elif column is Column.ITEM_COUNT:
            if (
                entry.kit
                and entry.kit[-1].kind in (*GEAR, Is.WORDS)
                and self._above[index - 1]
                and not is_nothing(cell)
            ):
                entry.kit[-1] = replace(entry.kit[-1], count=cell)
        else:
            entry.cells[column] = "\n".join(filter(None, (entry.cells[column], cell)))

    def _ticked(self, heading: str, cell: str) -> Iterator[Phrase]:
        """The item that a column is named for. Its cells hold ticks, counts or its price."""
        try:
            if not parse_tick(cell):
                return
            cell = ""
        except Refusal:
            pass
        for phrase in self._scanner.scan(heading, Column.KIT):
            is_number = cell.isdecimal()
            yield replace(
                phrase, numbers=(cell,) * is_number, prices=(), count="" if is_number else cell
            )
