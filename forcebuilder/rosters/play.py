"""The play view, as a page and as one file. Nothing here needs a database."""

import hashlib
from base64 import b64encode
from functools import cache
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string

from forcebuilder.rosters.fma.game import fingerprint, game_list
from forcebuilder.rosters.fma.roster import roster_of
from forcebuilder.rosters.options import DEFAULTS
from rules.fma import CostedForce
from rules.fma.stance import Stance

_STYLES = ("css/theme.css", "css/pieces.css", "css/play.css")
_SCRIPTS = (
    "js/double-tap.js",
    "js/play/changes.js",
    "js/play/game.js",
    "js/play/view.js",
    "js/play/controls.js",
)


def play_context(costed: CostedForce, *, game: str) -> dict[str, Any]:
    """`game` is the name that the browser keeps the markers under."""
    return {
        "list": game_list(costed),
        "game": game,
        "stances": list(Stance),
        "styles": _STYLES,
        "scripts": (*_SCRIPTS, "js/play/online.js"),
    }


def single_file(costed: CostedForce, *, origin: str = "") -> bytes:
    """Files with the same `origin` (by default, the force's name) carry on the same game."""
    style, script = _joined((*_STYLES, "css/paper.css")), _joined(_SCRIPTS)
    context = play_context(costed, game=fingerprint(origin or costed.force.name)) | {
        "roster": roster_of(costed),
        "options": DEFAULTS,
        "style": style,
        "script": script,
        "style_hash": _hash(style),
        "script_hash": _hash(script),
    }
    return render_to_string("rosters/play_file.html", context).encode()


@cache
def _joined(names: tuple[str, ...]) -> str:
    static = settings.ASSETS / "static"
    return "\n".join((static / name).read_text(encoding="utf-8") for name in names)


def _hash(text: str) -> str:
    return b64encode(hashlib.sha256(text.encode()).digest()).decode()
