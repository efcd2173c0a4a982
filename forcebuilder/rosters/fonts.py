"""The fonts that PDFs are set in, and the characters that none of them has."""

import re
from functools import lru_cache
from pathlib import Path

from django.conf import settings

from forcebuilder.rosters.typesetter import NotSet, typeset
from rules.words import counted

_MOST_CHECKED, _MOST_NAMED = 5_000, 8
_UNDRAWN = re.compile(r'the text `"(?:\\u\{(\w+)\}|(.))"` could not be displayed')


def own_fonts() -> Path:
    return Path(settings.ASSETS, "static", "vendor", "barlow")


def needs_system_fonts(text: str) -> bool:
    """Finding the system's fonts is slow, so they are used only for what our own face lacks."""
    return bool(_missing(_unusual(text), system_fonts=False))


def glyph_warning(text: str) -> str:
    """Says what a PDF can't draw of this text, or is "" if it can draw it all."""
    missing = _missing(_unusual(text), system_fonts=True) if needs_system_fonts(text) else ()
    if not missing:
        return ""
    named = ", ".join(f"U+{code:04X}" for code in missing[:_MOST_NAMED])
    more = " and more" if len(missing) > _MOST_NAMED else ""
    return (
        f"No font on the computer that makes the PDF has {counted(len(missing), 'character')} "
        f"in this list ({named}{more}), so the PDF shows a box for each. "
        "Installing a font that has them, such as Noto, mends this."
    )


def _unusual(text: str) -> str:
    return "".join(sorted(letter for letter in set(text) if letter > "\xff")[:_MOST_CHECKED])


@lru_cache(maxsize=128)
def _missing(letters: str, *, system_fonts: bool) -> tuple[int, ...]:
    if not letters:
        return ()
    # typst is silent about a missing glyph, except under PDF/A, which forbids them.
    try:
        inputs = {"letters": letters}
        typeset("probe.typ", inputs, own_fonts(), system_fonts=system_fonts, standard="a-2b")
    except NotSet as complaint:
        found = _UNDRAWN.findall(str(complaint))
        return tuple(sorted({int(code, 16) if code else ord(letter) for code, letter in found}))
    return ()
