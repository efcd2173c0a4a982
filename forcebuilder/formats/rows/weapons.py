"""A Weapons cell, such as `Assault Rifle + 2x Hand Grenade`, read and written."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from forcebuilder.formats.doubts import LEAVE_OUT, Doubt, Doubts
from forcebuilder.formats.rows.columns import Column
from forcebuilder.formats.rows.mentions import Mention, Mentions
from forcebuilder.formats.rows.names import asked_for
from forcebuilder.formats.rows.quoting import in_quotes
from forcebuilder.formats.rows.values import likely_counts, parse_count
from rules import limits
from rules.fma import Carried, Weapon
from rules.fma.catalogue import is_custom
from rules.fma.lookup import Shelf
from rules.words import counted, quoted

_WEAPON_COUNT = partial(parse_count, most=limits.COUNT)
_RELOAD_COUNT = partial(parse_count, least=0, most=limits.RELOADS)


class WeaponCells:
    def __init__(self, shelf: Shelf[Weapon]) -> None:
        self._shelf = shelf
        self._mentions = Mentions(shelf)

    def read(self, cell: str, place: str, doubts: Doubts) -> tuple[Carried, ...]:
        carried: list[Carried] = []
        # Reloads go with their weapon, so they need no answer of their own when it is left out.
        left_out = False
        for mention in doubts.read(place, Column.WEAPONS, cell, self._mentions.within) or ():
            count = _count(mention, place, doubts)
            if not mention.is_reloads:
                weapon = mention.weapon or self._asked_for(mention.name, place, doubts)
                carried += [Carried(weapon, count)] if weapon and count else []
                left_out = not (weapon and count)
            elif count and not left_out:
                _add_reloads(carried, count, place, doubts)
        return tuple(carried)

    def _asked_for(self, name: str, place: str, doubts: Doubts) -> Weapon | None:
        return asked_for(self._shelf, name, place, Column.WEAPONS, doubts)

    def write(self, weapons: Sequence[Carried]) -> str:
        """Plainly, with quotes only where the cell could be misread without them."""
        for needs_quotes in (_may_mislead, is_custom):
            cell = _written(weapons, needs_quotes)
            if self.read(cell, "", Doubts({})) == tuple(weapons):
                return cell
        return _written(weapons, lambda weapon: True)


def _count(mention: Mention, place: str, doubts: Doubts) -> int | None:
    if mention.count:
        subject = "Reloads" if mention.is_reloads else "Weapons, count"
        parse = _RELOAD_COUNT if mention.is_reloads else _WEAPON_COUNT
        return doubts.read(place, subject, mention.count, parse, likely_counts)
    if mention.is_plural:
        doubts.tell(place, f"{quoted(mention.name)} doesn't say how many, so it was read as one")
    return 1


def _add_reloads(carried: list[Carried], count: int, place: str, doubts: Doubts) -> None:
    """They are for the last weapon before them that can take any."""
    launchers = [index for index, entry in enumerate(carried) if entry.weapon.reloadable]
    if not launchers:
        cause = f"{carried[-1].weapon.name} can't be reloaded" if carried else "no weapon has them"
        doubts.ask(place, Doubt("Reloads", cause, cause, (LEAVE_OUT,), likely=LEAVE_OUT.answer))
        return
    entry = carried[launchers[-1]]
    if entry is not carried[-1]:
        doubts.tell(place, f"the reloads were taken to be for the {entry.weapon.name}")
    total = doubts.read(place, "Reloads", str(entry.reloads + count), _RELOAD_COUNT)
    carried[launchers[-1]] = replace(entry, reloads=total or 0)


def _may_mislead(weapon: Weapon) -> bool:
    """Knife (2) reads as two knives to a player who lacks it, and text exports split at ;."""
    return bool(re.search(r'[;"]|\d\)?$', weapon.name))


def _written(weapons: Sequence[Carried], needs_quotes: Callable[[Weapon], bool]) -> str:
    parts = []
    for entry in weapons:
        name = in_quotes(entry.weapon.name) if needs_quotes(entry.weapon) else entry.weapon.name
        parts.append(name if entry.count == 1 else f"{entry.count}x {name}")
        parts += [counted(entry.reloads, "reload")] if entry.reloads else []
    return " + ".join(parts)
