"""From a list as it was written to a force."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from forcebuilder.formats.doubts import Choice, Doubt, Doubts
from forcebuilder.formats.force_file import check_fits_a_file
from forcebuilder.formats.reading import Hints, Reading
from forcebuilder.formats.rows.columns import Column
from forcebuilder.formats.rows.differences import differences
from forcebuilder.formats.rows.figures import FigureReader, ReadRow
from forcebuilder.formats.rows.listing import Listing
from forcebuilder.formats.rows.values import is_nothing
from rules.fma import Armour, Figure, Force, Item, Method, Squad, Weapon, catalogue
from rules.fma.force import check_size
from rules.fma.ratings import parse_method
from rules.words import closest, fold

_CATALOGUE_NAMES = {fold(name) for name in (*catalogue.WEAPONS, *catalogue.ARMOUR)}


def assemble(listing: Listing, hints: Hints, doubts: Doubts) -> Reading:
    check_size(squads=len(listing.squads), figures=sum(len(s.rows) for s in listing.squads))
    # A design of the player's never reprices a list that means the catalogue's item of that name.
    lent = [item for item in hints.armoury if fold(item.name) not in _CATALOGUE_NAMES]
    reader = _reader(listing.force, lent, doubts)
    read = [[reader.read(row) for row in squad.rows] for squad in listing.squads]
    rows = [row for squad in read for row in squad]
    check_size(figures=sum(row.copies for row in rows))
    figures = [row.figure for row in rows]
    force = replace(
        _with_borrowed(listing.force, figures, doubts),
        method=_method(listing, figures, doubts),
        squads=tuple(
            Squad(name=squad.name, notes=squad.notes, reserve=squad.reserve, figures=_copies(its))
            for squad, its in zip(listing.squads, read, strict=True)
        ),
    )
    check_fits_a_file(force)
    _tell_of_house_rules(listing, doubts)
    return Reading(
        kind=listing.kind,
        force=force,
        title=listing.title,
        places=tuple(row.place for row in rows for _ in range(row.copies)),
        doubts=tuple(doubts.found.values()),
        notices=tuple(doubts.notices),
        differences=() if doubts.blocks else differences(force, rows, listing.totals),
    )


def _reader(force: Force, lent: Sequence[Item], doubts: Doubts) -> FigureReader:
    weapons = (*(item for item in lent if isinstance(item, Weapon)), *force.weapons)
    armour = (*(item for item in lent if isinstance(item, Armour)), *force.armour)
    return FigureReader(
        force.weapon_shelf.with_custom(weapons), force.armour_shelf.with_custom(armour), doubts
    )


def _copies(rows: Iterable[ReadRow]) -> tuple[Figure, ...]:
    return tuple(row.figure for row in rows for _ in range(row.copies))


def _with_borrowed(force: Force, figures: Iterable[Figure], doubts: Doubts) -> Force:
    """A force is self-contained, so it takes a copy of what it uses from the player's armoury."""
    used = {id(item): item for figure in figures for item in figure.equipment}.values()
    own = set(force.custom_items)
    borrowed = [item for item in used if catalogue.is_custom(item) and item not in own]
    if borrowed:
        doubts.tell("", f"from your own equipment: {', '.join(item.name for item in borrowed)}")
    return replace(
        force,
        weapons=(*force.weapons, *(item for item in borrowed if isinstance(item, Weapon))),
        armour=(*force.armour, *(item for item in borrowed if isinstance(item, Armour))),
    )


def _method(listing: Listing, figures: Sequence[Figure], doubts: Doubts) -> Method:
    stated = {listing.force.method: "the Force sheet"} if listing.states_method else {}
    for row in (row for squad in listing.squads for row in squad.rows):
        text = row.cells[Column.METHOD]
        if not is_nothing(text) and (
            method := doubts.read(row.place, Column.METHOD, text, parse_method, _likely_methods)
        ):
            stated.setdefault(method, row.place)
    if len(stated) > 1:
        return _one_of(stated, doubts)
    if stated:
        return next(iter(stated))
    if any(f.rating for f in figures) and not any(f.drawn for f in figures):
        doubts.tell("", "there are ratings but no drawn chits, so the list's method is fixed")
        return Method.FIXED
    return Method.DRAW


def _one_of(stated: dict[Method, str], doubts: Doubts) -> Method:
    (first, first_place), (second, place), *_ = stated.items()
    message = f"this is {second}, but {first} is given before ({first_place}); a force has one"
    choices = tuple(Choice(method.value, method.label) for method in stated)
    return Method(doubts.ask(place, Doubt(Column.METHOD, "", message, choices)) or first)


def _likely_methods(text: str) -> list[str]:
    nearest = closest(text, Method)
    return [str(nearest)] if nearest else [method.value for method in Method]


def _tell_of_house_rules(listing: Listing, doubts: Doubts) -> None:
    named = (row.cells[Column.HOUSE_RULES] for squad in listing.squads for row in squad.rows)
    if not listing.force.house_rules and not all(map(is_nothing, named)):
        doubts.tell(
            Column.HOUSE_RULES,
            "a single sheet only names them, so they are not applied; "
            "a workbook or a force file holds them whole",
        )
