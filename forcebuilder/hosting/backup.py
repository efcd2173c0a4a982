"""`backup FILE`: save the whole site, even while it is in use."""

import argparse
from pathlib import Path

import django
from django.conf import settings
from django.db import connection
from django.utils import timezone

from forcebuilder.hosting import archive, database
from rules.refusal import Refusal
from rules.words import counted

AUTOMATIC_BACKUPS_KEPT = 5


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="forcebuilder backup", description=__doc__)
    parser.add_argument("file", type=Path, help="an earlier backup of this name is replaced")
    path = parser.parse_args(arguments).file
    django.setup()
    _check_destination(path)
    with database.plain_errors():
        if not database.applied(connection):
            raise Refusal(
                f"There is no site in {database.described()}. "
                "Give this command the same FORCEBUILDER_DATA and DATABASE_URL as `serve`."
            )
        manifest = archive.write(path)
    print(f"Saved {contents(manifest)} to {path}. Keep it private: it holds their sign-ins.")


def _check_destination(path: Path) -> None:
    try:
        taken = path.exists() and not (path.is_file() and path.stat().st_size == 0)
    except OSError as error:
        raise Refusal(f"could not be written: {error.strerror}", where=str(path)) from None
    if taken and not (path.is_file() and archive.is_backup(path)):
        raise Refusal("is already there, and is not a backup. Name a new file.", where=str(path))


def contents(manifest: archive.Manifest) -> str:
    forces, players = manifest.count("forces_force"), manifest.count("accounts_player")
    return f"{counted(forces, 'force')} of {counted(players, 'player')}"


def automatic_path(occasion: str, ending: str) -> Path:
    folder: Path = settings.DATA_FOLDER / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"before-{occasion}-{timezone.now():%Y-%m-%d-%H%M%S-%f}.{ending}"


def back_up_before(occasion: str) -> Path:
    """Into the data folder, where the newest few for each kind of occasion are kept."""
    path = automatic_path(occasion, "zip")
    archive.write(path)
    for old in sorted(path.parent.glob(f"before-{occasion}-*.zip"))[:-AUTOMATIC_BACKUPS_KEPT]:
        old.unlink()
    return path
