"""The documents that can be printed: one force, or a night's pack. They need no database."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from forcebuilder.rosters.documents import Chapter, Document, as_json, render
from forcebuilder.rosters.fma import printout
from forcebuilder.rosters.fma.roster import roster_of
from forcebuilder.rosters.fonts import glyph_warning
from forcebuilder.rosters.options import DEFAULTS, Options
from rules.fma import CostedForce


class PackEntry(NamedTuple):
    player: str
    costed: CostedForce
    # Why the list isn't legal, if it isn't.
    reasons: tuple[str, ...] = ()


def force_document(
    costed: CostedForce, options: Options = DEFAULTS, *, share_url: str = ""
) -> Document:
    return Document(
        title=costed.force.name,
        options=options,
        chapters=[partial(printout.chapter, costed, options, share_url=share_url)],
        inputs=(costed.force, share_url),
    )


def pack_document(
    title: str,
    entries: Sequence[Callable[[], PackEntry]],
    options: Options = DEFAULTS,
    *,
    inputs: object,
) -> Document:
    """A list of the entries, and then each from a new page. `inputs` is as for a Document."""

    def chapter(read: Callable[[], PackEntry]) -> Chapter:
        entry = read()
        return printout.chapter(entry.costed, options, player=entry.player, reasons=entry.reasons)

    chapters = [partial(chapter, read) for read in entries]
    return Document(title=title, options=options, chapters=chapters, inputs=inputs, contents=True)


def roster_pdf(costed: CostedForce, options: Options = DEFAULTS, *, share_url: str = "") -> bytes:
    return render(force_document(costed, options, share_url=share_url))


def font_warning(costed: CostedForce, options: Options = DEFAULTS) -> str:
    """Say what this force's PDF can't draw, or return "" if it can draw it all."""
    return glyph_warning(as_json(roster_of(costed, options)))
