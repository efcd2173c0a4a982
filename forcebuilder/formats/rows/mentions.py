"""Taking a Weapons cell apart, into the weapons and reloads that it mentions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from forcebuilder.formats.rows.names import singulars
from forcebuilder.formats.rows.quoting import spans_between, unquoted
from forcebuilder.formats.rows.values import LIST_SEPARATOR, NUMBER_WORDS, is_nothing
from rules import limits
from rules.fma import Weapon
from rules.fma.lookup import Shelf
from rules.refusal import Refusal
from rules.words import fold

UNARMED = "unarmed"

_NUMBER = r"[-−]?\d[\d.]{0,20}"
_WORD = "|".join(NUMBER_WORDS)
_PLAINLY_COUNTED = (
    rf"\(?(?P<count>{_NUMBER}) ?[x×*]\)? (?P<name>.+)",
    rf"\(?[x×]?(?P<count>{_NUMBER}|{_WORD})\)? (?P<name>.+)",
    rf"(?P<name>.+?)(?: [x×*]| ?[(\[][x×]) ?(?P<count>{_NUMBER})[)\]]?",
)
# These may as well be part of a name, as in Laser Mk 2, so they count only with a known weapon.
_PERHAPS_COUNTED = (
    rf"(?P<count>{_NUMBER}) ?[x×*](?P<name>.+)",
    rf"(?P<name>.+?)[x×*(] ?(?P<count>{_NUMBER})\)?",
    rf"(?P<name>.+?)(?::| -)? [(\[]?(?P<count>{_NUMBER}) ?[x×]?[)\]]?",
    r"an? (?P<name>.+)(?P<count>)",
)
_RELOADS = r"(?:(?:extra|spare) )?reloads?|(?:extra|spare) rounds?"
_SEPARATOR = rf"{LIST_SEPARATOR}|[ (](?=(?:\d\d?|{_WORD}) ?[x×]? ?(?:{_RELOADS})\b)"
# Each entry may have its reloads, and a typed name may hold a separator or two.
_MOST_PARTS = 4 * limits.WEAPON_ENTRIES
_MOST_PARTS_IN_A_NAME = 4
_LONGEST_PART = 3 * limits.NAME


@dataclass(frozen=True)
class Mention:
    """One part of the cell. It is of a `weapon`, of reloads, or of something unknown."""

    name: str
    count: str = ""
    weapon: Weapon | None = None
    is_reloads: bool = False
    is_plural: bool = False

    @property
    def is_known(self) -> bool:
        return self.is_reloads or self.weapon is not None


class Mentions:
    """Goes by one shelf's names. Lists repeat themselves, so it remembers each part."""

    def __init__(self, shelf: Shelf[Weapon]) -> None:
        self._shelf = shelf
        self._seen: dict[str, Mention] = {}

    def within(self, cell: str) -> list[Mention]:
        text = re.sub(r"(?i)\bn/a\b", "", cell) if '"' not in cell else cell
        spans = [(a, b) for a, b in spans_between(_SEPARATOR, text) if text[a:b].strip(" ()")]
        mentions = [
            mention
            for mention in self._joined(text, spans[:_MOST_PARTS])
            if mention.is_known or not (is_nothing(mention.name) or fold(mention.name) == UNARMED)
        ]
        entries = sum(not mention.is_reloads for mention in mentions)
        if entries > limits.WEAPON_ENTRIES or len(spans) > _MOST_PARTS:
            raise Refusal(f"a figure can have at most {limits.WEAPON_ENTRIES} weapon entries")
        return mentions

    def _joined(self, text: str, spans: list[tuple[int, int]]) -> Iterator[Mention]:
        """Parts that mean nothing alone may be one name, such as Sword & Board."""
        alone = [self._mention(text[start:end]) for start, end in spans]
        first = 0
        while first < len(spans):
            mention, last = alone[first], first
            for end in range(first + 1, min(first + _MOST_PARTS_IN_A_NAME, len(spans))):
                if not all(part.is_known for part in alone[first : end + 1]):
                    whole = self._mention(text[spans[first][0] : spans[end][1]])
                    mention, last = (whole, end) if whole.weapon else (mention, last)
            yield mention
            first = last + 1

    def _mention(self, part: str) -> Mention:
        if part not in self._seen:
            self._seen[part] = self._understood(" ".join(part.split()))
        return self._seen[part]

    def _understood(self, part: str) -> Mention:
        if len(part) > _LONGEST_PART:
            return Mention(part)
        whole = self._looked_up(part)
        if whole.is_known:
            return whole
        plain, perhaps = (self._counted(part, p) for p in (_PLAINLY_COUNTED, _PERHAPS_COUNTED))
        known = [mention for mention in plain + perhaps if mention.is_known]
        return (known or plain or [whole])[0]

    def _counted(self, part: str, patterns: tuple[str, ...]) -> list[Mention]:
        matches = (re.fullmatch(pattern, part, re.IGNORECASE) for pattern in patterns)
        return [self._looked_up(match["name"], match["count"]) for match in matches if match]

    def _looked_up(self, typed: str, count: str = "") -> Mention:
        name = unquoted(typed)
        weapon = self._shelf.find(name)
        if weapon or name != typed:
            return Mention(name, count, weapon)
        if re.fullmatch(_RELOADS, fold(name)):
            return Mention(name, count, is_reloads=True, is_plural=fold(name).endswith("s"))
        weapon = next(filter(None, map(self._shelf.find, singulars(name))), None)
        return Mention(name, count, weapon, is_plural=weapon is not None)
