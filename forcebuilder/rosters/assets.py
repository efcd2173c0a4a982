"""Where the templates and static files are, for code that runs without the site's settings."""

from pathlib import Path

# A wheel carries them inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parents[1]
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

TEMPLATES = _ASSETS / "templates"
STATIC = _ASSETS / "static"
