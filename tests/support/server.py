"""The real commands, run as a host would run them."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Self
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))


def site_environment(folder: Path, **more: str) -> dict[str, str]:
    """For a command run as a player would run it, on a site in `folder`."""
    ours = ("DJANGO_", "FORCEBUILDER_", "DATABASE_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"FORCEBUILDER_DATA": str(folder)} | more


def command(folder: Path, *words: object, **environment: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [*MANAGE, *map(str, words)],
        env=site_environment(folder, **environment),
        capture_output=True,
        stdin=subprocess.DEVNULL,
        encoding="utf-8",
        timeout=180,
    )


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Server:
    """`serve` with two workers on a free port of loopback."""

    def __init__(self, folder: Path, **environment: str) -> None:
        self.folder, self.environment, self.port = folder, environment, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.program: tuple[str, ...] = MANAGE
        self.words: tuple[str, ...] = ("serve", "--port", str(self.port))
        self.log = folder.with_name(f"{folder.name}-{self.port}.log")
        self.process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.program, *self.words],
                env=site_environment(self.folder, **self.environment),
                cwd=self.folder.parent,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        deadline, opener = time.monotonic() + 180, build_opener(ProxyHandler({}))
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), opener.open(f"{self.url}/healthz", timeout=30):
                return
            time.sleep(0.05)
        self.stop()
        raise AssertionError(f"The server did not start:\n{self.output}")

    def stop(self) -> None:
        """Kills the server and its workers outright."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    @property
    def output(self) -> str:
        return self.log.read_text(encoding="utf-8")

    @property
    def workers(self) -> list[int]:
        assert self.process
        listed = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True)
        return [int(number) for number in listed.stdout.split()]

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
