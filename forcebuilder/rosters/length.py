"""The limit on a printout's length, checked before the costly typesetting."""

from forcebuilder.rosters.fma.entries import PrintedFigure
from forcebuilder.rosters.fma.roster import Roster
from rules import limits
from rules.refusal import TooLarge

_LINES_A_PAGE, _LETTERS_A_LINE = 70, 110


def check_pages(pages: float) -> None:
    _check(pages, limits.PAGES, "pages")


def check_cards(cards: int) -> None:
    _check(cards, limits.CARDS, "cards")


def _check(count: float, most: int, things: str) -> None:
    if count > most:
        raise TooLarge(
            f"This printout would pass the limit of {most:,} {things}. "
            "Hide the notes or the working, group identical figures, or put some squads in reserve."
        )


def roster_pages(roster: Roster) -> float:
    """Roughly how many pages the roster fills."""
    lines = _note_lines(roster.notes) + len(roster.warnings) + 2 * len(roster.weapons)
    for squad in roster.squads:
        lines += _note_lines(squad.notes) + sum(map(_entry_lines, squad.entries))
    return lines / _LINES_A_PAGE


def _entry_lines(entry: PrintedFigure) -> int:
    return 1 + max(1, len(entry.arms)) + _note_lines(entry.notes) + sum(map(len, entry.working))


def _note_lines(rows: tuple[str, ...]) -> int:
    return sum(1 + row.count("\n") + len(row) // _LETTERS_A_LINE for row in rows)
