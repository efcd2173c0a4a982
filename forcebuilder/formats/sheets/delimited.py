"""Reading CSV, TSV and cells pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator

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


def read_delimited(text: str, hints: Hints, doubts: Doubts) -> Listing:
    separator = _separator(text)
    listing = Listing("spreadsheet", Force(name=hints.name))
    Table(listing, doubts).read(filled_lines(_rows(text, separator)))
    return listing


def _separator(text: str) -> str:
    """The one that shows the most headings. Counting would be misled by lists of weapons."""
    lines = [line[:2000] for line in text[:100_000].split("\n") if re.search(r"\w", line)]
    return max(
        _SEPARATORS,
        key=lambda mark: max(
            (known_headings(line.split(mark)) for line in lines[:SEARCHED_ROWS]), default=0
        ),
    )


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
