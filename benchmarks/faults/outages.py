"""The database is full or gone. Edits must say so, and then mend with no restart."""

import os
import secrets
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.faults.trial import CannotRun, Trial
from tests.support.server import Server
from tests.support.visitor import Reply, Visitor

_TABS = 8
_MOST_EDITS = 300


class Writer:
    """Writes long notes from several connections, which reach both workers and their threads."""

    def __init__(self, server: Server) -> None:
        first = Visitor(server.url)
        self.force = first.new_force()
        self.tabs = [Visitor(server.url, first.cookies) for _ in range(_TABS)]
        self.saved, self.unsaved = 0, secrets.token_hex(2_000)
        self.notes = ""
        self.write_from_every_tab()

    def write(self, tab: Visitor) -> Reply:
        reply = tab.edit(self.force, "note-force", text=self.unsaved, operation=self.unsaved[:32])
        if reply.status == 200:
            self.saved, self.notes = self.saved + 1, self.unsaved
            self.unsaved = secrets.token_hex(2_000)
        else:
            assert reply.status >= 500, reply.text
            assert "not saved" in reply.text, reply.text
        return reply

    def write_from_every_tab(self) -> None:
        for tab in self.tabs:
            revision = self.write(tab).ok().headers["Forcebuilder-Revision"]
            assert int(revision) == self.saved, "An acknowledged edit was lost or doubled."
        assert self.tabs[0].force_file(self.force)["notes"] == self.notes
        self.tabs[0].get("/healthz").ok()


def full_disk(trial: Trial) -> str:
    with _small_disk(trial.folder) as disk, trial.site(disk=disk) as server:
        writer = Writer(server)
        with _filled(disk):
            # The database may have a little room left in files that it already has.
            tries = (writer.write(writer.tabs[n % _TABS]).status for n in range(_MOST_EDITS))
            assert any(status != 200 for status in tries), "The disk never filled."
            for tab in writer.tabs:
                writer.write(tab)
            assert writer.tabs[0].force_file(writer.force)["notes"] == writer.notes
        writer.write_from_every_tab()
    return "“not saved” while full, lists still opened, and saving resumed with nothing lost"


@contextmanager
def _small_disk(folder: Path) -> Iterator[Path]:
    disk = folder / "disk"
    disk.mkdir()
    # PostgreSQL's own user must be able to reach it.
    folder.chmod(0o711)
    mount = ["mount", "-t", "tmpfs", "-o", "size=160m", "forcebuilder-faults", str(disk)]
    if os.geteuid() != 0 or subprocess.run(mount, capture_output=True).returncode:
        raise CannotRun("it needs root on Linux, to mount a small disk")
    try:
        yield disk
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)


@contextmanager
def _filled(disk: Path) -> Iterator[None]:
    with (disk / "ballast").open("wb", buffering=0) as ballast, suppress(OSError):
        for _ in range(200):
            ballast.write(bytes(2**20))
    yield
    (disk / "ballast").unlink()


def lost_database(trial: Trial) -> str:
    with trial.site() as server:
        writer = Writer(server)
        for _ in range(1 if trial.short else 5):
            # At once, since on PostgreSQL each waits some seconds for a connection.
            with _away(trial, server), ThreadPoolExecutor(_TABS) as pool:
                assert all(reply.status >= 500 for reply in pool.map(writer.write, writer.tabs))
                assert writer.tabs[0].get("/healthz").status == 503
            writer.write_from_every_tab()
    return "“not saved” and /healthz 503 while away; the first edit after its return was saved"


@contextmanager
def _away(trial: Trial, server: Server) -> Iterator[None]:
    if trial.postgres:
        trial.postgres.stop()
        yield
        trial.postgres.start()
    else:
        file = server.folder / "forcebuilder.sqlite3"
        moved = file.rename(trial.folder / "elsewhere")
        yield
        assert not file.exists(), "An empty database was made in its place."
        moved.rename(file)
