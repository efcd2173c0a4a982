"""Every way that a force can be written out, by file ending."""

from collections.abc import Callable
from typing import NamedTuple

from forcebuilder.formats.force_file import write_force_file
from forcebuilder.formats.sheets.write_csv import write_csv
from forcebuilder.formats.text.writer import write_markdown, write_text
from rules.fma import CostedForce


class Export(NamedTuple):
    label: str
    content_type: str
    write: Callable[[CostedForce], bytes]


def _write_json(costed: CostedForce) -> bytes:
    return write_force_file(costed.force)


def _write_xlsx(costed: CostedForce) -> bytes:
    # Loading openpyxl takes longer than writing any of the others.
    from forcebuilder.formats.sheets.write_xlsx import write_xlsx

    return write_xlsx(costed)


_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

EXPORTS = {
    "json": Export("Force file", "application/json", _write_json),
    "xlsx": Export("Excel workbook", _WORKBOOK, _write_xlsx),
    "csv": Export("CSV", "text/csv; charset=utf-8", write_csv),
    "txt": Export("Plain text", "text/plain; charset=utf-8", write_text),
    "md": Export("Markdown", "text/markdown; charset=utf-8", write_markdown),
}
