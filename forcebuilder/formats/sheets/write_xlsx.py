"""Writing a force as a workbook that reads back whole."""

import io
from collections.abc import Iterator, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, NamedStyle, PatternFill

from forcebuilder.formats.house_rules import strangers
from forcebuilder.formats.rows.equipment import ARMOUR_FIELDS, WEAPON_FIELDS, item_fields, label_of
from forcebuilder.formats.rows.house_rules import rule_rows
from forcebuilder.formats.sheets import layout
from forcebuilder.formats.sheets.grid import column_letters, looks_like_a_formula
from forcebuilder.formats.sheets.layout import Cells, tick
from forcebuilder.formats.sheets.xlsx_cells import ESCAPED
from rules.fma import Armour, CostedForce, Force, Item, Weapon

_WIDEST = 56


def write_xlsx(costed: CostedForce) -> bytes:
    force = costed.force
    book = Workbook(write_only=True)
    book.properties.title, book.properties.creator = force.name, "Forcebuilder"
    for style in _styles():
        book.add_named_style(style)
    figures = [layout.FIGURE_HEADINGS, *layout.figure_rows(costed, alone=False)]
    total: Cells = ["Total", *[""] * (len(layout.FIGURE_HEADINGS) - 2), costed.total]
    _add_sheet(book, layout.FIGURES, figures, total)
    _add_sheet(book, layout.FORCE, list(_settings(costed)))
    _add_sheet(book, layout.SQUADS, list(_squads(costed)))
    _add_sheet(book, layout.WEAPONS, list(_items(force, Weapon, WEAPON_FIELDS)))
    _add_sheet(book, layout.ARMOUR, list(_items(force, Armour, ARMOUR_FIELDS)))
    if force.house_rules:
        rules = rule_rows(force.house_rules, force.custom_items)
        _add_sheet(book, layout.HOUSE_RULES, [["Rule", "Item", "Value"], *map(list, rules)])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _settings(costed: CostedForce) -> Iterator[Cells]:
    force = costed.force
    yield ["Setting", "Value"]
    yield ["Name", force.name]
    yield ["Method", force.method.value]
    yield ["Points limit", "" if force.points_limit is None else force.points_limit]
    yield ["House rules", force.house_rules.name if force.house_rules else ""]
    yield ["Notes", force.notes]
    yield ["Total", costed.total]
    if costed.provisional:
        yield ["Undrawn figures", costed.undrawn]
    for warning in costed.warnings[:100]:
        yield ["Warning", warning]


def _squads(costed: CostedForce) -> Iterator[Cells]:
    labels = layout.squad_labels(costed.force)
    is_renamed = labels != [squad.name for squad in costed.force.squads]
    yield ["Squad", "Reserve", "Notes", "Points", "Shown as" if is_renamed else ""]
    for label, each in zip(labels, costed.squads, strict=True):
        squad = each.squad
        shown = "" if label == squad.name else squad.name
        yield [label, tick(squad.reserve), squad.notes, each.total, shown]


def _items(force: Force, kind: type[Item], fields: Sequence[str]) -> Iterator[Cells]:
    own, rules = force.custom_items, force.house_rules
    lists: dict[str, Sequence[Item]] = {"": own}
    if rules:
        lists |= {layout.APPROVED: rules.approved, layout.NAMED: strangers(rules, own)}
    yield [*(label_of(field).capitalize() for field in fields), "List" if rules else ""]
    for holder, items in lists.items():
        for data in (item_fields(item) for item in items if isinstance(item, kind)):
            cells = (data.get(field, "") for field in fields)
            yield [*(tick(cell) if cell is True else cell for cell in cells), holder]


def _styles() -> Iterator[NamedStyle]:
    plain, bold = Font(name="Calibri", size=11), Font(name="Calibri", size=11, bold=True)
    white = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
    top = Alignment(vertical="top", wrap_text=True)
    yield NamedStyle("List heading", font=white, fill=PatternFill("solid", fgColor="086A6F"))
    yield NamedStyle("List entry", font=plain, alignment=top)
    yield NamedStyle("List total", font=bold, fill=PatternFill("solid", fgColor="DCEFEF"))


def _add_sheet(book: Workbook, title: str, rows: list[Cells], total: Cells | None = None) -> None:
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for index, column in enumerate(zip(*rows, strict=True)):
        width = max(len(str(cell)) for cell in column) + 3
        sheet.column_dimensions[column_letters(index)].width = min(width, _WIDEST)
    for number, row in enumerate(rows):
        style = "List entry" if number else "List heading"
        sheet.append([None if value == "" else _cell(sheet, value, style) for value in row])
    if total:
        sheet.append([_cell(sheet, value, "List total") for value in total])


def _cell(sheet: Any, value: str | int, style: str) -> Any:
    cell = WriteOnlyCell(sheet, value if isinstance(value, int) else _escaped(value) or None)
    cell.style = style
    if value and isinstance(value, str):
        # Left to itself, openpyxl stores =1+1 as a formula and #N/A as an error.
        cell.data_type = "s"
        if looks_like_a_formula(value):
            cell.quotePrefix = True
    return cell


def _escaped(text: str) -> str:
    return ESCAPED.sub(r"_x005F\g<0>", str(text))
