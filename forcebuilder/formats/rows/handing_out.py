"""Handing out a line's kit among its figures, where they may not all have the same."""

import re
from dataclasses import replace

from forcebuilder.formats.doubts import NO, YES, Choice, Doubts, either
from forcebuilder.formats.rows import wording
from forcebuilder.formats.rows.columns import Column
from forcebuilder.formats.rows.kit import Kit, is_main_weapon
from forcebuilder.formats.rows.listing import ListLine
from forcebuilder.formats.rows.values import number_in
from rules import limits
from rules.fma import Carried, Figure
from rules.words import counted, quoted


def armed(
    figure: Figure, count: int | None, kit: Kit, entry: ListLine, place: str, doubts: Doubts
) -> list[Figure]:
    """`count` copies. A weapon's count is for each, unless the line or its points say otherwise."""
    copies = count or 1
    written = [carried for carried, is_written in kit.weapons if is_written]
    mains = [carried.count for carried in written if is_main_weapon(carried.weapon)]
    if count is None and (implied := max(sum(mains), kit.suits)) > 1:
        # "Trooper with Assault Rifle x3" is three troopers.
        sharers = min(implied, limits.FIGURES)
        is_shared, is_quiet = not entry.is_row or kit.suits > 1, False
        labels = (f"{sharers} figures", "One figure with all of it")
    elif copies > 1 and written:
        sharers, is_shared = copies, copies in (kit.suits, sum(mains))
        is_open = is_shared or sum(mains) > 1 or any(c.count == copies for c in written)
        is_quiet = kit.suits == copies or not is_open
        labels = (f"Shared among the {copies}", "That many for each figure")
    else:
        return [figure] * copies
    listed = " + ".join(map(str, written)) or f"{sharers}x {figure.armour.name}"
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


def how_many(line: ListLine) -> int:
    """The number in "two of them have...". It is 0 for the rest."""
    some = wording.SOME.fullmatch(line.name)
    if some and some["count"]:
        return number_in(some["count"])
    return 0 if some and some["rest"] else 1


def varied(
    figures: list[Figure], line: ListLine, kit: Kit, turn: int, doubts: Doubts
) -> tuple[list[Figure], int]:
    """The figures after "one with a SAW", and the next `turn`: the first that is yet to vary."""
    count = how_many(line) or len(figures) - turn
    own, brought = figures[-1].weapons, tuple(carried for carried, _ in kit.weapons)
    kept = tuple(carried for carried in own if not is_main_weapon(carried.weapon))
    is_swap = kept != own and any(is_main_weapon(carried.weapon) for carried in brought)
    fits = turn + count <= len(figures)
    choices = [Choice("swap", f"A swap for {count} of them")] * (fits and is_swap)
    choices += [Choice("add", f"Extra kit for {count} of them")] * fits
    choices.append(Choice("more", counted(count, "more figure")))
    said = quoted(f"{line.name} with {', '.join(map(str, line.kit))}")
    # "3 troopers with rifles, 1 with a SAW" may be three figures or four.
    if not (fits and is_swap) or re.search("(?i) |rest|other", line.name) or line.has_swap:
        assumed = "add" if fits and "also" in line.name.lower() else choices[0].answer
        message = f"{said} was read as {dict(choices)[assumed].lower()}"
    else:
        assumed = None
        message = f"does {said} mean some of the {len(figures)} above, or more figures?"
    answer = doubts.ask(line.place, either("Kit", said, message, choices, assumed=assumed))
    if answer == "more":
        turn, figures = len(figures), figures + [replace(figures[-1], abilities=())] * count
    for index in range(turn, turn + count) if answer else ():
        figure = figures[index]
        weapons = {"swap": kept, "add": figure.weapons, "more": ()}[answer or "add"] + brought
        figures[index] = replace(
            figure,
            abilities=tuple(dict.fromkeys((*figure.abilities, *kit.abilities))),
            armour=kit.armour or figure.armour,
            weapons=weapons[: limits.WEAPON_ENTRIES],
        )
    return figures, turn + count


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
