"""Finding a sheet's rows of headings, and what each column holds."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from forcebuilder.formats.doubts import LEAVE_OUT, Choice, Doubt, Doubts
from forcebuilder.formats.rows import wording
from forcebuilder.formats.rows.columns import KIT, Column, find_column
from forcebuilder.formats.rows.phrases import GEAR, KNOWN, Is, Scanner
from forcebuilder.formats.rows.values import is_nothing, points_in
from forcebuilder.formats.sheets.grid import Line, Merged, column_letters
from rules.words import closest, quoted

SEARCHED_ROWS = 30

_CHOICES = (LEAVE_OUT, *(Choice(column, column) for column in Column))
_SINGLE = (
    Column.SQUAD,
    Column.NAME,
    Column.COUNT,
    Column.DRAWN,
    Column.MARK,
    Column.RESERVE,
    Column.METHOD,
    Column.MOTIVATION,
    Column.BATTLES,
    Column.WOUNDS,
)
_TICK = re.compile(r"(?i)\d{1,3}(?:\.0)?|[x×] ?\d\d?|\d\d?x|[xyn\W]{1,2}|yes|no|true|false")
_NUMBERING = re.compile(r"(?i)#+|n[or°º]?\.?|num(?:ber)?\.?|x|strength")
_NOT_A_COUNT = re.compile(
    r"(?i)\b(?:wounds?|move|speed|range|id|ref|base|page|turn|level|hp|kills?|xp|age|painted"
    r"|owned|built|die|dice|order|slot)\b"
)


def known_headings(cells: Iterable[str]) -> int:
    cells = list(cells)
    if any(cell[:1].isdecimal() and cell.replace(".", "").isdecimal() for cell in cells):
        return 0
    return len({find_column(cell.strip()) for cell in cells} - {None})


def is_beside(cell: str) -> bool:
    """Whether it is only the rest of a merged cell to its left."""
    return isinstance(cell, Merged) and cell.is_beside


def before_gap(cells: list[str]) -> list[str]:
    """A row of headings without a box of figures, such as Limit and 500, that stands beside it."""
    gap = next(
        (i for i, cell in enumerate(cells) if i > 2 and not cell and cells[i - 1]), len(cells)
    )
    return cells[:gap] if points_in(cells[gap:]) else cells


def is_sideways(lines: Sequence[Line]) -> bool:
    firsts = [find_column(line.cell(0)) for line in lines]
    down = [column for column in firsts if column]
    across = max((known_headings(line.cells) for line in lines[:SEARCHED_ROWS]), default=0)
    return (
        across < 2
        and len(set(down) & set(KIT)) > 0
        and len(down) > max(1, len(lines) // 2)
        and down.count(Column.NAME) < 2
    )


def find_headings(lines: Sequence[Line], scanner: Scanner) -> list[int]:
    """The index of each row of headings. A sheet may have a block for each squad."""

    def is_kit(cell: str) -> bool:
        return not find_column(cell) and any(
            p.kind in KNOWN for p in scanner.scan(cell, Column.KIT)
        )

    def heads(index: int, least: int) -> bool:
        cells, below = before_gap(lines[index].cells), lines[index + 1 : index + 6]
        if known_headings(cells) < least or any(re.fullmatch(r"[\d.]+", cell) for cell in cells):
            return False
        # A weapon's name heads a column only if ticks or numbers are under it.
        under = [
            line.cell(i)
            for i, cell in enumerate(cells)
            if cell and is_kit(cell)
            for line in below[:2]
        ]
        is_ticked = any(under) and all(_TICK.fullmatch(cell) for cell in under if cell)
        return is_ticked or (
            not any(is_kit(cell) for cell in cells if cell)
            and (least > 0 or bool(known_headings(cells)))
        )

    def heads_in_other_words(index: int) -> bool:
        line, below = lines[index], lines[index + 1 : index + 9]
        is_plain = not any(
            is_kit(c) or wording.CHAT.search(c) or re.search(r"\d\d|^\d", c) for c in line.filled
        )
        aligned = [row for row in below if len(row.cells) == len(line.cells)]
        return (
            len(line.filled) > 2
            and is_plain
            and 2 * len(aligned) > len(below)
            and any(is_kit(c) for row in aligned for c in row.filled)
        )

    found = [index for index in range(len(lines)) if heads(index, 2)]
    if not found and [find_column(line.cell(0)) for line in lines].count(
        Column.NAME
    ) < 2 + 99 * all(len(line.filled) < 2 for line in lines):
        for index, line in enumerate(lines[:SEARCHED_ROWS]):
            is_alone = len(line.filled) == 1
            if (
                heads(index, 1)
                and (
                    Column.NAME in map(find_column, line.cells)
                    or (
                        not is_alone
                        and len(lines[index + 1 : index + 2])
                        and len(lines[index + 1].cells) == len(line.cells)
                    )
                )
            ) or heads_in_other_words(index):
                found = [i for i, other in enumerate(lines) if other.cells == line.cells]
                break
    lower = [
        i + 1
        for i in found
        if i + 1 < len(lines)
        and all(isinstance(c, Merged) or find_column(c) or is_kit(c) for c in lines[i + 1].filled)
        and heads(i + 1, 0)
    ]
    return sorted({*found, *lower})


def read_headings(
    headings: list[str], body: Sequence[Line], place: str, scanner: Scanner, doubts: Doubts
) -> list[Column | None]:
    """What each column holds. Every one is put as a question, so that the player can change it."""
    rows = [line for line in body if len(line.filled) > 1] or body
    under = [
        [cell for line in rows if not is_nothing(cell := line.cell(i)) and not is_beside(cell)]
        for i in range(len(headings))
    ]
    hinted = list(map(find_column, headings))
    columns = [_by_content(*each, scanner) for each in zip(headings, hinted, under, strict=True)]
    _find_names(columns, under)
    unsure: dict[int, Column | None] = {}
    for index, (heading, cells) in enumerate(zip(headings, under, strict=True)):
        column, before = columns[index], columns[index - 1] if index else None
        numbers = points_in(cells)
        follows_weapon = before in (Column.WEAPONS, Column.KIT)
        if column is Column.COUNT and follows_weapon:
            if columns.count(Column.COUNT) + columns.count(Column.ITEM_COUNT) > 1:
                columns[index] = Column.ITEM_COUNT
            elif len(cells) < len(rows):
                unsure[index] = Column.ITEM_COUNT
        elif (
            column is Column.POINTS
            and before in KIT
            and hinted.count(column) > 1
            and "total" not in heading.lower()
            and (
                index < len(hinted) - 1
                or sum(a in KIT and b is column for a, b in pairwise(hinted)) > 1
            )
        ) or (column in _SINGLE and column in columns[:index]):
            columns[index] = None
        elif column is None and cells and len(numbers) * 4 >= len(cells) * 3:
            columns[index], other = _of_numbers(heading, numbers, index, columns)
            unsure |= {} if columns[index] is other else {index: other}
    for index, heading in enumerate(headings):
        if not any(line.cell(index) for line in body):
            continue
        column = columns[index]
        cause = f"{quoted(heading)} is not a known heading" if heading else "it has no heading"
        message = (
            f"{quoted(heading)} was read as {column}" if column else f"{cause}, so it is left out"
        )
        if column is None and hinted[index]:
            message = f"{quoted(heading)} is a second {hinted[index]} column, so it is left out"
        guesses = (unsure[index] or "",) if index in unsure else ()
        is_quiet = (
            not guesses or (column is Column.COUNT and bool(_NUMBERING.fullmatch(heading)))
        ) and (column is not None or hinted[index] is Column.POINTS or not under[index])
        doubt = Doubt(
            f"column {column_letters(index)}",
            heading,
            message,
            _CHOICES,
            assumed=column or "",
            guesses=guesses,
            reshapes=True,
            is_quiet=is_quiet,
        )
        answer = doubts.ask(place, doubt)
        columns[index] = Column(answer) if answer else None
    return columns


def _by_content(
    heading: str, hinted: Column | None, cells: list[str], scanner: Scanner
) -> Column | None:
    sample = list(dict.fromkeys(cells))[:40]
    is_numbers = bool(sample) and all(map(_TICK.fullmatch, sample))
    if (
        hinted is Column.COUNT
        and sample
        and not any(re.search(r"\d", cell) or len(cell) < 6 for cell in sample)
    ):
        return None
    if is_numbers and hinted in (Column.ARMOUR, Column.WEAPONS, Column.KIT, Column.ROLE, None):
        phrases = scanner.scan(heading, Column.KIT)
        is_item = any(p.kind in (*GEAR, Is.ABILITY) for p in phrases) or (
            not hinted
            and wording.GEAR.search(heading)
            and not re.search("(?i)die|dice|range|value|save", heading)
        )
        if is_item or not hinted:
            return Column.ITEM if is_item else None
    if hinted and not (
        hinted is Column.MOTIVATION and not is_numbers and heading.lower() != "motivation"
    ):
        return hinted
    scans = [scanner.scan(cell, Column.KIT) for cell in sample]
    kinds = Counter(
        kind for phrases in scans for kind in {p.kind for p in phrases if p.kind in KNOWN} or [None]
    )
    if 2 * kinds[None] <= len(sample) > 0 or any(kinds[kind] for kind in (Is.WEAPON, Is.ARMOUR)):
        if kinds.keys() <= {Is.RATING, Is.QUALITY, None}:
            return Column.DRAWN if re.search("(?i)chit|dr[ae]w", heading) else Column.RATING
        return (
            Column.KIT
            if any(kinds[kind] for kind in KNOWN if kind is not Is.ABILITY)
            else Column.ROLE
        )
    if sample and all(wording.GEAR.search(cell) for cell in sample):
        return Column.KIT
    spelt = closest(heading, list(Column)[:17]) if len(heading) > 3 else None
    is_near = (
        spelt
        and len(set(heading.lower()) ^ set(spelt.lower())) < 2
        and heading[0].upper() == spelt[0]
    )
    return Column(spelt) if spelt and is_near else Column.ROLE if kinds[Is.ABILITY] else None


def _find_names(columns: list[Column | None], under: list[list[str]]) -> None:
    """With no Name column, the likeliest one of other words has them. One before it has squads."""
    rows = max(map(len, under), default=0)

    def share(pattern: re.Pattern[str], index: int) -> float:
        return sum(bool(pattern.search(cell)) for cell in under[index]) / len(under[index])

    def likeness(index: int) -> tuple[bool, bool, int]:
        cells = under[index]
        # Squad may head the names, but not if a column of other words comes next.
        is_squads = (
            columns[index : index + 2] == [Column.SQUAD, None]
            and index + 1 in wordy
            and len(under[index + 1]) >= len(cells)
            and share(wording.PERSON, index + 1) >= share(wording.PERSON, index)
        )
        is_people = share(wording.PERSON, index) > 0 and columns[index] is not Column.ROLE
        variety = len(set(cells)) + index * (Column.SQUAD in columns[:index])
        return 2 * len(cells) > rows and not is_squads, is_people, variety

    wordy = [
        index
        for index, cells in enumerate(under)
        if cells
        and (
            columns[index] in (None, Column.SQUAD, Column.ROLE)
            or (
                not any(under[:index])
                and columns[index] is Column.KIT
                and share(wording.PERSON, index)
            )
        )
        and not all(re.fullmatch(r"(?i)[\d\W]+|[xyn]|yes|no|true|false", cell) for cell in cells)
    ]
    if wordy and Column.NAME not in columns:
        columns[max(wordy, key=likeness)] = Column.NAME
    for index in wordy:
        is_before = (
            Column.NAME in columns[index:] and 2 * len(set(under[index])) <= rows and not index
        )
        if (
            columns[index] is None
            and Column.SQUAD not in columns
            and (is_before or share(wording.GROUP, index) > 0.5)
        ):
            columns[index] = Column.SQUAD


def _of_numbers(
    heading: str, numbers: list[int], index: int, columns: list[Column | None]
) -> tuple[Column | None, Column | None]:
    """What a column of numbers most likely is, and what else the list's points might make it."""
    is_rated = index and columns[index - 1] in (Column.QUALITY, Column.RATING)
    if (
        Column.MOTIVATION not in columns
        and set(numbers) <= {1, 2, 3}
        and not _NUMBERING.fullmatch(heading)
        and is_rated
    ):
        return Column.MOTIVATION, None
    if sorted(numbers)[len(numbers) // 2] > 30:
        column = None if Column.POINTS in columns or _NOT_A_COUNT.search(heading) else Column.POINTS
        return column, column
    if Column.COUNT in columns or _NOT_A_COUNT.search(heading):
        return None, None
    is_serial = (
        len(numbers) > 1
        and all(b in (a + 1, 1) for a, b in pairwise(numbers))
        and numbers[:2] == [1, 2]
        and (len(numbers) > 2 or not index)
    )
    is_beside_name = Column.NAME in columns[max(index - 1, 0) : index + 2]
    if is_serial or not (_NUMBERING.fullmatch(heading) or (is_beside_name and min(numbers) == 1)):
        return None, Column.COUNT
    return Column.COUNT, None
