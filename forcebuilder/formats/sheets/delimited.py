"""Reading CSV, TSV and cells pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from forcebuilder.formats.doubts import Doubts
from forcebuilder.formats.reading import Hints
from forcebuilder.formats.rows.listing import Listing
from forcebuilder.formats.rows.quoting import split, unquoted
from forcebuilder.formats.sheets.grid import filled_lines, looks_like_a_formula
from forcebuilder.formats.sheets.headings import SEARCHED_ROWS, known_headings
from forcebuilder.formats.sheets.table import Table
from rules.fma import Force
from rules.refusal import Refusal

_SEPARATORS = "\t,;|"
_RULED_LINE = re.compile(r"[-|:+= ]+|sep=.")


def has_headings(text: str) -> bool:
    return max(_headings_by_separator(text).values()) > 1


def read_delimited(text: str, hints: Hints, doubts: Doubts) -> Listing:
    # Counting separators instead would be misled by lists of weapons.
    shown = _headings_by_separator(text)
    separator = max(shown, key=shown.__getitem__)
    listing = Listing("spreadsheet", Force(name=hints.name))
    Table(listing, doubts).read(filled_lines(_rows(text, separator)))
    return listing


def _headings_by_separator(text: str) -> dict[str, int]:
    filled = (line[:2000] for line in text[:100_000].split("\n") if re.search(r"\w", line))
    lines = list(islice(filled, SEARCHED_ROWS))
    return {
        separator: max((known_headings(line.split(separator)) for line in lines), default=0)
        for separator in _SEPARATORS
    }


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    for number, cells in enumerate(_records(text, separator), 1):
        if any(cells) and not _RULED_LINE.fullmatch(separator.join(cells)):
            yield number, [_unguarded(cell) for cell in cells]


def _records(text: str, separator: str) -> Iterator[list[str]]:
    """A cell may start with a quote that was never meant to open one, as in "Doc" Smith."""
    lines = io.StringIO(text)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    while True:
        start, number = lines.tell(), number + 1
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error:
            lines.seek(start)
            yield _loosely(lines.readline().rstrip("\n"), separator, number)


def _loosely(line: str, separator: str, number: int) -> list[str]:
    if line.count('"') % 2 and separator != "\t":
        raise Refusal('a quote (") is opened here and never closed', where=f"Row {number}")
    return [unquoted(cell) for cell in split(re.escape(separator), line)]


def _unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it as a formula."""
    return cell.removeprefix("'") if looks_like_a_formula(cell) else cell
