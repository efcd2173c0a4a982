"""Reading an .xlsx workbook: our own, or one that a player keeps."""

from forcebuilder.formats.doubts import Choice, Doubt, Doubts
from forcebuilder.formats.reading import Hints
from forcebuilder.formats.rows.listing import Listing
from forcebuilder.formats.sheets import layout
from forcebuilder.formats.sheets.grid import Line
from forcebuilder.formats.sheets.headings import SEARCHED_ROWS, has_names, known_headings
from forcebuilder.formats.sheets.own_sheets import OwnSheets
from forcebuilder.formats.sheets.table import Table
from forcebuilder.formats.sheets.xlsx_cells import read_sheets
from rules.words import quoted

# No sheet's name can have this in it.
_EVERY_SHEET = Choice("*", "All of them, as one force")


def read_workbook(content: bytes, hints: Hints, doubts: Doubts) -> Listing:
    own = OwnSheets(read_sheets(content))
    listing = Listing("workbook", own.force(hints.name), states_method=own.states_method)
    table = Table(listing, doubts)
    own.add_squads(table)
    chosen = _chosen(own.others, doubts)
    for title in chosen:
        table.read(own.others.get(title, []), quoted(title)[1:-1] if len(chosen) > 1 else "")
    return listing


def _chosen(sheets: dict[str, list[Line]], doubts: Doubts) -> list[str]:
    """The sheets of figures. A table of prices has a Name column too, but fewer of the others."""
    scores = {title: _score(lines) for title, lines in sheets.items()}
    best = max(sheets, key=lambda title: (title == layout.FIGURES, scores[title]), default="")
    lists = [title for title in sheets if title == best or scores[title] > 2]
    for title in (title for title in sheets if title not in lists):
        doubts.tell("", f"the sheet {quoted(title)} is not a list of figures, so it is left out")
    if len(lists) < 2:
        return [best]
    message = f"{len(lists)} sheets have figures on them, and only {quoted(best)} is read"
    choices = (*(Choice(title, quoted(title)[1:-1]) for title in lists), _EVERY_SHEET)
    answer = doubts.ask("", Doubt("Sheets", "", message, choices, assumed=best))
    return lists if answer == _EVERY_SHEET.answer else [answer or best]


def _score(lines: list[Line]) -> int:
    named = (line for line in lines[:SEARCHED_ROWS] if has_names(line))
    return max((known_headings(line.cells) for line in named), default=0)
