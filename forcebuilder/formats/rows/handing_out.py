"""Handing out a line's kit among its figures, where they may not all have the same."""

from dataclasses import replace

from forcebuilder.formats.doubts import NO, YES, Choice, Doubts, either
from forcebuilder.formats.rows.columns import Column
from forcebuilder.formats.rows.kit import Kit, is_main_weapon
from forcebuilder.formats.rows.listing import ListLine
from rules import limits
from rules.fma import Carried, Figure
from rules.words import quoted


def armed(
    figure: Figure, count: int | None, kit: Kit, entry: ListLine, place: str, doubts: Doubts
) -> list[Figure]:
    """`count` copies. A weapon's count is for each, unless the line or its points say otherwise."""
    copies = count or 1
    counted = [carried for carried, is_written in kit.weapons if is_written]
    mains = [carried.count for carried in counted if is_main_weapon(carried.weapon)]
    if count is None and (implied := max(sum(mains), kit.suits)) > 1:
        # "Trooper with Assault Rifle x3" is three troopers.
        sharers = min(implied, limits.FIGURES)
        is_shared, is_quiet = not entry.is_row or kit.suits > 1, False
        labels = (f"{sharers} figures", "One figure with all of it")
    elif copies > 1 and counted:
        sharers, is_shared = copies, copies in (kit.suits, sum(mains))
        is_open = is_shared or sum(mains) > 1 or any(c.count == copies for c in counted)
        is_quiet = kit.suits == copies or not is_open
        labels = (f"Shared among the {copies}", "That many for each figure")
    else:
        return [figure] * copies
    listed = " + ".join(map(str, counted)) or f"{sharers}x {figure.armour.name}"
    message = f"{quoted(listed)} was read as {labels[not is_shared].lower()}"
    choices = (Choice(YES, labels[0]), Choice(NO, labels[1]))
    assumed = YES if is_shared else NO
    doubt = either(Column.WEAPONS, f"{listed} for {copies}", message, choices, assumed=assumed)
    doubt.is_quiet = is_quiet
    if doubts.ask(place, doubt) != YES:
        return [figure] * copies
    return [replace(figure, weapons=tuple(hand)) for hand in _dealt(kit, sharers)]


def _dealt(kit: Kit, copies: int) -> list[list[Carried]]:
    """Counted weapons go round the figures in turn, and the others go to all."""
    hands: list[list[Carried]] = [[] for _ in range(copies)]
    turn = 0
    for entry, is_written in kit.weapons:
        holders = min(entry.count, copies) if is_written else copies
        for index in range(holders):
            count, reloads = (
                (n + holders - 1 - index) // holders if is_written else n
                for n in (entry.count, entry.reloads)
            )
            hands[(turn + index) % copies].append(Carried(entry.weapon, count, reloads))
        turn += holders
    return hands


def trained(figures: list[Figure], kit: Kit, place: str, doubts: Doubts) -> list[Figure]:
    """The figures, with "1x Medic" among five given to only one."""
    turn = 0
    for ability, holders in kit.abilities.items():
        if 0 < holders < len(figures):
            doubts.tell(place, f"{ability.label} was given to {holders} of them")
            for index, figure in enumerate(figures):
                if (index - turn) % len(figures) >= holders:
                    kept = tuple(each for each in figure.abilities if each is not ability)
                    figures[index] = replace(figure, abilities=kept)
            turn += holders
    return figures
