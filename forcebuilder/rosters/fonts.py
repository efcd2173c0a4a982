"""The fonts that PDFs are set in, and the characters that none of them has."""

import re
from functools import cache, lru_cache

import typst
from django.conf import settings

from rules.words import counted

_MOST_CHECKED, _MOST_NAMED = 5_000, 8
_PROBE = b"""
#set document(date: datetime(year: 2000, month: 1, day: 1))
#for letter in sys.inputs.letters.codepoints() { par(letter) }
"""
_UNDRAWN = re.compile(r'the text `"(?:\\u\{(\w+)\}|(.))"` could not be displayed')


@cache
def fonts() -> typst.Fonts:
    """Our own face, with the system's for other scripts. Finding those is slow, so it is kept."""
    return typst.Fonts(font_paths=[settings.ASSETS / "static" / "vendor" / "barlow"])


def glyph_warning(text: str) -> str:
    """Says what a PDF can't draw of this text, or is "" if it can draw it all."""
    unusual = sorted(letter for letter in set(text) if letter > "\xff")
    missing = _missing("".join(unusual[:_MOST_CHECKED]))
    if not missing:
        return ""
    named = ", ".join(f"U+{code:04X}" for code in missing[:_MOST_NAMED])
    more = " and more" if len(missing) > _MOST_NAMED else ""
    return (
        f"No font on the computer that makes the PDF has {counted(len(missing), 'character')} "
        f"in this list ({named}{more}), so the PDF shows a box for each. "
        "Installing a font that has them, such as Noto, mends this."
    )


@lru_cache(maxsize=64)
def _missing(letters: str) -> tuple[int, ...]:
    # typst is silent about a missing glyph, except under PDF/A, which forbids them.
    try:
        inputs = {"letters": letters}
        typst.compile(_PROBE, font_paths=fonts(), sys_inputs=inputs, pdf_standards=["a-2b"])
    except typst.TypstError as error:
        found = _UNDRAWN.findall(error.diagnostic)
        return tuple(sorted({int(code, 16) if code else ord(letter) for code, letter in found}))
    return ()
