"""Record cards. A design has one, or several if one would be too tall for a page."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from forcebuilder.rosters.dirtside.records import Arm, Stat, record_of
from forcebuilder.rosters.options import Options
from forcebuilder.rosters.pieces import Working, shown_livery, whole_note
from forcebuilder.rosters.wrapping import Note, NotePiece, Type, joined, wrap, wrap_lines
from forcebuilder.web.filters import points
from rules.dirtside.army_costing import CostedArmy, CostedDesign
from rules.dirtside.capacity import capacity
from rules.dirtside.description import designs_shown
from rules.dirtside.terms import Range
from rules.dirtside.vehicle import Vehicle
from rules.dirtside.whole_shot import Damage
from rules.numbers import decimals

# Millimetres, as dirtside.typ and record-card.css set a card out.
_WIDTH, _NAME_WIDTH, _LABEL_WIDTH = 84, 60, 15
_HEAD_AND_FOOT, _STATS, _ARM_TITLES, _BANDS = 17, 13, 4, 10
# Enough for any usual design with its working, and well within a page.
_TALLEST = 150
_KINDS = ("vehicle", "stand", "points")
_BAND_NAMES = tuple(band.label for band in Range)
_NAME, _BODY, _SMALL = Type(4.2, 4.6), Type(3.0, 3.8), Type(2.6, 3.2)


@dataclass
class RecordCard:
    """Part `number` of the `parts` that a design needs. `height` is an estimate, in millimetres."""

    name: str
    kind: str
    points: str
    # How many are fielded, or 0.
    count: int
    foot: str
    # What the last figure of each range band is.
    damage: str
    height: float
    number: int = 1
    parts: int = 1
    stats: tuple[Stat, ...] = ()
    arms: list[Arm] = field(default_factory=list)
    # The headings of the range bands.
    bands: tuple[str, ...] = ()
    facts: list[tuple[str, str]] = field(default_factory=list)
    working: list[Working] = field(default_factory=list)
    notes: Note = ()
    badge: str = ""


def army_cards(costed: CostedArmy, options: Options) -> list[RecordCard]:
    livery = shown_livery(costed.army.livery, options)
    whose = " · ".join(filter(None, (livery.player, costed.army.name)))
    # A row is as tall as its taller card, so cards of one kind stand together to save paper.
    designs = sorted(designs_shown(costed), key=lambda each: _KINDS.index(each.design.kind))
    return [
        replace(card, badge=livery.badge)
        for design in designs
        for card in record_cards(
            design, options, army=whose, count=costed.fielded_counts[design.design.name]
        )
    ]


def record_cards(
    costed: CostedDesign, options: Options, *, army: str = "", count: int = 0
) -> list[RecordCard]:
    """What the options hide is left out here, so no layout can show it."""
    design = costed.design
    record = record_of(design.build, options.damage)
    foot = f"{army or 'Dirtside II'} · {options.damage.label}"
    empty = RecordCard(
        name=design.name,
        kind=record.kind,
        points="" if options.hide_points else points(costed.total),
        count=count,
        foot=foot,
        bands=_BAND_NAMES if any(len(arm.bands) > 1 for arm in record.arms) else ("Range",),
        damage="chits that count" if options.damage is Damage.CHITS else "impact dice",
        height=_HEAD_AND_FOOT
        + _NAME.height(design.name, _NAME_WIDTH)
        + _SMALL.height(foot, _WIDTH),
    )
    cards: list[RecordCard] = []

    def with_room(height: float) -> RecordCard:
        if not cards or cards[-1].height + height > _TALLEST:
            cards.append(replace(empty, number=len(cards) + 1, arms=[], facts=[], working=[]))
        cards[-1].height += height
        return cards[-1]

    with_room(_STATS + _ARM_TITLES if record.stats else 0).stats = record.stats
    for arm in record.arms:
        with_room(_BANDS + _SMALL.height(arm.remarks, _WIDTH)).arms.append(arm)
    warnings = (("Warning", warning) for warning in costed.bill.warnings)
    for label, text in (*record.facts, *warnings):
        lines = wrap(text, (_WIDTH - _LABEL_WIDTH) / _BODY.em)
        # Twenty extras with long names are too much for one card.
        for start in range(0, len(lines), 12):
            piece = lines[start : start + 12]
            with_room(len(piece) * _BODY.line + 1).facts.append((label, "".join(piece).strip()))
    for line in _working(costed) if options.working and not options.hide_points else ():
        height = _SMALL.height(f"{line.label}: {line.working}", _WIDTH - 14)
        with_room(height + 0.4).working.append(line)
    notes: dict[int, list[NotePiece]] = defaultdict(list)
    for words in wrap_lines(whole_note(design.notes, options), _WIDTH / _SMALL.em):
        notes[with_room(_SMALL.line).number].append(words)
    return [replace(card, parts=len(cards), notes=joined(notes[card.number])) for card in cards]


def _working(costed: CostedDesign) -> list[Working]:
    lines = [Working(line.label, line.working, decimals(line.points)) for line in costed.bill.lines]
    build, spaces = costed.design.build, ""
    if isinstance(build, Vehicle):
        room = capacity(build)
        spaces = f"{room.used} of {room.available} spaces used"
    return [*lines, Working("Total", spaces, points(costed.total))]
