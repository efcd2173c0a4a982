"""One entry's phrases, understood as figures. Where they can be read two ways, it asks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from forcebuilder.formats.doubts import LEAVE_OUT, NO, YES, Choice, Doubt, Doubts, either
from forcebuilder.formats.rows import values, wording
from forcebuilder.formats.rows.columns import Column
from forcebuilder.formats.rows.listing import ListLine
from forcebuilder.formats.rows.names import each_name, name_and_count, suggested_ability
from forcebuilder.formats.rows.phrases import NUMBERS, Is, Phrase, Scanner
from forcebuilder.formats.rows.typed import LEAST_PRICE
from rules import limits
from rules.fma import Ability, Armour, Carried, Figure, Frame, Kind, Rating, Weapon
from rules.fma.catalogue import MISPRINTS, NO_ARMOUR, WEAPONS
from rules.fma.prices import PriceList, draft_points
from rules.fma.service import ServiceRecord
from rules.refusal import Refusal
from rules.words import clean_line, clean_name, clean_notes, fold, quoted, unknown

_AS_NOTE = Choice("(note)", "Keep it as a note")


def _is_main_weapon(weapon: Weapon) -> bool:
    """Nobody carries two of these."""
    return weapon.reloadable or (
        weapon.kind is Kind.RANGED and weapon.frame not in (Frame.PISTOL, Frame.SMG)
    )


class FigureReader:
    """Reads one entry. `shared` is kit that its squad's heading, or another line, gives to all."""

    def __init__(
        self,
        entry: ListLine,
        shared: Sequence[Phrase],
        scanner: Scanner,
        prices: PriceList,
        doubts: Doubts,
    ) -> None:
        self._entry, self._scanner, self._prices, self._doubts = entry, scanner, prices, doubts
        self._phrases, self._shared = entry.all_kit, shared
        self._place = entry.place
        self._copies = 1
        self._abilities: list[Ability] = []
        # How many of the figures have each ability, where the line says.
        self._holders: dict[Ability, int] = {}
        self._armour: Armour | None = None
        # Each with whether its count was written.
        self._weapons: list[tuple[Carried, bool]] = []
        self._notes = [each.cells[Column.NOTES] for each in (entry, *entry.below)]
        self._suits = 0
        self._left_out = False

    def read(self, *, as_drawn: bool = False) -> list[Figure]:
        entry, doubts = self._entry, self._doubts
        typed, count = name_and_count(entry, doubts)
        name = (
            doubts.read(
                entry.place, Column.NAME, typed or "Trooper", clean_name, _cut_to(limits.NAME)
            )
            or "Trooper"
        )
        self._place = place = f"{entry.place} ({name})"
        if count:
            copies = doubts.read(
                place,
                Column.COUNT,
                count,
                partial(values.parse_count, least=0),
                values.likely_counts,
            )
            self._copies = 1 if copies is None else copies
        if not self._copies:
            doubts.tell(place, "its count is 0, so it is left out")
            return []
        if len(self._phrases) > 4 * limits.WEAPON_ENTRIES:
            raise Refusal(
                f"a figure can have at most {limits.WEAPON_ENTRIES} weapon entries", where=place
            )
        for phrase in self._phrases:
            self._take(phrase)
        self._offer_notes()
        for phrase in self._shared:
            if not (phrase.kind is Is.ARMOUR and self._armour) and all(
                phrase.value != c.weapon for c, _ in self._weapons
            ):
                self._take(phrase)
        if len(self._weapons) > limits.WEAPON_ENTRIES:
            raise Refusal(
                f"a figure can have at most {limits.WEAPON_ENTRIES} weapon entries", where=place
            )
        self._offer_ability(name)
        self._tell_of_oddities(name)
        drawn, rating = self._ratings(self._phrases)
        if not (drawn or rating):
            drawn, rating = self._ratings(self._shared)
        cells = {
            c: next(filter(None, (e.cells[c] for e in (entry, *entry.below))), "")
            for c in (Column.MARK, Column.RESERVE)
        }
        notes = "\n".join(filter(None, self._notes))
        figure = Figure(
            name=name,
            drawn=drawn or (rating if as_drawn else None),
            rating=rating,
            abilities=tuple(self._abilities),
            armour=self._armour or NO_ARMOUR,
            record=ServiceRecord(self._tally(Column.BATTLES), self._tally(Column.WOUNDS)),
            mark=doubts.read(
                place, Column.MARK, cells[Column.MARK], clean_line, _cut_to(limits.NAME)
            )
            or "",
            notes=doubts.read(place, Column.NOTES, notes, clean_notes, _cut_to(limits.NOTES)) or "",
            reserve=bool(
                doubts.read(
                    place,
                    Column.RESERVE,
                    cells[Column.RESERVE],
                    values.parse_tick,
                    lambda text: ["Yes", "No"],
                )
            ),
        )
        return self._told_apart(self._armed(figure, is_counted=bool(count)))

    def _told_apart(self, figures: list[Figure]) -> list[Figure]:
        """With the names of Jones, Smith and Baker, and 1x Medic among five given to one."""
        names = [] if self._entry.is_exact or self._entry.count else each_name(figures[0].name)
        if len(names) == len(figures) > 1:
            figures = [replace(f, name=name) for f, name in zip(figures, names, strict=True)]
        turn = 0
        for ability, holders in self._holders.items():
            if 0 < holders < len(figures) and not self._entry.is_row:
                self._doubts.tell(self._place, f"{ability.label} was given to {holders} of them")
                for index, figure in enumerate(figures):
                    if (index - turn) % len(figures) >= holders:
                        kept = tuple(each for each in figure.abilities if each is not ability)
                        figures[index] = replace(figure, abilities=kept)
                turn += holders
        return figures

    def _tally(self, column: Column) -> int:
        """A service record changes no price, so one that can't be read holds nothing up."""
        try:
            return values.parse_tally(self._entry.cells[column])
        except Refusal as refusal:
            self._doubts.tell(f"{self._place}, {column}", f"{refusal}, so it is left out")
            return 0

    def _take(self, phrase: Phrase) -> None:
        if phrase.column is Column.RELOADS and phrase.kind in NUMBERS:
            phrase = Phrase(Is.RELOADS, "reloads", count=phrase.value)
        if phrase.is_rating:
            return
        if phrase.kind in NUMBERS and (
            phrase.kind is Is.PRICE or phrase.value == "0" or len(phrase.value) > 1
        ):
            return
        if phrase.kind in (Is.WORDS, Is.SHORT, *NUMBERS):
            found = self._identified(phrase)
            self._left_out = found is None
            phrase = replace(phrase, kind=found.kind, value=found.value) if found else phrase
        if phrase.kind is Is.WEAPON:
            self._take_weapon(phrase)
        elif phrase.kind is Is.RELOADS and not self._left_out:
            self._take_reloads(phrase)
        elif phrase.kind is Is.ARMOUR and phrase.count != "0":
            self._take_armour(phrase)
        elif phrase.kind is Is.ABILITY and phrase.value in self._abilities:
            self._doubts.tell(self._place, f"{phrase.value.label} is listed twice, and counts once")
        elif phrase.kind is Is.ABILITY and phrase.count != "0":
            self._abilities.append(phrase.value)
            self._holders[phrase.value] = max(values.points_in([phrase.count]), default=0)

    def _identified(self, phrase: Phrase) -> Phrase | None:
        """What a short, misspelt or unknown name stands for."""
        text, column, scanner = phrase.text, phrase.column, self._scanner
        if column is Column.ARMOUR and (suit := scanner.find(f"{text} armour", column)):
            return suit
        near = phrase.value if phrase.kind is Is.SHORT else scanner.likely(text)
        fitting = [
            n
            for n in near
            if (found := scanner.find(n, column)) and found.kind.name[:5] == str(column).upper()[:5]
        ]
        near = tuple(fitting or near)
        is_gear = bool(wording.GEAR.search(text)) and not (
            wording.CHAT.search(text) and len(text.split()) > 3
        )
        if column in (Column.ROLE, Column.NOTES, Column.MARK) and not is_gear:
            self._notes.append("" if column is Column.ROLE else text)
            return None
        kind = {Column.ARMOUR: "armour", Column.ABILITIES: "ability", Column.WEAPONS: "weapon"}.get(
            column or Column.KIT
        )
        kind = kind or (
            "armour"
            if wording.ARMOUR.search(text)
            else "weapon"
            if is_gear
            else "weapon, armour or ability"
        )
        message, assumed = str(unknown(kind, text, " or ".join(near))), None
        stated = values.points_in((*phrase.prices, *phrase.numbers))
        for found in filter(None, map(scanner.find, near)):
            if self._prices.points(found.value) in stated:
                self._doubts.tell(
                    self._place, f"{quoted(text)} goes by the list's points: {found.text}"
                )
                return found
        is_sniper = len(near) > 1 and "sniper" in self._entry.name.lower()
        if (
            phrase.kind is Is.SHORT
            and phrase.value in wording.SHORT_NAMES.values()
            and not is_sniper
        ):
            message, assumed = f"{quoted(text)} was read as {near[0]}", near[0]
        elif not (
            is_gear or near or column or phrase.count or phrase.prices or phrase.numbers
        ) and self._is_aside(phrase):
            message, assumed = (
                f"{quoted(text)} is no {kind}, so it is kept as a note",
                _AS_NOTE.answer,
            )
        subject = column if column in (Column.ARMOUR, Column.ABILITIES, Column.WEAPONS) else "Kit"
        doubt = Doubt(
            subject,
            text,
            message,
            (*(Choice(name, name) for name in near), _AS_NOTE, LEAVE_OUT),
            likely=near[0] if len(near) == 1 else None,
            assumed=assumed,
            takes_text=True,
            guesses=(*near, *([] if is_gear or column is Column.WEAPONS else [_AS_NOTE.answer])),
            designable=""
            if kind == "ability" or assumed
            else "armour"
            if kind == "armour"
            else "weapon",
        )
        below = next((each for each in self._entry.below if phrase in each.kit), None)
        place = self._place.replace(self._entry.place, below.place, 1) if below else self._place
        answer = self._doubts.ask(place, doubt, partial(self._get, kind))
        if answer == _AS_NOTE.answer:
            self._notes.append(text)
        return scanner.find(answer, column) if answer and answer != _AS_NOTE.answer else None

    def _get(self, kind: str, name: str) -> None:
        if not self._scanner.find(name):
            raise unknown(kind, name, " or ".join(self._scanner.likely(name)))

    def _is_aside(self, phrase: Phrase) -> bool:
        """Words in brackets, before the kit or in a sentence, on a figure that is armed anyway."""
        is_armed = any(each.kind in (Is.WEAPON, Is.SHORT) for each in self._phrases)
        is_apart = (
            re.search(r"[(\[–—-]", phrase.gap)
            or phrase is self._phrases[0]
            or wording.PERSON.search(phrase.text)
        )
        is_remark = wording.CHAT.search(phrase.text) or re.search(
            r"(?i)paint|\bbase|prox|conver|helmet|\bwip\b|\bmini|model", phrase.text
        )
        return bool(
            is_remark
            or (
                is_armed
                and is_apart
                and re.search(r"[^\W\d]{2}", phrase.text)
                and fold(phrase.text) not in values.NUMBER_WORDS
            )
        )

    def _count(self, phrase: Phrase, price: int, most: int, subject: str) -> int | None:
        """A bare number after an item is its price if it fits that, and a count only if small."""
        count = phrase.count
        for number in phrase.numbers:
            stated = max(values.points_in([number]), default=0)
            is_usual = phrase.kind is Is.WEAPON and stated in (
                draft_points(phrase.value),
                MISPRINTS.get(phrase.value.name),
            )
            if is_usual or (price and stated and not stated % price):
                count = count or (
                    str(stated // price)
                    if self._copies == 1 and not is_usual and wording.PLURAL.search(phrase.text)
                    else ""
                )
            elif stated < LEAST_PRICE and not count:
                count = number
            elif (
                not count
                and stated <= most
                and (phrase.kind is Is.RELOADS or phrase.value.single_use)
                and abs(stated - price) > 4
            ):
                message = (
                    f"is the {number} after {quoted(phrase.text)} how many, or a price? The rules "
                    f"give {price}"
                )
                choices = (Choice(YES, f"{number} of them"), Choice(NO, "It is a price"))
                answer = self._doubts.ask(
                    self._place, either(subject, str(phrase), message, choices, assumed=None)
                )
                count = number if answer == YES else ""
            elif not (self._entry.is_exact or number in self._entry.points):
                self._doubts.tell(
                    self._place,
                    f"the {number} after {quoted(phrase.text)} was taken for a price; the rules "
                    f"give {price}",
                )
        if count:
            parse = partial(values.parse_count, least=0, most=most)
            return self._doubts.read(
                self._place, f"{subject}, count", count, parse, values.likely_counts
            )
        if (
            not wording.PLURAL.search(phrase.text + " ")
            or self._scanner.find(phrase.text)
            or (self._copies > 1 and phrase.kind is Is.WEAPON and not phrase.value.single_use)
        ):
            return 1
        message = f"{quoted(phrase.text)} doesn't say how many, so it was read as one"
        numbers = [Choice(str(number), f"{number} each") for number in range(1, 5)]
        return int(
            self._doubts.ask(
                self._place,
                either(subject, f"{phrase.text} (how many)", message, numbers, assumed="1"),
            )
            or 1
        )

    def _take_weapon(self, phrase: Phrase) -> None:
        weapon = phrase.value
        count = self._count(phrase, self._prices.points(weapon), limits.COUNT, Column.WEAPONS)
        has_rifle = any(p.kind is Is.WEAPON and _is_main_weapon(p.value) for p in self._phrases)
        if (
            count
            and weapon is WEAPONS["Bayonet"]
            and "rifle" in phrase.text.lower()
            and not has_rifle
        ):
            choices = (Choice(YES, "Assault Rifle + Bayonet"), Choice(NO, "Bayonet only"))
            message = f"{quoted(phrase.text)} was read as an Assault Rifle and a Bayonet"
            if (
                self._doubts.ask(
                    self._place,
                    either(Column.WEAPONS, phrase.text, message, choices, assumed=YES),
                )
                == YES
            ):
                self._weapons.append((Carried(WEAPONS["Assault Rifle"], count), bool(phrase.count)))
        if count:
            self._weapons.append((Carried(weapon, count), bool(phrase.count) or count > 1))
        self._left_out = not count

    def _take_reloads(self, phrase: Phrase) -> None:
        """They are for the last weapon before them that can take any."""
        launchers = [i for i, (entry, _) in enumerate(self._weapons) if entry.weapon.reloadable]
        if not launchers:
            cause = (
                f"{self._weapons[-1][0].weapon.name} can't be reloaded"
                if self._weapons
                else "no weapon has them"
            )
            if phrase.count != "0":
                self._doubts.ask(
                    self._place,
                    Doubt("Reloads", cause, cause, (LEAVE_OUT,), likely=LEAVE_OUT.answer),
                )
            return
        entry, is_counted = self._weapons[launchers[-1]]
        count = self._count(phrase, self._prices.reload(entry.weapon), limits.RELOADS, "Reloads")
        parse = partial(values.parse_count, least=0, most=limits.RELOADS)
        total = self._doubts.read(self._place, "Reloads", str(entry.reloads + (count or 0)), parse)
        self._weapons[launchers[-1]] = (replace(entry, reloads=total or 0), is_counted)

    def _take_armour(self, phrase: Phrase) -> None:
        suit, worn = phrase.value, self._armour
        if worn and NO_ARMOUR not in (suit, worn) and suit != worn:
            message = f"a figure has one suit of armour, and this has {worn.name} and {suit.name}"
            choices = [Choice(each.name, each.name) for each in (worn, suit)]
            answer = self._doubts.ask(
                self._place,
                either(
                    Column.ARMOUR, f"{worn.name} or {suit.name}", message, choices, assumed=None
                ),
            )
            suit = suit if answer == suit.name else worn
        if suit != NO_ARMOUR or (
            not worn and (phrase.column is Column.ARMOUR or phrase.text.lower() != "none")
        ):
            self._armour = suit
        self._suits = max(values.points_in([phrase.count]), default=0)

    def _offer_ability(self, name: str) -> None:
        """Offer Medic to a figure of that name. A Sergeant is a leader only if priced as one."""
        ability, is_plain = suggested_ability(f"{name} {self._entry.cells[Column.ROLE]}")
        if ability and not self._abilities and not self._entry.is_ours:
            message = f"{quoted(name)} has no ability written, so it was not made {ability.label}"
            choices = (Choice(NO, "No ability"), Choice(YES, f"Add {ability.label}"))
            typed = f"{name} {self._entry.cells[Column.ROLE]}".strip()
            doubt = either(Column.ABILITIES, typed, message, choices, assumed=NO)
            doubt.is_quiet = not is_plain
            self._abilities += [ability] * (self._doubts.ask(self._place, doubt) == YES)

    def _offer_notes(self) -> None:
        """A note that is nothing but kit may be meant as kit."""
        note = self._entry.cells[Column.NOTES]
        phrases = (
            ()
            if self._entry.is_exact or len(note) > limits.NAME
            else self._scanner.scan(note, Column.KIT)
        )
        held = {phrase.value for phrase in self._phrases}
        if phrases and all(
            p.kind in (Is.WEAPON, Is.ARMOUR, Is.ABILITY) and p.value not in held for p in phrases
        ):
            message = f"{quoted(note)} is only a note, so it is not counted as kit"
            choices = (Choice(NO, "Only a note"), Choice(YES, "Count it as kit"))
            if (
                self._doubts.ask(
                    self._place, either(Column.NOTES, note, message, choices, assumed=NO)
                )
                == YES
            ):
                for phrase in phrases:
                    self._take(phrase)

    def _tell_of_oddities(self, name: str) -> None:
        """Signs that a line was taken apart wrongly."""
        if self._entry.is_exact:
            return
        main = [
            entry.weapon.name
            for entry, is_written in self._weapons
            if _is_main_weapon(entry.weapon) and not is_written
        ]
        if len(main) > len(set(main)):
            self._doubts.tell(
                self._place, f"it was given more than one {max(main, key=main.count)}"
            )
        if not self._weapons and wording.GEAR.search(name):
            self._doubts.tell(self._place, "its name mentions kit, but it was read as unarmed")

    def _ratings(self, phrases: Sequence[Phrase]) -> tuple[Rating | None, Rating | None]:
        """The chit and the rating. Of two ratings on a typed line, the first is the chit."""
        rated = [p for p in phrases if p.is_rating]
        motivation = next((p.text for p in rated if p.column is Column.MOTIVATION), "")
        found: list[tuple[Phrase, Rating]] = []
        for phrase in rated:
            if phrase.column is Column.MOTIVATION and len(rated) > 1:
                continue
            digit = (
                "".join(phrase.numbers[:1])
                or motivation
                or "".join(str(r.motivation) for _, r in found[-1:])
            )
            text = (
                f"{phrase.text} {digit}".strip()
                if not re.search(r"\d", phrase.text)
                else phrase.text
            )
            if rating := self._rating(
                text, phrase.column if phrase.column is Column.DRAWN else Column.RATING
            ):
                found.append((phrase, rating))
        chits = [rating for phrase, rating in found if phrase.column is Column.DRAWN]
        others = [(phrase, rating) for phrase, rating in found if phrase.column is not Column.DRAWN]
        if len(others) == 2 and not chits and re.search("[>→]|to", others[1][0].gap):
            return others[0][1], others[1][1]
        ratings = list(dict.fromkeys(rating for _, rating in others))
        if len(ratings) > 1:
            message = f"it is given as both {ratings[0]} and {ratings[1]}"
            choices = [Choice(str(rating), str(rating)) for rating in ratings]
            answer = self._doubts.ask(
                self._place, either(Column.RATING, message, message, choices, assumed=None)
            )
            ratings.sort(key=lambda rating: str(rating) != answer)
        return next(iter(chits), None), next(iter(ratings), None)

    def _rating(self, text: str, subject: str) -> Rating | None:
        try:
            return values.parse_typed_rating(text)
        except Refusal as refusal:
            near = values.likely_ratings(text)
            choices = (*(Choice(rating, rating) for rating in near), LEAVE_OUT)
            likely = near[0] if len(near) == 1 else None
            doubt = Doubt(
                subject, text, str(refusal), choices, likely, takes_text=True, guesses=tuple(near)
            )
        answer = self._doubts.ask(self._place, doubt, values.parse_typed_rating)
        return values.parse_typed_rating(answer) if answer else None

    def _armed(self, figure: Figure, *, is_counted: bool) -> list[Figure]:
        """A weapon's count is for each figure, unless the line or its points say otherwise."""
        copies, weapons = self._copies, [entry for entry, _ in self._weapons]
        counted = [entry for entry, is_written in self._weapons if is_written]
        main = sum(entry.count for entry in counted if _is_main_weapon(entry.weapon))
        each = replace(figure, weapons=tuple(weapons))
        implied = max(main, self._suits)
        if self._entry.is_ours:
            return [each] * copies
        if not is_counted and implied > 1:
            # "Trooper with Assault Rifle x3" is three troopers.
            copies = min(implied, limits.FIGURES)
            is_shared, is_quiet = not self._entry.is_row or self._suits > 1, False
            labels = (f"{copies} figures", "One figure with all of it")
        elif copies > 1 and counted:
            is_shared = self._suits == copies or (
                main == copies
                and all(c.count <= copies for c in counted if _is_main_weapon(c.weapon))
            )
            is_quiet = self._suits == copies or not (
                is_shared or main > 1 or any(c.count == copies for c in counted)
            )
            labels = (f"Shared among the {copies}", "That many for each figure")
        else:
            return [each] * copies
        listed = " + ".join(map(str, counted)) or f"{copies}x {figure.armour.name}"
        message = f"{quoted(listed)} was read as {labels[not is_shared].lower()}"
        choices = (Choice(YES, labels[0]), Choice(NO, labels[1]))
        doubt = either(
            Column.WEAPONS,
            f"{listed} for {self._copies}",
            message,
            choices,
            assumed=YES if is_shared else NO,
        )
        doubt.is_quiet = is_quiet
        if self._doubts.ask(self._place, doubt) != YES:
            return [each] * self._copies
        hands: list[list[Carried]] = [[] for _ in range(copies)]
        turn = 0
        for entry, is_written in self._weapons:
            holders = min(entry.count, copies) if is_written else copies
            for index in range(holders):
                count, reloads = (
                    (n + holders - 1 - index) // holders if is_written else n
                    for n in (entry.count, entry.reloads)
                )
                hands[(turn + index) % copies].append(Carried(entry.weapon, count, reloads))
            turn += holders
        return [replace(figure, weapons=tuple(hand)) for hand in hands]


def _cut_to(most: int) -> Callable[[str], list[str]]:
    return lambda text: [text[:most].strip()]
