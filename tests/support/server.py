import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

from tests.support.examples import ROOT


def site_environment(folder, **more):
    """For a command run as a player would run it, on a site in `folder`."""
    ours = ("DJANGO_", "FORCEBUILDER_", "DATABASE_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"FORCEBUILDER_DATA": str(folder)} | more


def command(folder, *words, **environment):
    return subprocess.run(
        [sys.executable, ROOT / "manage.py", *map(str, words)],
        env=site_environment(folder, **environment),
        capture_output=True,
        stdin=subprocess.DEVNULL,
        encoding="utf-8",
        timeout=180,
    )


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, folder, **environment):
        self.folder, self.environment, self.port = folder, environment, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None

    def start(self):
        self.process = subprocess.Popen(
            [sys.executable, ROOT / "manage.py", "serve", "--port", str(self.port)],
            env=site_environment(self.folder, **self.environment),
            start_new_session=True,
        )
        deadline = time.monotonic() + 180
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), build_opener(ProxyHandler({})).open(f"{self.url}/healthz"):
                return
            time.sleep(0.1)
        self.stop()
        raise AssertionError("The server did not start.")

    def stop(self):
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
