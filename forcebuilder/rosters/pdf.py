"""PDFs, set by typst. They need no database. One past the limit on length is a Refusal."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from forcebuilder.rosters.fma.cards import card_pages
from forcebuilder.rosters.fma.chits import squad_chits
from forcebuilder.rosters.fma.roster import roster_of
from forcebuilder.rosters.fonts import glyph_warning, needs_system_fonts, own_fonts
from forcebuilder.rosters.length import check_cards, check_pages, roster_pages
from forcebuilder.rosters.options import DEFAULTS, Layout, Options
from forcebuilder.rosters.typesetter import typeset
from rules.fma import CostedForce


class PackEntry(NamedTuple):
    player: str
    costed: CostedForce
    # Why the list isn't legal, if it isn't.
    reasons: tuple[str, ...] = ()


def roster_pdf(costed: CostedForce, options: Options = DEFAULTS, *, share_url: str = "") -> bytes:
    force = printout(costed, options, share_url=share_url)
    return _typeset(costed.force.name, [force], options, contents=False)


def pack_pdf(title: str, entries: Sequence[PackEntry], options: Options = DEFAULTS) -> bytes:
    """A page that lists the entries, and then each force from a new page."""
    forces = [
        printout(entry.costed, options, player=entry.player) | {"reasons": entry.reasons}
        for entry in entries
    ]
    return _typeset(title, forces, options, contents=True)


def printout(
    costed: CostedForce, options: Options, *, share_url: str = "", player: str = ""
) -> dict[str, Any]:
    """All that the chosen layout shows of one force."""
    roster = roster_of(costed, options, share_url=share_url, player=player)
    return {
        "roster": roster,
        "cards": card_pages(roster) if options.layout is Layout.CARDS else [],
        "chits": squad_chits(costed) if options.layout is Layout.CHITS else [],
    }


def font_warning(costed: CostedForce, options: Options = DEFAULTS) -> str:
    """Says what this force's PDF can't draw, or is "" if it can draw it all."""
    return glyph_warning(_json(roster_of(costed, options)))


def _typeset(
    title: str, forces: list[dict[str, Any]], options: Options, *, contents: bool
) -> bytes:
    if options.layout is Layout.ROSTER:
        check_pages(sum(roster_pages(force["roster"]) for force in forces))
    check_cards(sum(len(page) for force in forces for page in force["cards"]))
    # Players' text reaches typst only as data, never as markup.
    data = _json({"title": title, "contents": contents, "forces": forces})
    inputs = {"data": data, "options": _json(options), "font-warning": glyph_warning(data)}
    return typeset("main.typ", inputs, own_fonts(), system_fonts=needs_system_fonts(data))


def _json(value: object) -> str:
    return json.dumps(value, default=vars, ensure_ascii=False)
