"""Writing a force as a workbook that reads back whole."""

from collections.abc import Iterator, Sequence

from forcebuilder.formats.house_rules import strangers
from forcebuilder.formats.livery import setting_rows
from forcebuilder.formats.rows.equipment import ARMOUR_FIELDS, WEAPON_FIELDS, item_fields, label_of
from forcebuilder.formats.rows.house_rules import rule_rows
from forcebuilder.formats.sheets import layout
from forcebuilder.formats.sheets.layout import Cells, tick
from forcebuilder.formats.sheets.write_book import Sheet, write_book
from rules.fma import Armour, CostedForce, Force, Item, ServiceRecord, Weapon


def write_xlsx(costed: CostedForce) -> bytes:
    force = costed.force
    figures = [layout.FIGURE_HEADINGS, *layout.figure_rows(costed, alone=False)]
    if any(figure.record for figure in force.figures):
        records = [layout.RECORD_HEADINGS, *(_record(figure.record) for figure in force.figures)]
        # Points stays last, above the total.
        figures = [[*row[:-1], *more, row[-1]] for row, more in zip(figures, records, strict=True)]
    total: Cells = ["Total", *[""] * (len(figures[0]) - 2), costed.total]
    sheets = [
        Sheet(layout.FIGURES, figures, total),
        Sheet(layout.FORCE, list(_settings(costed))),
        Sheet(layout.SQUADS, list(_squads(costed))),
        Sheet(layout.WEAPONS, list(_items(force, Weapon, WEAPON_FIELDS))),
        Sheet(layout.ARMOUR, list(_items(force, Armour, ARMOUR_FIELDS))),
    ]
    if force.house_rules:
        rules = rule_rows(force.house_rules, force.custom_items)
        sheets.append(Sheet(layout.HOUSE_RULES, [["Rule", "Item", "Value"], *map(list, rules)]))
    if force.roll_of_honour:
        sheets.append(Sheet(layout.ROLL_OF_HONOUR, list(_roll_of_honour(force))))
    return write_book(force.name, sheets)


def _record(record: ServiceRecord) -> Cells:
    return [record.battles or "", record.wounds or ""]


def _roll_of_honour(force: Force) -> Iterator[Cells]:
    yield ["Fallen", "Squad", "Rating", *layout.RECORD_HEADINGS, "Fell in"]
    for f in force.roll_of_honour:
        yield [f.name, f.squad, str(f.rating or ""), *_record(f.record), f.battle]


def _settings(costed: CostedForce) -> Iterator[Cells]:
    force = costed.force
    yield ["Setting", "Value"]
    yield ["Name", force.name]
    yield ["Method", force.method.value]
    yield ["Points limit", "" if force.points_limit is None else force.points_limit]
    yield ["House rules", force.house_rules.name if force.house_rules else ""]
    yield ["Notes", force.notes]
    yield from setting_rows(force)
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
