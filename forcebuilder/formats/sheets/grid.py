"""A sheet as rows of text, whatever kind of file it came from."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules import limits
from rules.refusal import Refusal

# Room for a heading and a total round every squad, and for a sheet of house rules.
MOST_ROWS = 2 * limits.FIGURES
MOST_COLUMNS = 100

_UNSEEN = dict.fromkeys(map(ord, "\x00\u200b\ufeff"))
# A spreadsheet takes these for the start of a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@]")


class Line(NamedTuple):
    """A row that has something in it, numbered as the spreadsheet shows it."""

    number: int
    cells: list[str]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def filled_lines(rows: Iterable[tuple[int, Iterable[str]]]) -> list[Line]:
    lines: list[Line] = []
    for number, row in rows:
        cells = [cell.translate(_UNSEEN).strip() for cell in row]
        if any(cells[MOST_COLUMNS:]):
            raise Refusal(f"a sheet can have at most {MOST_COLUMNS} columns", where=f"Row {number}")
        if any(cells):
            lines.append(Line(number, cells[:MOST_COLUMNS]))
        if len(lines) > MOST_ROWS:
            raise Refusal(
                f"a sheet can have at most {MOST_ROWS:,} filled rows, "
                f"and a force at most {limits.FIGURES:,} figures"
            )
    return lines


def column_letters(index: int) -> str:
    first, last = divmod(index, 26)
    return (chr(64 + first) if first else "") + chr(65 + last)


def looks_like_a_formula(text: str) -> bool:
    return bool(_FORMULA.match(text))
