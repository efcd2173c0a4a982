"""The settings that a host gives as environment variables."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    named = os.environ.get("FORCEBUILDER_DATA")
    folder = Path(named).expanduser() if named else user_data_path("forcebuilder", appauthor=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def secret_key(folder: Path) -> str:
    if given := os.environ.get("FORCEBUILDER_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    if not path.exists():
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()
