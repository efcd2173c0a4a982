"""Poker-size cards: one a figure, and more for what doesn't fit."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from forcebuilder.rosters.fma.entries import Arm, PrintedFigure
from forcebuilder.rosters.fma.roster import Roster
from forcebuilder.rosters.length import check_pages
from forcebuilder.rosters.pieces import Working
from forcebuilder.rosters.wrapping import (
    Note,
    NotePiece,
    Type,
    batches,
    joined,
    shortened,
    wrap_lines,
)

CARDS_A_PAGE = 9

# Millimetres, as cards.typ and paper.css set a card out.
_WIDTH, _HEIGHT = 56.5, 81.9
_NAME_WIDTH, _FOOT_WIDTH, _THUMBNAIL, _BADGE = 32, 39, 11, 7
# With less room than this under a figure's weapons, its photo goes beside its name.
_LEAST_PHOTO = 17
_NAME, _BODY, _SMALL, _FOOT = Type(4.2, 4.6), Type(3.15, 3.9), Type(2.6, 3.2), Type(2.1, 2.6)


@dataclass
class Card:
    """Part `number` of the `parts` that an entry needs. `room` is what is left, in millimetres."""

    entry: PrintedFigure
    foot: str
    room: float
    number: int = 1
    parts: int = 1
    facts: list[tuple[str, str]] = field(default_factory=list)
    arms: list[Arm] = field(default_factory=list)
    working: list[Working] = field(default_factory=list)
    notes: Note = ()
    badge: str = ""
    # The entry's photo, in one of these two places, on its first card.
    photo: str = ""
    thumbnail: str = ""


def card_pages(roster: Roster) -> list[Sequence[Card]]:
    cards, badge = [], roster.livery.badge
    for squad in roster.squads:
        names = " · ".join(filter(None, (roster.livery.player, roster.name, squad.name)))
        foot = f"{shortened(names, _foot_width(badge) / _FOOT.em)}\n{roster.terms}"
        for entry in squad.entries:
            cards += _with_photo(entry, foot, badge)
            check_pages(len(cards) / CARDS_A_PAGE)
    return batches(cards, CARDS_A_PAGE)


def _foot_width(badge: str) -> float:
    return _FOOT_WIDTH - (_BADGE if badge else 0)


def _with_photo(entry: PrintedFigure, foot: str, badge: str) -> list[Card]:
    cards = _cards_for(entry, foot, badge)
    if entry.photo and cards[0].room < _LEAST_PHOTO:
        return _cards_for(entry, foot, badge, thumbnail=entry.photo)
    cards[0].photo = entry.photo
    return cards


def _cards_for(entry: PrintedFigure, foot: str, badge: str, thumbnail: str = "") -> list[Card]:
    cards = [_empty_card(entry, foot, badge, number=1, thumbnail=thumbnail)]

    def with_room(height: float) -> Card:
        if height > cards[-1].room:
            cards.append(_empty_card(entry, foot, badge, number=len(cards) + 1))
        cards[-1].room -= height
        return cards[-1]

    facts = {"Mark": entry.mark, "Role": entry.abilities, "Armour": entry.armour}
    for name, value in (*facts.items(), ("Record", entry.record)):
        if value:
            with_room(_BODY.height(value, _WIDTH - 10)).facts.append((name, value))
    for arm in entry.arms:
        with_room(_arm_height(arm)).arms.append(arm)
    for line in (line for batch in entry.working for line in batch):
        height = _SMALL.height(f"{line.label}: {line.working}", _WIDTH - 12)
        with_room(height + 0.4).working.append(line)
    notes: dict[int, list[NotePiece]] = defaultdict(list)
    for piece in wrap_lines(chain.from_iterable(entry.notes), _WIDTH / _SMALL.em):
        notes[with_room(_SMALL.line).number].append(piece)
    return [replace(card, parts=len(cards), notes=joined(notes[card.number])) for card in cards]


def _empty_card(
    entry: PrintedFigure, foot: str, badge: str, *, number: int, thumbnail: str = ""
) -> Card:
    is_first = number == 1
    name = entry.name if is_first else shortened(entry.name, _NAME_WIDTH / _NAME.em)
    title = f"{name} x{entry.count}" if entry.count > 1 else name
    head = max(10, _NAME.height(title, _NAME_WIDTH - (_THUMBNAIL if thumbnail else 0))) + 2.8
    base = max(_FOOT.height(foot, _foot_width(badge)), _BADGE - 1 if badge else 0) + (
        6.4 if is_first else 2.4
    )
    bare = replace(entry, name=name, arms=(), notes=(), working=())
    return Card(bare, foot, _HEIGHT - head - base, number, badge=badge, thumbnail=thumbnail)


def _arm_height(arm: Arm) -> float:
    # A box is about as wide as a W.
    boxes = " WWWWWW" if arm.tally else "".join(" " + "W" * (run + 1) for run in arm.boxes)
    return _BODY.height(arm.text + boxes, _WIDTH) + _SMALL.height(arm.profile.traits, _WIDTH) + 11.5
