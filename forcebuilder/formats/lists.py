"""Reading a list in any form that a player may have it. A file is known by its content."""

import re
from collections.abc import Mapping

from forcebuilder.formats.decoding import decode
from forcebuilder.formats.doubts import Doubts
from forcebuilder.formats.force_file import read_force
from forcebuilder.formats.json_text import check_file_size, parse_json_text
from forcebuilder.formats.reading import Hints, Reading
from forcebuilder.formats.rows.assembly import assemble
from forcebuilder.formats.sheets.delimited import has_headings, read_delimited
from forcebuilder.formats.text.reader import has_figure_lines, is_text_export, read_text
from rules.refusal import Refusal

_ZIP = b"PK\x03\x04"
_SAVE_AGAIN = "save it as an .xlsx workbook or as CSV"
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": f"this is an old .xls workbook, or one with a password; {_SAVE_AGAIN}",
    b"%PDF-": "a PDF can't be read back; use the force file, or a text or spreadsheet export",
    b"\x1f\x8b": "this is a compressed file; unpack it first",
}
_JSON = re.compile(
    r'\s*+(?:(?://[^\n]*+|/\*.{0,500}?\*/)\s*+)*+(?:\[\s*+)?\{\s*+["\'“}/]', re.DOTALL
)
_WEB_PAGE = re.compile(r"\s*+<(?:!doctype|html|\?xml|table)", re.IGNORECASE)


def read_list(content: bytes, hints: Hints | None = None) -> Reading:
    """Raises a Refusal if there is no list here. Faults that can be mended become `doubts`."""
    hints = hints or Hints()
    check_file_size(len(content))
    doubts = Doubts(hints.answers)
    if content.startswith(_ZIP):
        # Loading openpyxl takes longer than reading most lists.
        from forcebuilder.formats.sheets.workbook import read_workbook

        return assemble(read_workbook(content, hints, doubts), hints, doubts)
    text = _text_in(content, doubts)
    if _JSON.match(text) and not is_text_export(text):
        force = read_force(parse_json_text(text))
        return Reading(kind="force file", force=force, doubts=tuple(doubts.found.values()))
    if is_text_export(text) or (has_figure_lines(text) and not has_headings(text)):
        return assemble(read_text(text, hints, doubts), hints, doubts)
    if _WEB_PAGE.match(text):
        raise Refusal(f"this is a web page or XML; copy its cells and paste them, or {_SAVE_AGAIN}")
    return assemble(read_delimited(text, hints, doubts), hints, doubts)


def editable_text(content: bytes, answers: Mapping[str, str]) -> str:
    """What a player could correct in a box; blank for a workbook, or what is no list at all."""
    try:
        check_file_size(len(content))
        return "" if content.startswith(_ZIP) else _text_in(content, Doubts(answers))
    except Refusal:
        return ""


def _text_in(content: bytes, doubts: Doubts) -> str:
    for start, message in _OTHER_FILES.items():
        if content.startswith(start):
            raise Refusal(message)
    text = decode(content, doubts)
    if not text.strip():
        raise Refusal("there is nothing in this file")
    return text
