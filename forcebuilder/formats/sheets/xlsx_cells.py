"""The text in a workbook's cells, as a player sees it."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import date
from itertools import repeat
from typing import Any

from openpyxl import load_workbook

from forcebuilder.formats.sheets.archive import unpacked
from forcebuilder.formats.sheets.grid import MOST_COLUMNS, Line, filled_lines
from rules.refusal import Refusal

# How a workbook writes a character that XML can't hold.
ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")

_LAST_ROW = 1_048_576
_UNCALCULATED = re.compile(rb"</f>\s*(?:<v ?/>|<v></v>|</c>)")

# They are about features that we don't read, such as data validation.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def read_sheets(content: bytes) -> dict[str, list[Line]]:
    """Each visible sheet by name."""
    try:
        plain = unpacked(content)
        formulas = _sheets(plain, results=False) if _UNCALCULATED.search(plain) else {}
        return {
            name: filled_lines(_rows(sheet, formulas.get(name)))
            for name, sheet in _sheets(plain, results=True).items()
        }
    except Refusal:
        raise
    # For a damaged file, zipfile and openpyxl raise whatever the damage happens to trip.
    except Exception:
        raise Refusal("this workbook is damaged or cut short; save it again") from None


def _sheets(plain: bytes, *, results: bool) -> dict[str, Any]:
    book = load_workbook(io.BytesIO(plain), read_only=True, data_only=results, keep_links=False)
    return {sheet.title: sheet for sheet in book.worksheets if sheet.sheet_state == "visible"}


def _rows(sheet: Any, formulas: Any) -> Iterator[tuple[int, list[str]]]:
    previous = None
    written = _all_rows(formulas) if formulas else repeat(())
    for number, (row, as_written) in enumerate(zip(_all_rows(sheet), written, strict=False), 1):
        # Every missing row is the same object, and there may be a million of them.
        if row is not previous:
            cells = zip(row, as_written or row, strict=True)
            yield number, [_text(_value(*pair)) for pair in cells]
        previous = row


def _all_rows(sheet: Any) -> Any:
    # Some programs declare a sheet's size wrongly.
    sheet.reset_dimensions()
    return sheet.iter_rows(max_row=_LAST_ROW, max_col=MOST_COLUMNS)


def _value(cell: Any, as_written: Any) -> Any:
    """A formula that was never calculated is shown as it is written, not taken for a blank."""
    return as_written.value if cell.value is None and cell.data_type == "n" else cell.value


def _text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return ESCAPED.sub(lambda match: chr(int(match[1], 16)), value)
    if isinstance(value, float):
        return f"{value:.12g}"
    return f"{value:%Y-%m-%d}" if isinstance(value, date) else str(value)
