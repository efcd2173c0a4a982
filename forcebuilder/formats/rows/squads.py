"""Gathering named entries into squads."""

import re

from forcebuilder.formats.doubts import Choice, Doubt, Doubts
from forcebuilder.formats.rows import wording
from forcebuilder.formats.rows.columns import Column
from forcebuilder.formats.rows.listing import Entry, ListedSquad, Listing, Role
from forcebuilder.formats.rows.names import name_and_count
from forcebuilder.formats.rows.phrases import Is
from forcebuilder.formats.rows.values import likely_counts, parse_count, parse_tick
from rules import limits
from rules.fma.force import check_size
from rules.refusal import Problems
from rules.words import clean_line, clean_notes, quoted


def gather_squads(listing: Listing, doubts: Doubts) -> list[ListedSquad]:
    """A heading starts a squad. Rows that name the same squad join it, wherever they are."""
    _pick_headings(listing)
    squads, by_label = list(listing.squads.values()), dict(listing.squads)
    current: ListedSquad | None = None
    block, is_broken = "", False
    for entry in listing.entries:
        label = entry.cells[Column.SQUAD]
        if entry.role is Role.HEADINGS and entry.follows_gap and current and current.entries:
            current = None
        if entry.role is Role.HEADINGS:
            block = label
        elif entry.role in (Role.SQUAD, Role.FIGURE):
            known = by_label.get(label.casefold()) if label else current
            is_repeat = (
                label
                and known is current
                and is_broken
                and not entry.is_exact
                and not listing.squads
            )
            if (
                not known
                or is_repeat
                or (entry.role is Role.SQUAD and not (label and listing.squads))
            ):
                heading = (
                    entry
                    if entry.role is Role.SQUAD
                    else Entry(
                        entry.place,
                        label,
                        Role.SQUAD,
                        label,
                        is_exact=entry.is_exact or not label,
                        is_row=True,
                    )
                )
                heading.name = heading.name or block or f"Squad {len(squads) + 1}"
                known = by_label[(label or heading.name).casefold()] = _started(heading, doubts)
                squads.append(known)
                check_size(squads=len(squads) - len(listing.squads))
            current = known
            current.entries += [entry] if entry.role is Role.FIGURE else []
            is_broken = entry.role is Role.FIGURE and not label
        entry.squad = current
    return _after_renaming(squads, listing, doubts) if listing.squads else squads


def _pick_headings(listing: Listing) -> None:
    """Of headings with no figure between them, one is the squad's and the first may be a title."""
    run: list[Entry] = []
    is_first = True
    tables = sum(entry.role is Role.HEADINGS for entry in listing.entries)
    later = sum(entry.role is Role.SQUAD for entry in listing.entries)
    is_above_table = False
    for entry in [*listing.entries, None]:
        is_sure = entry and (entry.cells[Column.SQUAD] or entry.is_exact or entry.is_set)
        if entry and entry.role is Role.SQUAD and not is_sure:
            run.append(entry)
            is_above_table = False
        elif entry and entry.role is Role.HEADINGS:
            is_above_table = is_first
        elif not entry or entry.role in (Role.FIGURE, Role.SQUAD):
            best = max(
                reversed(run),
                key=lambda e: (
                    bool(wording.GROUP.search(e.name))
                    and (e is not run[0] or not is_first or not run[-1].points),
                    bool(e.points) and (e is not run[0] or not is_first),
                ),
                default=None,
            )
            is_only_title = (
                best
                and is_above_table
                and (tables == 1 or later == len(run))
                and later == len(run)
                and not wording.GROUP.search(best.name)
            )
            if not entry or entry.role is Role.SQUAD or entry.cells[Column.SQUAD] or is_only_title:
                best = None
            for heading in run:
                if (
                    heading is run[0]
                    and is_first
                    and not listing.title
                    and (
                        heading is not best
                        or (later == 1 and not wording.GROUP.search(heading.name))
                    )
                ):
                    listing.title = heading.name
                    heading.role = heading.role if heading is best else Role.TITLE
                elif heading is not best:
                    heading.role, heading.remark = Role.LEFT_OUT, "it heads no figures of its own"
                    if best and heading.kit:
                        best.kit = best.kit + heading.kit
            run, is_first = [], False
        if entry and entry.role is Role.TITLE and not listing.title:
            listing.title = entry.name


def _started(heading: Entry, doubts: Doubts) -> ListedSquad:
    typed, count = name_and_count(heading, doubts)
    heading.counts_heads |= bool(re.search(r"\(\d+\)$", heading.name)) and not heading.count
    heading.cells[Column.COUNT] = (
        "copies" if count and (not heading.count or not heading.is_row) else ""
    )
    heading.count = count
    name = doubts.read(
        heading.place, Column.SQUAD, typed, clean_line, lambda text: [text[: limits.NAME]]
    )
    squad, problems = ListedSquad(name or "Squad", heading=heading), Problems()
    notes = [e.cells[Column.NOTES] for e in (heading, *heading.below)]
    notes += [phrase.run for phrase in heading.all_kit if phrase.kind is Is.WORDS]
    with problems.at(heading.place):
        squad.notes = clean_notes("\n".join(filter(None, notes)))
        squad.reserve = parse_tick(heading.cells[Column.RESERVE])
    problems.raise_any()
    if (
        not heading.is_exact
        and not squad.reserve
        and wording.RESERVE.fullmatch(typed)
        and not heading.is_row
    ):
        choices = (Choice("yes", "In reserve, and not counted"), Choice("no", "Counted"))
        message = f"the figures under {quoted(typed)} are kept in reserve, and not counted"
        doubt = Doubt(
            Column.SQUAD, typed, message, choices, assumed="yes", guesses=("no",), reshapes=True
        )
        squad.reserve = doubts.ask(heading.place, doubt) == "yes"
    return squad


def count_copies(squad: ListedSquad, heads: int, doubts: Doubts) -> int:
    """The number on a squad's heading is its head count, or how many such squads there are."""
    heading = squad.heading
    if not heading or not heading.count:
        return 1
    count = doubts.read(
        heading.place,
        Column.COUNT,
        heading.count,
        lambda text: parse_count(text, least=0),
        likely_counts,
    )
    if count is None or count == 1:
        return 1
    if heading.counts_heads or not count:
        if count != heads:
            outcome = f"but {heads} are listed" if count else "so the squad is left out"
            doubts.tell(heading.place, f"{quoted(squad.name)} has a count of {count}, {outcome}")
        return min(count, 1)
    is_times = bool(heading.cells[Column.COUNT]) or heading.is_exact
    assumed = "copies" if is_times or count < min(heads, 5) else "heads" if count == heads else None
    choices = (Choice("copies", f"{count} such squads"), Choice("heads", "One squad"))
    message = (
        f"the {count} on {quoted(squad.name)} could be its head count, or how many such squads "
        "there are"
    )
    message += f"; it was read as {dict(choices)[assumed].lower()}" if assumed else ""
    is_quiet = heading.is_exact or is_times != (count == heads)
    doubt = Doubt(
        Column.SQUAD,
        f"{squad.name} × {count}",
        message,
        choices,
        assumed=assumed,
        guesses=("heads", "copies"),
        reshapes=True,
        is_quiet=is_quiet,
    )
    return count if doubts.ask(heading.place, doubt) == "copies" else 1


def _after_renaming(
    squads: list[ListedSquad], listing: Listing, doubts: Doubts
) -> list[ListedSquad]:
    """A squad that was renamed on only one of a workbook's two sheets is still one squad."""
    described = squads[: len(listing.squads)]
    order = list(
        dict.fromkeys(entry.squad for entry in listing.entries if entry.role is Role.FIGURE)
    )
    position = 0
    for new in filter(None, order):
        if new in described:
            position = described.index(new) + 1
            continue
        had_figures = all(entry.cells[Column.RESERVE] for entry in new.entries)
        emptied = (
            s
            for s in described[position:] + described[:position]
            if not s.entries and (s.was_priced or s.reserve or had_figures)
        )
        if old := next(emptied, None):
            choices = (Choice(new.name, new.name), Choice(old.name, old.name))
            message = (
                f"{quoted(new.name)} on the Figures sheet was taken to be {quoted(old.name)} on "
                "the Squads sheet"
            )
            old.name = (
                doubts.ask("", Doubt(Column.SQUAD, new.name, message, choices, assumed=new.name))
                or new.name
            )
            old.entries, position = new.entries, described.index(old) + 1
            for entry in new.entries:
                entry.squad = old
            squads.remove(new)
    return [squad for squad in squads if squad.entries or not squad.was_priced]
