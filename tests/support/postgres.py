"""A throwaway PostgreSQL on loopback, with a folder and a port of its own."""

import os
import shutil
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path
from typing import Self

from tests.support.server import free_port


def programs_folder() -> Path | None:
    debian = max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
    found = debian or shutil.which("pg_ctl")
    return Path(found).resolve().parent if found else None


class Postgres:
    def __init__(self, within: Path | None = None) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="forcebuilder-postgres-", dir=within))
        self.port = free_port()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        self._numbers = count()

    def _run(self, program: str, *words: object, check: bool = True) -> None:
        folder = programs_folder()
        assert folder, "PostgreSQL is not installed."
        done = subprocess.run(
            [folder / program, *map(str, words)],
            user=self._user,
            cwd=self.folder,
            env={"PGDATA": str(self.folder / "data"), "PATH": os.defpath},
            capture_output=True,
            text=True,
            timeout=180,
        )
        assert done.returncode == 0 or not check, done.stdout + done.stderr

    def start(self) -> None:
        # Only the process is ever killed, so nothing has to reach the disk.
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "-o", options)

    def stop(self) -> None:
        """With no shutdown, as in a crash."""
        self._run("pg_ctl", "stop", "--mode", "immediate", check=False)

    def new_database(self) -> str:
        """Its DATABASE_URL."""
        name = f"site{next(self._numbers)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", self.port, "-U", "club", name)
        return f"postgres://club@127.0.0.1:{self.port}/{name}"

    def __enter__(self) -> Self:
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "-U", "club", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


if __name__ == "__main__":
    # python -m tests.support.postgres COMMAND runs it with DATABASE_URL naming a new database.
    with Postgres() as postgres:
        variables = os.environ | {"DATABASE_URL": postgres.new_database()}
        sys.exit(subprocess.call(sys.argv[1:], env=variables))
