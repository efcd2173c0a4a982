"""Naming each line: a figure, a squad's heading, kit of the figure above, or none of them."""

import re
from collections import Counter
from dataclasses import replace

from forcebuilder.formats.doubts import Choice, Doubt, Doubts
from forcebuilder.formats.rows import wording
from forcebuilder.formats.rows.columns import Column
from forcebuilder.formats.rows.figures import name_and_count
from forcebuilder.formats.rows.listing import Entry, Role
from forcebuilder.formats.rows.phrases import GEAR, KNOWN, Is, Phrase, Scanner
from forcebuilder.formats.rows.values import points_in
from rules.digests import digest
from rules.fma.ratings import CHIT_POINTS
from rules.words import quoted

ROLES = (
    Choice(Role.FIGURE, "A figure"),
    Choice(Role.SQUAD, "A squad's heading"),
    Choice(Role.KIT, "Kit of the figure above"),
    Choice(Role.LEFT_OUT, "Leave it out"),
)


def name_entries(entries: list[Entry], scanner: Scanner, doubts: Doubts) -> None:
    """Give every entry its role, and each figure the lines of kit that are below it."""
    _apply_changes(entries, scanner, doubts)
    _gather_kit(entries, doubts)
    named = [e for e in entries if e.role in (None, Role.FIGURE, Role.SQUAD, Role.HEADINGS)]
    has_kit = any(_has(entry.all_kit, KNOWN) for entry in named)
    opening = next((e for e in named if e.role is not Role.HEADINGS), None)
    # Going upwards, since a heading is known by the figures that follow it.
    following: Entry | None = None
    for entry in reversed(named):
        if entry.role is None:
            entry.role = _role(
                entry,
                following,
                doubts,
                has_kit=has_kit,
                has_headings=bool(
                    opening
                    and (
                        opening.role is Role.SQUAD
                        or not (_has(opening.all_kit, GEAR) or _is_person(opening))
                    )
                ),
            )
        following = entry if entry.role in (Role.FIGURE, Role.SQUAD) else following


def _apply_changes(entries: list[Entry], scanner: Scanner, doubts: Doubts) -> None:
    seen: Counter[str] = Counter()
    for entry in entries:
        seen[entry.source] += 1
        entry.key = digest((entry.source, seen[entry.source]))
        role, name, count, kit = (
            doubts.answers.get(f"{entry.key}-{part}") for part in ("role", "name", "count", "kit")
        )
        if name is not None:
            entry.name, entry.name_as_kit, entry.is_exact = name, [], True
        if count is not None:
            entry.count, entry.counts_heads = count, False
        if kit is not None:
            entry.kit = list(scanner.scan(kit, Column.KIT))
        if role in dict(ROLES):
            entry.role, entry.remark = Role(role), "you left it out" * (role == Role.LEFT_OUT)
            if role == Role.KIT and entry.name and not entry.name_as_kit:
                entry.name_as_kit = list(scanner.scan(entry.name, Column.KIT))


def _has(phrases: list[Phrase], kinds: tuple[Is, ...]) -> bool:
    """Whether any is of these kinds, or looks like equipment that we don't know."""
    return any(
        phrase.kind in kinds
        or (
            phrase.kind is Is.WORDS
            and Is.WEAPON in kinds
            and (
                phrase.column in (Column.WEAPONS, Column.ARMOUR, Column.KIT)
                or bool(wording.GEAR.search(phrase.text) and not wording.CHAT.search(phrase.text))
            )
        )
        for phrase in phrases
    )


def _is_group(entry: Entry) -> bool:
    return entry.role is Role.SQUAD or (
        entry.role is None and bool(wording.GROUP.search(entry.name))
    )


def _is_person(entry: Entry) -> bool:
    return bool(wording.PERSON.search(entry.name)) and not _is_group(entry)


def _is_chat(entry: Entry) -> bool:
    if entry.is_row and (entry.kit or entry.count):
        return False
    is_about = wording.ABOUT.search(entry.name) and not _has(entry.kit, GEAR)
    is_bare = not (
        _has(entry.kit, KNOWN)
        or entry.points
        or entry.is_emphasised
        or _is_group(entry)
        or _is_person(entry)
    )
    return bool(
        is_about
        or wording.CHAT.search(entry.name)
        or (
            is_bare
            and not entry.is_row
            and (wording.CHAT.search(entry.source) or len(entry.source.split()) > 8)
        )
    )


def _gather_kit(entries: list[Entry], doubts: Doubts) -> None:
    owner: Entry | None = None
    in_reference = False
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        is_named = bool(entry.name) and not _could_be_kit(entry)
        if entry.role is None:
            in_reference = (
                in_reference and not (is_named and (_has(entry.kit, KNOWN) or _is_group(entry)))
            ) or bool(not _has(entry.kit, KNOWN) and wording.REFERENCE.search(entry.name))
            if in_reference:
                entry.role, entry.remark = (
                    Role.LEFT_OUT,
                    "it is for reference, and nobody carries it",
                )
            elif _is_chat(entry) and not (entry.name_as_kit == [] and entry.is_exact):
                entry.role = _remark_or_figure(entry, doubts)
            elif not entry.name:
                entry.role = _nameless(entry, owner, doubts)
            elif owner and _is_kit_of(owner, entry, following):
                entry.role = Role.KIT
        if entry.role is Role.KIT and owner:
            _attach(entry, owner)
        elif entry.role is Role.KIT:
            entry.role, entry.remark = Role.LEFT_OUT, "there is no figure above it"
        elif entry.role in (None, Role.FIGURE, Role.SQUAD) or (
            entry.role is Role.LEFT_OUT and f"{entry.key}-role" in doubts.answers and is_named
        ):
            owner = entry
        elif entry.role is Role.HEADINGS:
            owner = owner if owner and not _has(owner.all_kit, KNOWN) else None


def _attach(entry: Entry, owner: Entry) -> None:
    if entry.name_as_kit:
        entry.kit, entry.name = entry.name_as_kit + entry.kit, ""
        entry.points = [
            n for n in entry.points if n not in (*entry.kit[0].prices, *entry.kit[0].numbers)
        ]
    if entry.count and entry.kit:
        entry.kit = [replace(phrase, count=phrase.count or entry.count) for phrase in entry.kit]
    elif entry.count:
        owner.count = owner.count or entry.count
    owner.below.append(entry)


def _could_be_kit(entry: Entry) -> bool:
    words = entry.name_as_kit
    return bool(words) and (
        words[0].kind is not Is.WORDS
        or (_has(words, GEAR) and not _is_person(entry) and not _is_group(entry))
    )


def _ask(entry: Entry, cause: str, assumed: Role | None, other: Role, doubts: Doubts) -> Role:
    shown = quoted(entry.name if entry.name and assumed is not Role.LEFT_OUT else entry.source)
    outcomes = {
        Role.FIGURE: "a figure",
        Role.SQUAD: "a squad's heading",
        Role.KIT: "more kit for the figure above",
    }
    outcome = (
        f"so it is {'taken for ' + outcomes[assumed] if assumed in outcomes else 'left out'}"
        if assumed
        else "so what is it?"
    )
    choices = tuple(
        choice for choice in ROLES if choice.answer != Role.KIT or Role.KIT in (assumed, other)
    )
    guesses = (other,) if assumed else (other, Role.LEFT_OUT)
    doubt = Doubt(
        "",
        entry.source[:200],
        f"{shown} {cause}, {outcome}",
        choices,
        assumed=assumed,
        guesses=guesses,
        reshapes=True,
    )
    return Role(doubts.ask(entry.place, doubt) or Role.LEFT_OUT)


def _remark_or_figure(entry: Entry, doubts: Doubts) -> Role:
    if not _has(entry.kit, GEAR):
        entry.remark = "it is no part of the list"
        return Role.LEFT_OUT
    is_name = (
        len(entry.name.split()) < 4 and entry.name.istitle() and not entry.source.endswith("?")
    )
    assumed, other = (Role.FIGURE, Role.LEFT_OUT) if is_name else (Role.LEFT_OUT, Role.FIGURE)
    return _ask(entry, "names kit, but reads like a remark", assumed, other, doubts)


def _nameless(entry: Entry, owner: Entry | None, doubts: Doubts) -> Role:
    """Kit with no name is more for the figure above, if there is one that can take it."""
    if not _has(entry.kit, KNOWN):
        if entry.count and owner and not entry.is_row:
            return Role.KIT
        entry.remark = "" if entry.points else "it has no name or equipment"
        return Role.TOTAL if entry.points else Role.LEFT_OUT
    if (
        owner is None
        or not owner.name
        or (_is_group(owner) and not owner.count and _has(entry.kit, (Is.WEAPON, Is.SHORT)))
    ):
        return _ask(entry, "has kit but no name", Role.FIGURE, Role.LEFT_OUT, doubts)
    held = owner.all_kit
    is_second = any(
        _has(entry.kit, (kind,)) and _has(held, (kind,)) for kind in (Is.ARMOUR, Is.RATING)
    )
    if is_second and not any(
        p.column is Column.DRAWN for p in entry.kit + held if not entry.is_row
    ):
        return _ask(
            entry, "has no name, but armour or a rating of its own", Role.FIGURE, Role.KIT, doubts
        )
    if entry.follows_gap and _has(held, GEAR) and entry.depth <= owner.depth:
        return _ask(entry, "is kit that stands apart from any figure", None, Role.KIT, doubts)
    if (
        entry.depth <= owner.depth
        and _has(owner.kit, (Is.WEAPON,))
        and (
            entry.count not in ("", "1")
            or any(
                p.count and p.kind is Is.WEAPON and p.value.bands and not p.value.single_use
                for p in entry.kit
            )
        )
    ):
        return _ask(entry, "has a count but no name", Role.KIT, Role.FIGURE, doubts)
    return Role.KIT


def _is_kit_of(owner: Entry, entry: Entry, following: Entry | None) -> bool:
    """For a line whose first words may be a name or kit, such as Medic or Laser Rifle."""
    if not entry.name_as_kit or _is_group(owner) or _is_group(entry):
        return False
    is_deeper, held = entry.depth > owner.depth, owner.all_kit
    kit_follows = bool(
        following and following.role is None and not following.name and following.kit
    )
    if following and following.depth > entry.depth and (kit_follows or _could_be_kit(following)):
        return False
    if not _could_be_kit(entry):
        # An unknown word among a figure's kit is asked about, rather than made a figure.
        is_among_kit = _has(held, KNOWN) or (kit_follows and _is_person(owner))
        return is_deeper and is_among_kit and not _is_person(entry) and not _has(entry.kit, GEAR)
    if entry.name_as_kit[0].kind is Is.WORDS:
        return not (_has(entry.kit, (Is.ARMOUR,)) and _has(held, (Is.ARMOUR,)))
    if entry.follows_gap and not is_deeper:
        return False
    if _has(entry.kit, GEAR):
        figure_follows = (
            following
            and following.name
            and following.depth == entry.depth
            and _has(following.kit, GEAR)
        )
        return (
            not _has(held, (Is.WEAPON, Is.SHORT))
            and (_is_person(owner) or not figure_follows)
            and (is_deeper or not owner.kit)
        )
    if is_deeper:
        return True
    return bool(owner.below) and not kit_follows if _has(held, GEAR) else kit_follows


def _role(
    entry: Entry, following: Entry | None, doubts: Doubts, *, has_kit: bool, has_headings: bool
) -> Role:
    kit, prices = entry.all_kit, points_in(entry.points)
    leads = following is not None and following.role is Role.FIGURE
    encloses = following is not None and following.depth > entry.depth
    is_group = _is_group(entry)
    if _has(kit, (Is.WEAPON, Is.SHORT, Is.ABILITY)):
        return Role.SQUAD if is_group and leads and encloses else Role.FIGURE
    if _has(kit, KNOWN):
        stands_out = (
            following
            and not _has(following.all_kit, tuple(p.kind for p in kit if p.kind in KNOWN))
            and _has(following.all_kit, GEAR)
            and has_headings
            and not _has(kit, GEAR)
        )
        if leads and not is_group and not _is_person(entry) and stands_out and not encloses:
            return _ask(entry, "has a rating but no kit", Role.SQUAD, Role.FIGURE, doubts)
        return (
            Role.SQUAD
            if leads and (is_group or (encloses and not _is_person(entry)))
            else Role.FIGURE
        )
    count = name_and_count(entry, Doubts({}))[1]
    bare = {CHIT_POINTS, 2 * CHIT_POINTS}
    fits = bool(set(prices) & (bare | {each * n for each in bare for n in points_in([count])}))
    is_dear = any(prices) and not fits
    if is_group and (leads or not (entry.count or fits)) and not (fits and entry.count):
        return Role.SQUAD
    if fits or (entry.is_row and not has_kit):
        return Role.FIGURE
    is_person = _is_person(entry) and not (leads and (encloses or entry.is_emphasised))
    is_person &= not (leads and is_dear and not count)
    if not is_person and following and (encloses or entry.is_emphasised or (is_dear and leads)):
        return Role.SQUAD
    if (
        is_person
        and re.search(r"(?i)s$", entry.name)
        and not count
        and not re.search(r"\d", entry.name)
        and leads
        and has_headings
    ):
        is_person = False
    cause = "has nothing but a name"
    if is_person or (count and not leads):
        return _ask(entry, cause, Role.FIGURE, Role.SQUAD if leads else Role.LEFT_OUT, doubts)
    if following and not leads:
        return (
            Role.SQUAD
            if not entry.is_row or has_headings
            else _ask(entry, cause, Role.FIGURE, Role.LEFT_OUT, doubts)
        )
    if leads and following and following.cells[Column.SQUAD] and not entry.is_row:
        return Role.SQUAD
    if leads and (has_headings or entry.follows_gap) and not (entry.count == "1" and entry.is_row):
        return _ask(entry, cause, Role.SQUAD, Role.FIGURE, doubts)
    if is_dear and not leads:
        return Role.TOTAL
    if (
        leads
        or (entry.is_row and not entry.follows_gap)
        or (entry.depth and not entry.follows_gap and has_kit)
    ):
        return _ask(entry, cause, Role.FIGURE, Role.SQUAD if leads else Role.LEFT_OUT, doubts)
    return _ask(entry, cause, Role.LEFT_OUT, Role.FIGURE, doubts)
