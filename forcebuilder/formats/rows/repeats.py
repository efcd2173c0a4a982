"""Lines that point at others, such as "same as Squad A" and "as above, plus a DRL"."""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from forcebuilder.formats.doubts import Doubts
from forcebuilder.formats.rows.columns import Column
from forcebuilder.formats.rows.kit import is_main_weapon
from forcebuilder.formats.rows.listing import ListLine, Role
from forcebuilder.formats.rows.names import name_and_count, singular
from forcebuilder.formats.rows.phrases import ARMS, GEAR, KNOWN, Is, Phrase, has
from rules import limits
from rules.fma.catalogue import WEAPONS
from rules.refusal import Refusal
from rules.words import fold, quoted

_REPEAT = re.compile(
    r"(?i)(?:^|(?P<name>.{1,80}?)(?: -|,| is| are)? )(?:the |exactly )*"
    r"(?:same|identical|ditto|(?=as )|copy(?= of ))(?: again| kit| gear| loadout)?"
    r"(?: ?(?:as|to|of) (?:per |for |the )?(?:above|before|previous|(?P<other>.{1,80})))?$"
)
# Each repeat looks back through the list and copies lines, so there is a limit on both.
_MOST_LINES_BACK = 300
_MOST_LINES = 12 * limits.FIGURES


def with_repeats(entries: Sequence[ListLine], doubts: Doubts) -> list[ListLine]:
    """The lines, with a copy of whatever squad or kit each one points at."""
    done: list[ListLine] = []
    tried = 0
    # The latest figure of each name that has its kit on its own line.
    described: dict[str, ListLine] = {}
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        if entry.is_person and not (entry.role or entry.is_row):
            _recall(entry, following, described, doubts)
        found = None if entry.role or entry.is_exact else _repeat_in(entry)
        tried += bool(found)
        copies = _resolve(entry, *found, done[-_MOST_LINES_BACK:], doubts) if found else []
        done += [entry, *copies]
        if tried > limits.FIGURES or (copies and len(done) > _MOST_LINES):
            raise Refusal(f"a force can have at most {limits.FIGURES:,} figures")
    return done


def _recall(
    entry: ListLine, following: ListLine | None, described: dict[str, ListLine], doubts: Doubts
) -> None:
    """Give "2 Troopers" alone the kit that the last Troopers had, unless their own follows."""
    name = singular(name_and_count(entry, Doubts({}))[0].lower())
    is_whole = not following or following.role or following.is_person or following.is_group
    has_more = not is_whole or (following and following.depth > entry.depth)
    if _is_armed(entry):
        described[name] = entry
    elif name in described and not (entry.kit or has_more or entry.is_emphasised):
        doubts.tell(entry.place, f"it was given the kit at {described[name].place}")
        entry.kit = list(described[name].kit)


def _repeat_in(entry: ListLine) -> tuple[str, str, Phrase | None] | None:
    """The line's own name, the name that it points at or blank, and the phrase that says so."""
    for phrase in entry.kit:
        match = _REPEAT.match(phrase.run[:200]) if phrase.kind is Is.WORDS else None
        if match and not match["name"]:
            return entry.name, match["other"] or "", phrase
    if entry.is_row and entry.kit:
        return None
    if not (entry.kit or entry.is_row) and re.search(r' ["”〃]$', entry.source):
        return entry.name, "", None
    match = _REPEAT.match(entry.name[:200])
    return (match["name"] or "", match["other"] or "", None) if match else None


def _resolve(
    entry: ListLine,
    name: str,
    other: str,
    phrase: Phrase | None,
    above: list[ListLine],
    doubts: Doubts,
) -> list[ListLine]:
    """Give a figure the kit that it points at, or return the lines of a squad to follow it."""
    own = [each for each in entry.kit if each is not phrase]
    label = entry.cells[Column.SQUAD]
    # With no name of its own, the line speaks for the one above, if that has only a name.
    is_below = not (name or label) and above and above[-1].name and not _is_armed(above[-1])
    subject = above[-1] if is_below else replace(entry, name=name or label)
    earlier = above[:-1] if is_below else above
    is_squad = subject.is_group or bool(label and not name)
    start = _pointed_at(earlier, other, is_squad=is_squad)
    if start is None:
        return []
    source = earlier[start]
    is_squad |= not (_is_armed(source) or source.is_person) or not _is_called(source.name, other)
    lines = _squad_at(earlier, start) if is_squad else _figure_at(earlier, start)
    # "Same" alone on a line may be a friend's reply.
    is_clear = not has(own, KNOWN) if is_squad else subject.name or entry.count
    if not (is_clear and any(map(_is_armed, lines))):
        return []
    entry.name, entry.name_as_kit, entry.kit = name, [], own
    entry.points = [*entry.points, *((*phrase.prices, *phrase.numbers) if phrase else ())]
    if not is_squad:
        doubts.tell(entry.place, f"it was given the kit of {quoted(source.name)}")
        under = phrase.column if phrase and phrase.column is not Column.KIT else None
        entry.kit = [p for p in _inherited(lines, entry) if under in (None, p.column)] + own
        return []
    doubts.tell(entry.place, f"the squad is a copy of the one at {source.place}")
    heading = subject if is_below else entry
    heading.role, heading.name = Role.SQUAD, subject.name
    heading.kit = heading.kit + [p for p in source.kit if p.kind in KNOWN and source not in lines]
    if is_below:
        heading.points = heading.points + entry.points
        entry.role, entry.remark = Role.SETTING, "it repeats a squad"
    return [_copied(line) for line in lines]


def _is_armed(line: ListLine) -> bool:
    return any(phrase.kind in GEAR for phrase in line.kit) and not line.is_group


def _is_called(name: str, other: str) -> bool:
    """Whether `other` is among its words: Alpha or Squad A for "Squad A (Alpha)"."""
    return _words(other[: limits.NAME]) <= _words(name[: limits.NAME])


@lru_cache(maxsize=1024)
def _words(name: str) -> frozenset[str]:
    return frozenset(fold(name).split())


def _pointed_at(lines: list[ListLine], other: str, *, is_squad: bool) -> int | None:
    """The index of the last line with that name or, with none, of the last squad or figure."""
    for index in reversed(range(len(lines))):
        line, label = lines[index], lines[index].cells[Column.SQUAD]
        if label and (other or is_squad) and _is_called(label, other):
            return next(i for i, each in enumerate(lines) if each.cells[Column.SQUAD] == label)
        is_named = line.name and line.role in (None, Role.SQUAD) and _is_called(line.name, other)
        if is_named and (other or is_squad == _is_heading(line)):
            return index
    return None


def _is_heading(line: ListLine) -> bool:
    stands_out = line.is_emphasised or line.follows_gap or not line.depth
    is_bare = bool(line.name) and not (line.is_person or has(line.kit, KNOWN))
    return line.is_group or (is_bare and stands_out and not has(line.name_as_kit, KNOWN))


def _squad_at(lines: list[ListLine], start: int) -> list[ListLine]:
    label = lines[start].cells[Column.SQUAD]

    def belongs(line: ListLine) -> bool:
        is_other = line.cells[Column.SQUAD] not in ("", label)
        is_total = line.role is Role.TOTAL and not line.depth
        return not (is_other or is_total or _is_heading(line))

    body = takewhile(belongs, lines[start + (not _is_armed(lines[start])) :])
    return [line for line in body if line.role in (None, Role.KIT, Role.SHARED_KIT)]


def _figure_at(lines: list[ListLine], start: int) -> list[ListLine]:
    return [lines[start], *takewhile(lambda line: not (line.name or line.role), lines[start + 1 :])]


def _inherited(lines: list[ListLine], heir: ListLine) -> list[Phrase]:
    """Another figure's equipment and rating, but not its abilities: a squad has one leader."""
    kinds = (
        {*KNOWN} - {Is.ABILITY} - ({Is.ARMOUR, Is.RATING} & {phrase.kind for phrase in heir.kit})
    )
    kit = [phrase for line in lines for phrase in line.kit]
    if heir.has_swap and any(map(_is_main, heir.kit)):
        kit = [phrase for phrase in kit if not _is_main(phrase)]
    return [p for p in kit if p.kind in kinds or p.is_strange_gear][: limits.WEAPON_ENTRIES]


def _is_main(phrase: Phrase) -> bool:
    return phrase.kind in ARMS and phrase.item in WEAPONS and is_main_weapon(WEAPONS[phrase.item])


def _copied(line: ListLine) -> ListLine:
    cells = copy(line.cells)
    cells[Column.SQUAD] = ""
    return replace(line, cells=cells, below=[], follows_gap=False)
