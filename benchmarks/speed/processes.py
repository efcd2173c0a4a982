"""The machine, and the server's processes on it."""

import os
import platform
import sqlite3
import subprocess
from collections.abc import Iterator

from benchmarks.speed.measures import Effort, Measure
from tests.support.server import Server


def machine() -> str:
    return (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} processors, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, 2 workers"
    )


def memory(server: Server, effort: Effort) -> Iterator[Measure]:
    workers = ",".join(map(str, server.workers))
    listed = subprocess.run(["ps", "-o", "rss=", "-p", workers], capture_output=True, check=True)
    sizes = [int(kibibytes) * 1024 / 1e6 for kibibytes in listed.stdout.split()]
    detail = f"resident; the other holds {min(sizes):.0f} MB"
    yield Measure("The larger worker's memory after the run", max(sizes), "MB", 180, detail)
