"""Makes a worker notice when the SQLite file is moved, deleted or unmounted under it.

Left alone, open connections would go on acknowledging edits into a file that is gone, and new
ones would make an empty database in its place.
"""

import threading
from pathlib import Path

from django.core.signals import request_started
from django.db import connection


def watch() -> None:
    if connection.vendor != "sqlite":
        return
    path, thread = Path(connection.settings_dict["NAME"]), threading.local()
    connection.settings_dict["NAME"] = f"{path.as_uri()}?mode=rw"

    def reconnect_if_changed(**_: object) -> None:
        found = _identity(path)
        if found != getattr(thread, "file", found):
            connection.close()
        thread.file = found

    request_started.connect(reconnect_if_changed, weak=False)


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
