"""The fonts that PDFs are set in, and the characters that none of them has."""

from functools import cache

import typst

from forcebuilder.rosters.assets import STATIC


@cache
def fonts() -> typst.Fonts:
    """Our own face, with the system's for other scripts. Finding those is slow, so it is kept."""
    return typst.Fonts(font_paths=[STATIC / "vendor" / "barlow"])


def glyph_warning(text: str) -> str:
    return ""
