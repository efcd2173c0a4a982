"""Reading our own text or Markdown export, or any part of one, when it is pasted back."""

import re
from collections import defaultdict
from dataclasses import replace

from forcebuilder.formats.doubts import LEAVE_OUT, Doubt, Doubts
from forcebuilder.formats.reading import Hints
from forcebuilder.formats.rows.columns import Column
from forcebuilder.formats.rows.listing import ListedSquad, Listing, Row, Stated
from forcebuilder.formats.rows.quoting import QUOTED, split, unquoted
from forcebuilder.formats.rows.settings import with_setting
from forcebuilder.formats.sheets.table import FIRST_SQUAD
from forcebuilder.formats.text import writer
from forcebuilder.formats.text.appendix import Appendix
from forcebuilder.formats.text.markup import without_markdown
from forcebuilder.formats.text.ratings import drawn_and_rating
from rules.fma import Force
from rules.fma.force import check_size
from rules.refusal import Problems, Refusal
from rules.words import clean_name, clean_notes, quoted

MOST_LINES = 100_000

_POINTS = r"(?P<points>[-−]?[\d,]{1,15})"
_NAME = rf'(?P<name>{QUOTED}|[^"].{{0,200}}?)'
_TOTAL = re.compile(rf"Total: {_POINTS}(?: of (?P<limit>[\d,]{{1,15}}))? pts(?: \(.*\))?")
_SQUAD = re.compile(rf"{_NAME} \([\d,]{{1,5}} figures?, {_POINTS} pts\)")
_ENTRY = re.compile(
    rf"(?:(?P<count>\d{{1,9}})x )?{_NAME} \({_POINTS} pts(?: each)?\): (?P<rest>.*)"
)
_LABELLED = re.compile(r"(?P<label>Method|House rules|Mark|Note): ?(?P<words>.*)")
_DRESS = re.compile(r"(?:[-*•] +|## )(?P<item>.*)|== (?P<heading>.*) ==")
_SIGNATURE = re.compile(r"^[ >*]{0,9}Total:[ *]{1,4}-?\d.{0,99}\n[\s>*]{0,20}Method:", re.MULTILINE)
_FIGURE_LINE = re.compile(r" \(-?[\d,]{1,15} pts( each)?\): ")
_SECTIONS = (writer.EQUIPMENT, writer.HOUSE_RULES, writer.WARNINGS)


def is_text_export(text: str) -> bool:
    return bool(_SIGNATURE.search(text[:20_000].replace("\xa0", " ")))


def has_figure_lines(text: str) -> bool:
    """Whether it may be a part of an export, such as one squad."""
    return bool(_FIGURE_LINE.search(text[:20_000].replace("\xa0", " ")))


def read_text(text: str, hints: Hints, doubts: Doubts) -> Listing:
    lines = _lines(text)
    reader = _Reader(hints.name, doubts)
    total = next((i for i, (_, line) in enumerate(lines[:30]) if _TOTAL.fullmatch(line)), 0)
    for place, line in lines[: max(total - 1, 0)]:
        doubts.tell(place, f"{quoted(line)} comes before the list, so it is left out")
    problems = Problems()
    for index, (place, line) in enumerate(lines):
        with problems.at(place):
            if index == total - 1:
                reader.name(unquoted(line))
            elif index >= total:
                reader.take(place, line)
    problems.raise_any()
    return reader.finished()


def _lines(text: str) -> list[tuple[str, str]]:
    if text.count("\n") > MOST_LINES:
        raise Refusal(f"a list can have at most {MOST_LINES:,} lines")
    numbered = enumerate(text.replace("\xa0", " ").split("\n"), 1)
    lines = {f"Line {number}": line.strip() for number, line in numbered if line.strip()}
    if all(line.startswith(">") for line in lines.values()):
        lines = {place: line.lstrip(">").strip() for place, line in lines.items()}
    if any(line.startswith(("**Total:**", "- **")) for line in lines.values()) and not any(
        line.startswith(("Total: ", "== ")) for line in lines.values()
    ):
        lines = {place: without_markdown(line) for place, line in lines.items()}
    return [(place, line) for place, line in lines.items() if line]


class _Reader:
    def __init__(self, name: str, doubts: Doubts) -> None:
        self._listing = Listing("text list", Force(name=name))
        self._doubts = doubts
        self._appendix = Appendix()
        self._section = ""
        self._rules_name = ""

    def name(self, name: str) -> None:
        self._set("name", name)

    def take(self, place: str, dressed: str) -> None:
        dress = _DRESS.fullmatch(dressed)
        line = dress["item"] or dress["heading"] or "" if dress else dressed
        if line in _SECTIONS:
            self._section = line
        elif not self._understands(place, line):
            message = f"{quoted(line)} is not a line of a list; was a long line broken in two?"
            self._doubts.ask(place, Doubt("", line, message, (LEAVE_OUT,), LEAVE_OUT.answer))

    def finished(self) -> Listing:
        self._listing.force = self._appendix.added_to(self._listing.force, self._rules_name)
        return self._listing

    def _understands(self, place: str, line: str) -> bool:
        if self._section == writer.WARNINGS:
            return True
        if self._section == writer.HOUSE_RULES:
            return self._appendix.takes_rule(place, line)
        if match := _LABELLED.fullmatch(line):
            return self._takes_labelled(match["label"], match["words"])
        if match := _TOTAL.fullmatch(line):
            self._listing.totals.append(Stated(place, match["points"]))
            self._set("points_limit", match["limit"] or "")
        elif (match := _ENTRY.fullmatch(line)) and self._section:
            self._appendix.add_item(unquoted(match["name"]), match["points"], match["rest"])
        elif match:
            self._add_figure(place, match)
        elif match := _SQUAD.fullmatch(line):
            self._start_squad(clean_name(unquoted(match["name"])))
        return match is not None

    def _takes_labelled(self, label: str, words: str) -> bool:
        squads = self._listing.squads
        if label == "Method":
            self._set("method", words)
            self._listing.states_method = True
        elif label == "House rules":
            self._rules_name = words
        elif squads and squads[-1].rows:
            cells, column = (
                squads[-1].rows[-1].cells,
                Column.MARK if label == "Mark" else Column.NOTES,
            )
            cells[column] = _extended(cells[column], words)
        elif label == "Mark":
            return False
        elif squads:
            squads[-1].notes = _extended(squads[-1].notes, words)
        else:
            force = self._listing.force
            self._listing.force = replace(force, notes=_extended(force.notes, words))
        return True

    def _set(self, setting: str, text: str) -> None:
        self._listing.force = with_setting(self._listing.force, setting, text)

    def _start_squad(self, name: str) -> None:
        check_size(squads=len(self._listing.squads) + 1)
        self._listing.squads.append(ListedSquad(name))

    def _add_figure(self, place: str, entry: re.Match[str]) -> None:
        parts = split(";", entry["rest"])
        if len(parts) not in (3, 4):
            raise Refusal(
                "a figure needs a rating, any abilities, armour and weapons, with ; between"
            )
        drawn, rating = drawn_and_rating(parts[0])
        cells = {
            Column.NAME: unquoted(entry["name"]),
            Column.COUNT: entry["count"] or "1",
            Column.DRAWN: drawn,
            Column.RATING: rating,
            Column.ABILITIES: parts[1] if len(parts) == 4 else "",
            Column.ARMOUR: unquoted(parts[-2]),
            Column.WEAPONS: parts[-1],
            Column.POINTS: entry["points"],
        }
        if not self._listing.squads:
            self._start_squad(FIRST_SQUAD)
        self._listing.squads[-1].rows.append(Row(place, defaultdict(str, cells)))


def _extended(notes: str, line: str) -> str:
    """Cleaned and within the limit, but keeping a blank line that more may follow."""
    longer = f"{notes}\n{line}" if notes else line
    return clean_notes(longer) + "\n" * (len(longer) - len(longer.rstrip("\n")))
