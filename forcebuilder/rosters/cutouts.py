"""What is printed to be cut out: figure cards and chits."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from forcebuilder.rosters.entries import Arm, Chit, Entry, Working, chit_of
from forcebuilder.rosters.roster import Roster
from forcebuilder.rosters.wrapping import batches, wrap
from rules.fma import CostedForce

CARDS_A_PAGE = 9
CHITS_A_ROW = 9

# Millimetres, as cards.typ and paper.css set a card out.
_ROOM = 79
_WIDTH = 56
_LINE, _SMALL_LINE = 3.85, 3.2
_EM, _SMALL_EM = 3.15, 2.6


@dataclass
class Card:
    """Part `number` of the `parts` that an entry needs."""

    entry: Entry
    squad: str
    number: int = 1
    parts: int = 1
    arms: list[Arm] = field(default_factory=list)
    working: list[Working] = field(default_factory=list)
    notes: str = ""


@dataclass(frozen=True)
class NamedChit:
    chit: Chit
    name: str


@dataclass(frozen=True)
class ChitBlock:
    title: str
    rows: list[Sequence[NamedChit]]


def card_pages(roster: Roster) -> list[Sequence[Card]]:
    cards = [
        card
        for squad in roster.squads
        for entry in squad.entries
        for card in _Dealer(entry, squad.name, roster).cards()
    ]
    return batches(cards, CARDS_A_PAGE)


class _Dealer:
    """Fills a figure's card, and starts another whenever the next thing won't fit."""

    def __init__(self, entry: Entry, squad: str, roster: Roster) -> None:
        self.entry = entry
        self.dealt = [Card(replace(entry, arms=(), notes=(), working=()), squad)]
        foot = f"{roster.name} · {squad}\n{roster.method} · House rules: {roster.house_rules}"
        head = 3.8 + max(10, _lines(f"{entry.name} x{entry.count}", 32, 4.2) * 4.6)
        self.fresh = _ROOM - head - _lines(foot, _WIDTH - 13, 2) * 2.6
        facts = "\n".join(filter(None, (entry.mark, entry.abilities, entry.armour)))
        self.room = self.fresh - _lines(facts, _WIDTH - 10, _EM) * _LINE - 5

    def cards(self) -> list[Card]:
        for arm in self.entry.arms:
            self._with_room(_arm_height(arm)).arms.append(arm)
        for line in (line for batch in self.entry.working for line in batch):
            lines = _lines(f"{line.label}: {line.working}", _WIDTH - 10, _SMALL_EM)
            self._with_room(lines * _SMALL_LINE + 0.4).working.append(line)
        for text in wrap("".join(self.entry.notes), _WIDTH / _SMALL_EM):
            self._with_room(_SMALL_LINE).notes += text
        for card in self.dealt:
            card.parts, card.notes = len(self.dealt), card.notes.strip()
        return self.dealt

    def _with_room(self, height: float) -> Card:
        last = self.dealt[-1]
        if height > self.room:
            self.dealt.append(Card(last.entry, last.squad, number=last.number + 1))
            self.room = self.fresh
        self.room -= height
        return self.dealt[-1]


def _lines(text: str, width: float, em: float) -> int:
    return len(wrap(text, width / em))


def _arm_height(arm: Arm) -> float:
    boxes = " WWWW" if arm.tally else "".join(" " + "W" * (run + 1) for run in arm.boxes)
    text = _lines(arm.text + boxes, _WIDTH, _EM) * _LINE
    traits = _lines(arm.profile.traits, _WIDTH, _SMALL_EM) * _SMALL_LINE
    return text + traits + 11.6


def chit_blocks(costed: CostedForce) -> list[ChitBlock]:
    """A chit for each figure, squad by squad. A chit is its rating, so no option hides that."""
    blocks = []
    for squad in costed.fielded_squads:
        chits = [NamedChit(chit_of(one.rating), _short(one.figure.name)) for one in squad.fielded]
        if chits:
            blocks.append(ChitBlock(squad.squad.name, batches(chits, CHITS_A_ROW)))
    return blocks


def _short(name: str) -> str:
    """Two lines of a chit. The end of a name, such as its number, is what tells figures apart."""
    if len(wrap(name, 8)) <= 2:
        return name
    start, end = wrap(name, 7)[0], wrap(name[::-1], 7)[0][::-1]
    return f"{start.strip()}… {end.strip()}"
