"""How much room text needs on paper.

The PDF and the print page must break in the same places, so this is worked out once, here. Widths
are in ems, and err on the wide side of any font that may draw the text.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")

_WORD = re.compile(r"[^ ]+ *| +")


@lru_cache(maxsize=4096)
def _width(letter: str) -> float:
    if letter in " .,:;'!|ijlI":
        return 0.28
    if letter in "mwMW@%":
        return 0.85
    if letter < "\u0180":
        return 0.6 if letter.isupper() or not letter.isalpha() else 0.5
    if unicodedata.combining(letter):
        return 0
    return 1.1 if letter.isupper() or unicodedata.east_asian_width(letter) in ("W", "F") else 0.8


def wrap(text: str, ems: float) -> list[str]:
    """The lines of `text` at this width. Joined together, they are `text` again."""
    return [line for paragraph in text.splitlines(True) for line in _wrapped(paragraph, ems)]


def _wrapped(paragraph: str, ems: float) -> Iterator[str]:
    line, used = "", 0.0
    for word in _WORD.findall(paragraph):
        needs = sum(map(_width, word))
        if line and used + needs > ems:
            yield line
            line, used = "", 0
        for part in [word] if needs <= ems else word:
            if used + (more := sum(map(_width, part))) > ems:
                yield line
                line, used = "", 0
            line, used = line + part, used + more
    yield line


@dataclass(frozen=True)
class Type:
    """A size of type: its em and its line, in millimetres."""

    em: float
    line: float

    def height(self, text: str, width: float) -> float:
        return len(wrap(text, width / self.em)) * self.line


def batches(things: Sequence[T], size: int) -> list[Sequence[T]]:
    return [things[start : start + size] for start in range(0, len(things), size)]


def tidied(notes: str) -> str:
    """Notes without the tabs and runs of blank lines that only waste paper."""
    lines = (" ".join(line.split()) for line in notes.splitlines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def shortened(name: str, ems: float) -> str:
    """At most two lines. The end stays, since a number there is what tells figures apart."""
    if len(wrap(name, ems)) <= 2:
        return name
    start, end = wrap(name, ems - 1)[0], wrap(name[::-1], ems - 1)[0][::-1]
    return f"{start.strip()}… {end.strip()}"
