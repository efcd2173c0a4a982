"""Taking a cell or a typed line apart into phrases, each known by the game's own words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from enum import Enum, auto
from functools import cache, lru_cache
from typing import Any

from forcebuilder.formats.rows import wording
from forcebuilder.formats.rows.columns import RATINGS, Column, find_column
from forcebuilder.formats.rows.quoting import QUOTED, in_quotes, split, unquoted
from forcebuilder.formats.rows.values import NUMBER_WORDS, is_nothing
from rules import limits
from rules.fma import Ability, Armour, Carried, Item, Quality, Weapon
from rules.fma.abilities import ABILITY_NAMES, find_ability
from rules.fma.catalogue import is_custom
from rules.fma.lookup import Shelf
from rules.refusal import TooLarge
from rules.words import counted, fold

UNARMED = "unarmed"
RIFLE_WITH_BAYONET = "rifle with bayonet"


class Is(Enum):
    WEAPON = auto()
    ARMOUR = auto()
    ABILITY = auto()
    # A short name, such as "rifle", for which `value` lists the items.
    SHORT = auto()
    RELOADS = auto()
    RATING = auto()
    QUALITY = auto()
    NOTHING = auto()
    PRICE = auto()
    TIMES = auto()
    NUMBER = auto()
    WORDS = auto()
    FILLER = auto()
    GAP = auto()


ARMS = (Is.WEAPON, Is.SHORT)
GEAR = (*ARMS, Is.ARMOUR)
NUMBERS = (Is.PRICE, Is.TIMES, Is.NUMBER)
KNOWN = (*GEAR, Is.ABILITY, Is.RELOADS, Is.RATING, Is.QUALITY)


@dataclass(frozen=True)
class Phrase:
    kind: Is
    text: str
    value: Any = None
    count: str = ""
    # Bare numbers after it, each of which may be a count or a price, and those marked as points.
    numbers: tuple[str, ...] = ()
    prices: tuple[str, ...] = ()
    # The heading or label that it is under.
    column: Column | None = None
    # The punctuation and joining words before it, and the whole run of words that it is in.
    gap: str = ""
    run: str = ""
    start: int = 0

    @property
    def is_rating(self) -> bool:
        if self.kind is Is.WORDS and re.fullmatch("[UGRVE][123]", self.text):
            return True
        return self.kind in (Is.RATING, Is.QUALITY) or (
            self.column in RATINGS and self.kind in (Is.WORDS, *NUMBERS)
        )

    @property
    def is_strange_gear(self) -> bool:
        if self.kind is not Is.WORDS or self.column in (Column.WEAPONS, Column.ARMOUR, Column.KIT):
            return self.kind is Is.WORDS
        return bool(wording.GEAR.search(self.text) and not wording.CHAT.search(self.text))

    def __str__(self) -> str:
        label = "drew " if self.column is Column.DRAWN and self.kind is Is.RATING else ""
        label = "Motivation: " if self.column is Column.MOTIVATION else label
        count = f"{self.count}x " if self.count else ""
        return label + count + self.text + "".join(f" ({number})" for number in self.numbers)


def has(phrases: Iterable[Phrase], kinds: tuple[Is, ...]) -> bool:
    """Whether any is of these kinds. Equipment that we don't know counts as a weapon."""
    return any(p.kind in kinds or (Is.WEAPON in kinds and p.is_strange_gear) for p in phrases)


_QUALITY = r"(?:unt(?:rained)?|grn|green|reg(?:ular)?|vet(?:eran)?|elt|elite)"
_N = r"(?:(?<![\w)])[-−])?\d{1,9}(?:\.\d{1,9})?"
# As in "Gunners 5 & 6:", which is part of a name.
_RANGE = r"(?<=\w\w )#?\d\d? (?:&|and|to) #?\d\d?(?=\s*[-–:,(]| w)"
_PATTERNS = {
    Is.RATING: (
        rf"(?:(?P<drew>drew|drawn|chit) )?(?P<rating>{_QUALITY}\.?(?: ?\([123]\)"
        r"|(?:,? (?:ld|leadership|mot[a-z]*):? ?|[ /-]{0,3})[123](?![\w×]))"
        r"|(?<=\w )(?-i:[UGRVE][123])(?= [a-z]))(?P<as> as drawn)?"
    ),
    Is.QUALITY: rf"{_QUALITY}\b",
    Is.RELOADS: r"(?:(?:extra|spare) )?reloads?\b|(?:extra|spare) (?:round|missile)s?\b",
    Is.NOTHING: (
        r"(?:n/a|none|nil|unarmed|undrawn|no (?:weapon|grenade|pistol|sidearm|extra|skill"
        r"|abilit(?:y|ie))s?)\b"
        # A weapon's profile, copied beside its name.
        r"|(?:(?:impact|imp|range|fp|blast):? )?(?:(?-i:d)\d\d?(?:x\d)?\b|\d+[\"″])"
        r"|(?:range|blast):? \d+\b"
    ),
    Is.PRICE: (
        rf"(?P<price>\d{{1,3}}[,. ]\d{{3}}|{_N}) ?(?:pts?|points?|p"
        r"|pkte?|total|each|ea)\b\.?(?: ?(?:each|ea|total|per \w+|/ ?model)\b)?"
    ),
    Is.TIMES: (
        rf"(?P<before>{_N}) ?(?:[×*]|x\b|(?<=\d)x(?=[a-z]{{3}})"
        rf"|off\b)(?! ?\d+(?: ?p|\s*[^\w\s]|\s*$))|[x×*] ?(?P<after>{_N})(?![\w-])"
    ),
    Is.NUMBER: (
        rf"(?!{_RANGE}){_N}(?![\w%\"″]|[-–.]\d|-[a-z])"
        rf"|(?:{'|'.join(NUMBER_WORDS)}|pair of)\b(?!-)"
    ),
    Is.GAP: (
        r"(?:(?:(?:is|are) )?(?:armed|equipped) with|with|and|plus|in|has|have|carr(?:ying|ies|y)"
        r"|wear(?:ing|s)?|led by|to be)\b"
        r"|w/(?!o)|w\b(?= )|[-=]>|\.{2,}|\s{2,}|[-+,;&/|\n\t•·，、；＋:=@()\[\]{}<>→–—…]"
    ),
    Is.FILLER: r"(?:an?(?= \w)|the|each|ea|all|both|also|only|just|apiece)\b(?![-'’])|[^\w\s#]",
    Is.WORDS: rf"{_RANGE}|#?\w+(?:(?:[-'’]|(?<=\d)[–.](?=\d))\w+)*!?|#",
}
_TOKEN = re.compile("|".join(f"(?P<{kind.name}>{p})" for kind, p in _PATTERNS.items()), re.I)
_PIECE = re.compile(r"\w+?(?=[x×]\d+\b)|\w+(?:['’]s\b)?|\S")
_QUOTED = re.compile(QUOTED)
_PRODUCT = re.compile(
    r"(?i)(?=\d\d|\d ?. ?\d\d)(\d{1,4}) ?[x×*] ?(\d{1,4})\b(?: ?(?:pts?|points)\b)?"
)
_QUALITY_OF_DIE = {f"d{quality.die}": quality.name for quality in Quality}
_KIND_UNDER: dict[Column | None, Is] = {Column.ARMOUR: Is.ARMOUR, Column.ABILITIES: Is.ABILITY}
# The most that is scanned of a cell or a line, which is more than the fullest figure needs.
LONGEST = 4 * limits.WEAPON_ENTRIES * limits.NAME
_MOST_SCANNED = 500 * limits.FIGURES


@lru_cache(maxsize=4096)
def _stem(piece: str) -> str:
    """The same for a word and its plural, and blank for punctuation that names may drop."""
    word = re.sub("ives$", "ife", re.sub("ies$", "y", fold(piece)))
    return "" if piece in "-‐‑–_()[].,:" else re.sub("(?<=..)e?(?:['’]?s)*$", "", word)


def _key(name: str) -> tuple[str, ...]:
    return tuple(filter(None, map(_stem, _PIECE.findall(name))))


class Scanner:
    """Goes by one player's equipment. Lists repeat themselves, so it remembers what it has read."""

    def __init__(self, weapons: Shelf[Weapon], armour: Shelf[Armour]) -> None:
        self.weapons, self.armour = weapons, armour
        self.scan, self.likely = cache(self._scan), cache(self._likely)
        self._scanned = 0
        self._names: dict[tuple[str, ...], dict[Is, Any]] = {}
        bayonet = weapons.find(RIFLE_WITH_BAYONET)
        for kind, names in (
            (Is.WEAPON, {"rifle w/ bayonet": bayonet, **weapons.by_name}),
            (Is.ARMOUR, armour.by_name),
            (Is.ABILITY, ABILITY_NAMES),
            (Is.SHORT, wording.SHORT_NAMES | wording.VAGUE_NAMES),
        ):
            for name, value in names.items():
                self._names.setdefault(_key(name), {})[kind] = value
        self._starts = {key[:length] for key in self._names for length in range(1, len(key) + 1)}

    def find(self, name: str, column: Column | None = None) -> Phrase | None:
        """The one thing that has exactly this name."""
        found = {
            Is.WEAPON: self.weapons.find(name),
            Is.ARMOUR: self.armour.find(name),
            Is.ABILITY: find_ability(name),
        }
        kinds = (kind for kind in (_KIND_UNDER.get(column, Is.WEAPON), *found) if found[kind])
        return next(
            (Phrase(kind, name, found[kind], column=column, run=name) for kind in kinds), None
        )

    def _likely(self, name: str) -> tuple[str, ...]:
        """What has all the words typed or, failing that, is spelt nearly so in every word."""
        typed = _key(name[: limits.NAME])
        things = [
            (key, value.label if isinstance(value, Ability) else value.name)
            for key, meanings in self._names.items()
            for kind, value in meanings.items()
            if kind is not Is.SHORT and typed
        ]
        near = [name for key, name in things if set(typed) <= set(key) and name != "Bayonet"]
        near = near or [name for key, name in things if _is_misspelt(typed, key)]
        return tuple(dict.fromkeys(near))[:5]

    def _scan(self, text: str, column: Column | None = None) -> tuple[Phrase, ...]:
        if column and (exact := self._as_we_write(text, column)):
            return exact
        if is_nothing(text) or (column in RATINGS and text == "?"):
            return ()
        if column is Column.QUALITY and text.lower() in _QUALITY_OF_DIE:
            return self.scan(_QUALITY_OF_DIE[text.lower()], column)
        if len(text) > LONGEST:
            return (Phrase(Is.WORDS, text, column=column or Column.KIT, run=text),)
        self._scanned += len(text)
        if self._scanned > _MOST_SCANNED:
            raise TooLarge(f"a list's lines of kit can have at most {_MOST_SCANNED:,} characters")
        phrases = tuple(_phrases(text, list(self._atoms(text, column)), column))
        if column in RATINGS and any(p.kind in (Is.WORDS, *NUMBERS) or p.count for p in phrases):
            return (Phrase(Is.RATING, text, column=column),)
        return phrases

    def _as_we_write(self, cell: str, column: Column) -> tuple[Phrase, ...] | None:
        """A cell of an export, in which a name is a name whatever it looks like."""
        if column not in (Column.WEAPONS, Column.ARMOUR) or len(cell) > LONGEST:
            return None
        phrases = []
        for part in split(r" \+ ", cell) if column is Column.WEAPONS else [cell]:
            count, _, rest = part.partition(" ")
            phrase = self.find(part, column) or self.find(unquoted(part), column)
            if not phrase and re.fullmatch(r"\d+x", count) and (item := self.find(unquoted(rest))):
                phrase = replace(item, count=count[:-1], column=column)
            if not phrase and re.fullmatch(r"\d+ reloads?", part):
                phrase = Phrase(Is.RELOADS, rest, count=count, column=column)
            if not phrase:
                return None
            phrases.append(phrase)
        return tuple(phrases)

    def _atoms(self, text: str, column: Column | None) -> Iterator[Phrase]:
        at = 0
        while token := _TOKEN.search(text, at):
            at, kind = token.start(), Is[token.lastgroup or ""]
            atom = None if token[0].isspace() else self._name_at(text, at, column)
            # Neither "none" nor the start of "Sniper-trained" is a name here.
            rest = token[0][len(atom.text) :] if atom and kind is Is.WORDS else ""
            is_part = (
                rest[:1] == "-"
                and not self._name_at(text, token.end() - len(rest) + 1, column)
                and not rest[1:].isdecimal()
            )
            if not atom or is_part or (kind is Is.NOTHING and atom.text == token[0]):
                value = token["rating"] or token["price"] or token["before"] or token["after"]
                under = Column.DRAWN if token["drew"] or token["as"] else None
                atom = Phrase(kind, token[0], value or token[0], column=under)
            # 3 x 59 is three at 59 each.
            if kind is Is.NUMBER and (product := _PRODUCT.match(text, at)):
                few, many = sorted(product.groups(), key=int)
                yield Phrase(Is.TIMES, "x", few, start=at)
                atom = Phrase(Is.PRICE, product[0], many)
            yield replace(atom, start=at)
            at += len(atom.text)

    def _name_at(self, text: str, start: int, column: Column | None) -> Phrase | None:
        """The longest of the game's names that starts here."""
        if quoted := _QUOTED.match(text, start):
            name = unquoted(quoted[0])
            found = self.find(name, column) or (Phrase(Is.WORDS, name) if column else None)
            return found and replace(found, text=quoted[0], column=None)
        best: Phrase | None = None
        key: tuple[str, ...] = ()
        for piece in _PIECE.finditer(text, start, start + 2 * limits.NAME):
            stem, name = _stem(piece[0]), text[start : piece.end()]
            key += (stem,) if stem else ()
            if key not in self._starts:
                break
            if key in self._names and (
                stem or (piece[0] == ")" and name.count("(") == name.count(")"))
            ):
                meanings = self._names[key]
                kind = next(k for k in (_KIND_UNDER.get(column), *meanings) if k in meanings)
                # "Sniper: rifle" and "Sniper, rifle" are not a Sniper Rifle.
                is_broken = (
                    re.search(r"[,:(\t]|\s[-–\s]", name) and best and best.kind is not Is.SHORT
                )
                if not is_broken or re.search("[,:(]", getattr(meanings[kind], "name", "")):
                    best = Phrase(kind, name, meanings[kind])
        return best


def weapons_cell(weapons: Sequence[Carried], shelf: Shelf[Weapon]) -> str:
    """With quotes only round a name that could be misread without them."""
    parts = []
    for entry in weapons:
        name = entry.weapon.name
        name = (
            in_quotes(name)
            if _may_mislead(entry.weapon) or shelf.find(f"{entry.count}x {name}")
            else name
        )
        parts.append(name if entry.count == 1 else f"{entry.count}x {name}")
        parts += [counted(entry.reloads, "reload")] if entry.reloads else []
    return " + ".join(parts)


def _may_mislead(item: Item) -> bool:
    """Knife (2) reads as two knives to a player who lacks it, and text exports split at ;."""
    return is_custom(item) and bool(re.search(r"[^\w '-]|^[\W\d]|\d$|(?i:^reload)", item.name))


def _is_misspelt(typed: tuple[str, ...], key: tuple[str, ...]) -> bool:
    if len(typed) != len(key):
        return "".join(typed).replace("e", "") == "".join(key).replace("e", "")
    pairs = zip(typed, key, strict=True)
    return all(
        a == b or (a[0] == b[0] and SequenceMatcher(None, a, b).ratio() >= 0.72) for a, b in pairs
    )


def _phrases(text: str, atoms: list[Phrase], column: Column | None) -> list[Phrase]:
    """Each run of words between two gaps gives its phrases, with the numbers that go with them."""
    runs: list[tuple[str, list[Phrase]]] = [("", [])]
    for atom in atoms:
        gap, run = runs[-1]
        if atom.kind is Is.GAP or (
            atom.text == "." and run and run[-1].kind in KNOWN and run[-1].kind is not Is.ABILITY
        ):
            runs[-1:] = [(gap, run), (atom.text, [])] if run else [(gap + atom.text, [])]
        else:
            run.append(atom)
    phrases: list[Phrase] = []
    waiting: list[Phrase] = []
    label, was_numbers = column, False
    for index, (gap, run) in enumerate(runs):
        after = runs[index + 1][0] if index + 1 < len(runs) else None
        words, solid = _span(text, run), [atom for atom in run if atom.kind is not Is.FILLER]
        is_numbers = all(atom.kind in NUMBERS for atom in solid)
        if (
            after
            and after.strip()[:1] in (":", "=")
            and (named := find_column(words))
            and not (len(run) == 1 and run[0].kind in (Is.WEAPON, Is.ARMOUR))
            and not (named is Column.SQUAD and _counts_people(_span(text, runs[index + 1][1])))
        ):
            label = named
            continue
        # "One with a SAW" is about some of the figures, which only the player can sort out.
        is_some = (
            solid
            and solid[0].kind is Is.NUMBER
            and re.search("[a-z]", after or "")
            and re.search("[,;(]|and", gap)
        )
        if not is_numbers or is_some:
            found = _in_run(text, waiting + run, is_first=not phrases and not column)
            gaps = [gap, *[""] * len(found)]
            phrases += [
                replace(p, gap=g, column=p.column or label)
                for p, g in zip(found, gaps, strict=False)
            ]
            waiting = []
        elif label in (
            Column.COUNT,
            Column.POINTS,
            Column.MOTIVATION,
            Column.RELOADS,
            Column.SQUAD,
        ):
            phrases += [replace(atom, column=label, gap=gap, run=words) for atom in solid]
        elif (
            phrases
            and phrases[-1].kind not in NUMBERS
            and not gap.strip("-–—:=@([{ .…" + ")]" * was_numbers)
        ):
            phrases[-1] = _with_numbers(phrases[-1], solid)
        elif (
            after
            and not after.strip(")] ")
            and (not phrases or ")" in after or "]" in after)
            and len(solid) == 1
            and solid[0].kind is not Is.PRICE
            and runs[index + 1][1]
            and ")" not in gap
        ):
            waiting = [replace(solid[0], kind=Is.TIMES, start=-1)]
        else:
            phrases += [replace(atom, column=column, gap=gap, run=words) for atom in solid]
        was_numbers = is_numbers
        label = (
            column
            if label in (Column.NAME, Column.SQUAD, Column.COUNT, Column.POINTS, *RATINGS)
            else label
        )
    return phrases


def _counts_people(words: str) -> bool:
    """In "Fireteam: 1 Leader", what follows the colon is who is in it, and not its name."""
    return bool(re.match(r"\d+ ?x? ", words) and wording.PERSON.search(words))


def _span(text: str, atoms: Sequence[Phrase]) -> str:
    placed = [atom for atom in atoms if atom.start >= 0]
    return text[placed[0].start : placed[-1].start + len(placed[-1].text)] if placed else ""


def _in_run(text: str, run: list[Phrase], *, is_first: bool) -> list[Phrase]:
    """A known name counts only if no strange word touches it: a Laser Sniper Rifle is unknown."""
    strange = [index for index, atom in enumerate(run) if atom.kind is Is.WORDS]
    if not strange and not all(atom.kind in (*NUMBERS, Is.FILLER) for atom in run):
        return _known([atom for atom in run if atom.kind is not Is.FILLER], _span(text, run))
    first, last = (strange[0], strange[-1]) if strange else (0, len(run) - 1)
    tail = [atom.kind for atom in run[last + 1 :] if atom.kind in KNOWN]
    head = _span(text, run[: last + 1])
    is_crowd = run[0].kind in (Is.NUMBER, Is.TIMES) and wording.PLURAL.search(head)
    is_named = wording.PERSON.search(head) or (is_first and (len(tail) > 1 or is_crowd))
    kinds = (
        (*KNOWN, Is.PRICE)
        if is_named and set(tail) & set(GEAR) and not wording.CHAT.search(head)
        else (Is.RATING, Is.PRICE)
    )
    end = next((i for i in range(last + 1, len(run)) if run[i].kind in kinds), len(run))
    end -= (
        end < len(run)
        and run[end].kind in GEAR
        and run[end - 1].kind is Is.TIMES
        and run[end - 1].text[0].isdigit()
    )
    start = next((i + 1 for i in range(first) if run[i].kind in (Is.RATING, Is.PRICE)), 0)
    middle = run[start:end]
    phrase = Phrase(Is.WORDS, "", run=_span(text, middle), start=max(middle[0].start, 0))
    if strange and middle[0].kind in (Is.TIMES, Is.NUMBER):
        phrase = replace(phrase, count=middle.pop(0).value)
    if strange and middle[-1].kind is Is.TIMES:
        phrase = _with_numbers(phrase, [middle.pop()])
    words = re.sub(r"(?i)^an? ", "", unquoted(_span(text, middle)))
    before, after = (
        _known([a for a in part if a.kind is not Is.FILLER], "")
        for part in (run[:start], run[end:])
    )
    return [*before, replace(phrase, text=words), *after]


def _known(atoms: list[Phrase], run: str) -> list[Phrase]:
    """A number goes with the next name if it comes first or reads 2x, else with the last."""
    phrases: list[Phrase] = []
    count = ""
    for index, atom in enumerate(atoms):
        following = atoms[index + 1].kind if index + 1 < len(atoms) else Is.NUMBER
        is_prefix = not phrases or re.fullmatch(r"(?i)\d|\d+ ?[x×*]|[a-z ]{3,}", atom.text)
        if atom.kind not in NUMBERS:
            words = atom.value if atom.kind is Is.RATING else unquoted(atom.text)
            phrases.append(replace(atom, text=words, count=count, run=run))
            count = ""
        elif atom.kind is not Is.PRICE and following not in NUMBERS and is_prefix:
            count = "2" if atom.text.lower() == "pair of" else atom.value
        elif phrases and phrases[-1].kind not in NUMBERS:
            phrases[-1] = _with_numbers(phrases[-1], [atom])
        else:
            phrases.append(atom)
    return phrases


def _with_numbers(phrase: Phrase, atoms: list[Phrase]) -> Phrase:
    for atom in atoms:
        if atom.kind is Is.TIMES and phrase.count in ("", atom.value):
            phrase = replace(phrase, count=atom.value)
        elif atom.kind is Is.PRICE:
            phrase = replace(phrase, prices=(*phrase.prices, atom.value.lstrip("-−")))
        else:
            phrase = replace(phrase, numbers=(*phrase.numbers, atom.value.lstrip("-−")))
    return phrase
