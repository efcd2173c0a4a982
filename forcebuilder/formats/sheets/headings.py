"""Finding a sheet's row of headings, and what each column holds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from forcebuilder.formats.doubts import LEAVE_OUT, Choice, Doubt, Doubts
from forcebuilder.formats.rows.columns import REPEATABLE, Column, find_column, likely_column
from forcebuilder.formats.sheets.grid import Line, column_letters
from rules.refusal import Refusal
from rules.words import quoted

SEARCHED_ROWS = 30


def known_headings(cells: Iterable[str]) -> int:
    return len({find_column(cell.strip()) for cell in cells} - {None})


def find_headings(lines: Sequence[Line]) -> int | None:
    """The index of the row that names the most columns."""
    scores = [known_headings(line.cells) for line in lines[:SEARCHED_ROWS]]
    best = max(scores, default=0)
    if best > 1:
        return scores.index(best)
    return next((i for i in range(len(scores)) if has_names(lines[i])), None)


def has_names(line: Line) -> bool:
    return Column.NAME in map(find_column, line.cells)


def read_headings(
    headings: Line, body: Sequence[Line], place: str, doubts: Doubts
) -> dict[Column, list[int]]:
    """Which of a row's cells each column is in."""
    known = [find_column(heading) for heading in headings.cells]
    free = [column for column in Column if column in REPEATABLE or column not in known]
    columns: dict[Column, list[int]] = defaultdict(list)
    for index, column in enumerate(known):
        is_used = any(line.cell(index) for line in body)
        if is_used and (column is None or (column in columns and column not in REPEATABLE)):
            answer = doubts.ask(place, _doubt(headings.cells[index], index, column, free))
            column = Column(answer) if answer else None
        if column and is_used:
            columns[column].append(index)
    if Column.NAME not in (*known, *columns):
        _ask_for_names(place, doubts)
    return dict(columns)


def _doubt(heading: str, index: int, repeats: Column | None, free: Sequence[Column]) -> Doubt:
    subject = f"column {column_letters(index)}"
    choices = (LEAVE_OUT, *(Choice(column, f"Read it as {column}") for column in free))
    if repeats:
        message = f"{quoted(heading)} is a second {repeats} column; rename or remove one of them"
        return Doubt(subject, heading, message, choices)
    likely = likely_column(heading) if heading else None
    if likely in free:
        message = f"no column is called {quoted(heading)}; did you mean {likely}?"
        return Doubt(subject, heading, message, choices, likely)
    cause = f"{quoted(heading)} is not a known heading" if heading else "it has no heading"
    return Doubt(subject, heading, f"{cause}, so it is left out", choices, assumed="")


def _ask_for_names(place: str, doubts: Doubts) -> None:
    """Any column that was going to be left out might be the one with the names."""
    unsure = [d for d in doubts.found.values() if d.subject.startswith("column ")]
    if not unsure:
        raise Refusal("there is no Name column, and every figure needs a name", where=place)
    if not any(doubt.blocks for doubt in unsure):
        doubt = next((doubt for doubt in unsure if doubt.answer is None), unsure[0])
        doubt.assumed, doubt.answer = None, None
        doubt.message = f"there is no Name column; is it this one, {quoted(doubt.typed)}?"
