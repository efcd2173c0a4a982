"""Writing a force as CSV: one row a figure, and nothing else."""

import csv
import io

from forcebuilder.formats.rows.columns import Column
from forcebuilder.formats.sheets.grid import looks_like_a_formula
from forcebuilder.formats.sheets.layout import FIGURE_HEADINGS, figure_rows
from rules.fma import CostedForce


def write_csv(costed: CostedForce) -> bytes:
    rules = costed.force.house_rules
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*FIGURE_HEADINGS, *([Column.HOUSE_RULES] if rules else [])])
    for row in figure_rows(costed, alone=True):
        writer.writerow(map(_guarded, [*row, *([rules.name] if rules else [])]))
    # Without the byte-order mark, Excel takes the file for Windows-1252.
    return text.getvalue().encode("utf-8-sig")


def _guarded(cell: str | int) -> str | int:
    return f"'{cell}" if isinstance(cell, str) and looks_like_a_formula(cell) else cell
