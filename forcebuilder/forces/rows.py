"""Between a force and its rows, which are plain values with no database behind them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from forcebuilder.formats.equipment import item_data, read_armour, read_weapon
from forcebuilder.formats.house_rules import house_rules_data, read_house_rules
from forcebuilder.web.keys import new_key
from rules.fma import Ability, Armour, Carried, Figure, Force, HouseRules, Method, Squad, Weapon
from rules.fma.catalogue import ARMOUR, WEAPONS
from rules.fma.ratings import RATINGS

# Positions leave room between them, so that moving one row rewrites no other.
GAP = 2**20

_RATINGS = {str(rating): rating for rating in RATINGS}


class ForceRow(NamedTuple):
    name: str
    method: str
    points_limit: int | None
    notes: str
    weapons: list[dict[str, Any]]
    armour: list[dict[str, Any]]
    house_rules: dict[str, Any]


class SquadRow(NamedTuple):
    key: str
    position: int
    name: str
    notes: str
    reserve: bool


class FigureRow(NamedTuple):
    key: str
    position: int
    squad_id: str
    name: str
    mark: str
    notes: str
    reserve: bool
    drawn: str
    rating: str
    wanted: str
    abilities: str
    armour: str
    # JSON, left as text so that the row can be hashed.
    weapons: str


@dataclass(frozen=True)
class Rows:
    force: ForceRow
    squads: dict[str, SquadRow]
    figures: dict[str, FigureRow]


class _Copies:
    """A force's own equipment and house rules, read once for as long as they stay the same."""

    def __init__(self, written: str) -> None:
        weapons, armour, rules = json.loads(written)
        self.weapons: tuple[Weapon, ...] = tuple(_sourced(read_weapon, data) for data in weapons)
        self.armour: tuple[Armour, ...] = tuple(_sourced(read_armour, data) for data in armour)
        self.house_rules: HouseRules | None = _sourced(read_house_rules, rules) if rules else None
        self.weapon_named = WEAPONS | {weapon.name: weapon for weapon in self.weapons}
        self.armour_named = ARMOUR | {armour.name: armour for armour in self.armour}


_copies = lru_cache(maxsize=64)(_Copies)


def _sourced(read: Any, data: dict[str, Any]) -> Any:
    source = data.pop("source")
    return read(data, source=source)


def force_from(rows: Rows) -> Force:
    head = rows.force
    copies = _copies(json.dumps([head.weapons, head.armour, head.house_rules]))
    figures: dict[str, list[Figure]] = {key: [] for key in rows.squads}
    for row in sorted(rows.figures.values(), key=_position):
        figures[row.squad_id].append(_figure(row, copies))
    return Force(
        name=head.name,
        method=Method(head.method),
        points_limit=head.points_limit,
        notes=head.notes,
        weapons=copies.weapons,
        armour=copies.armour,
        house_rules=copies.house_rules,
        squads=tuple(
            Squad(
                key=key, name=name, notes=notes, reserve=bool(reserve), figures=tuple(figures[key])
            )
            for key, _, name, notes, reserve in sorted(rows.squads.values(), key=_position)
        ),
    )


def _position(row: SquadRow | FigureRow) -> int:
    return row.position


# From one edit to the next, all but a row or two are the same.
@lru_cache(maxsize=2048)
def _figure(row: FigureRow, copies: _Copies) -> Figure:
    return Figure(
        key=row.key,
        name=row.name,
        mark=row.mark,
        notes=row.notes,
        reserve=bool(row.reserve),
        drawn=_RATINGS.get(row.drawn),
        rating=_RATINGS.get(row.rating),
        wanted=_RATINGS.get(row.wanted),
        abilities=tuple(map(Ability, row.abilities.split())),
        armour=copies.armour_named[row.armour],
        weapons=tuple(
            Carried(copies.weapon_named[name], count, reloads)
            for name, count, reloads in json.loads(row.weapons)
        ),
    )


def rows_from(force: Force, *, was: tuple[Force, Rows] | None = None) -> Rows:
    """A force's rows. Given what it `was`, squads and figures keep their keys and places."""
    before, old = was or (None, None)
    old_squads = {squad.key: squad for squad in before.squads} if before else {}
    squad_rows, figure_rows = (old.squads, old.figures) if old else ({}, {})
    rows = Rows(_force_row(force), {}, {})
    places = _places([squad.key for squad in force.squads], squad_rows)
    for squad, place in zip(force.squads, places, strict=True):
        key = _key(squad.key, squad_rows, rows.squads)
        rows.squads[key] = SquadRow(key, place, squad.name, squad.notes, squad.reserve)
        if squad is old_squads.get(key):
            rows.figures.update((figure.key, figure_rows[figure.key]) for figure in squad.figures)
        else:
            _add_figures(rows, key, squad.figures, old_squads.get(key), figure_rows)
    return rows


def _add_figures(
    rows: Rows,
    squad: str,
    figures: Sequence[Figure],
    was: Squad | None,
    old_rows: Mapping[str, FigureRow],
) -> None:
    old = {figure.key: figure for figure in was.figures} if was else {}
    places = _places([figure.key for figure in figures], {key: old_rows[key] for key in old})
    for figure, place in zip(figures, places, strict=True):
        key = _key(figure.key, old_rows, rows.figures)
        is_same = figure is old.get(key) and place == old_rows[key].position
        rows.figures[key] = old_rows[key] if is_same else _figure_row(figure, key, squad, place)


def _key(key: str, known: Mapping[str, object], used: Mapping[str, object]) -> str:
    """A key from another force is never kept, so a copy shares nothing with its original."""
    return key if key in known and key not in used else new_key()


def _places(keys: Sequence[str], old: Mapping[str, SquadRow | FigureRow]) -> list[int]:
    wishes = [old[key].position if key in old else 0 for key in keys]
    places, last = [], 0
    for index, place in enumerate(wishes):
        if place <= last:
            following = next((wish for wish in wishes[index + 1 :] if wish > last), None)
            place = last + GAP if following is None else max(last + 1, (last + following) // 2)
        places.append(last := place)
    return places


def _force_row(force: Force) -> ForceRow:
    rules = force.house_rules
    return ForceRow(
        force.name,
        force.method.value,
        force.points_limit,
        force.notes,
        [item_data(weapon) | {"source": weapon.source} for weapon in force.weapons],
        [item_data(armour) | {"source": armour.source} for armour in force.armour],
        house_rules_data(rules) | {"source": rules.source} if rules else {},
    )


def _figure_row(figure: Figure, key: str, squad: str, place: int) -> FigureRow:
    carried = [[entry.weapon.name, entry.count, entry.reloads] for entry in figure.weapons]
    return FigureRow(
        key=key,
        position=place,
        squad_id=squad,
        name=figure.name,
        mark=figure.mark,
        notes=figure.notes,
        reserve=figure.reserve,
        drawn=str(figure.drawn or ""),
        rating=str(figure.rating or ""),
        wanted=str(figure.wanted or ""),
        abilities=" ".join(figure.abilities),
        armour=figure.armour.name,
        weapons=json.dumps(carried, ensure_ascii=False),
    )
