"""The play view as one file. Nothing here needs Django's settings or a database."""

import hashlib
from base64 import b64encode
from functools import cache

from django.template import Context, Engine

from forcebuilder.rosters.assets import STATIC, TEMPLATES
from forcebuilder.rosters.game import fingerprint, game_list
from forcebuilder.rosters.options import DEFAULTS
from forcebuilder.rosters.roster import roster_of
from rules.fma import CostedForce

_STYLES = ("css/theme.css", "css/pieces.css", "css/play.css", "css/paper.css")
_SCRIPTS = ("js/play/game.js", "js/play/view.js", "js/play/controls.js")


def single_file(costed: CostedForce, *, origin: str = "") -> bytes:
    """Files with the same `origin` (by default, the force's name) carry on the same game."""
    style, script = _joined(_STYLES), _joined(_SCRIPTS)
    context = {
        "list": game_list(costed),
        "game": fingerprint(origin or costed.force.name),
        "roster": roster_of(costed),
        "options": DEFAULTS,
        "style": style,
        "script": script,
        "style_hash": _hash(style),
        "script_hash": _hash(script),
    }
    template = _engine().get_template("rosters/play_file.html")
    return template.render(Context(context, use_l10n=False, use_tz=False)).encode()


@cache
def _engine() -> Engine:
    return Engine(dirs=[str(TEMPLATES)])


@cache
def _joined(names: tuple[str, ...]) -> str:
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)


def _hash(text: str) -> str:
    return b64encode(hashlib.sha256(text.encode()).digest()).decode()
