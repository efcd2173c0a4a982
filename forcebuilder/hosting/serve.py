"""`serve`: bring the database and static files up to date, then run the site."""

import argparse
import gc
import multiprocessing
import os
import threading
from collections.abc import Callable
from importlib import import_module
from wsgiref.types import WSGIApplication

import django
from django.urls import reverse
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from forcebuilder.hosting import doorway, listening, preparation, sqlite_file, trim


def main(arguments: list[str]) -> None:
    options = _parser().parse_args(arguments)
    django.setup()
    address = listening.free_address(options.host, options.port)
    preparation.prepare()
    _load_site()
    server = Granian(
        "forcebuilder.wsgi:application",
        address=address,
        port=options.port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=options.workers,
        blocking_threads=doorway.THREADS,
        respawn_failed_workers=True,
        workers_kill_timeout=10,
        log_level=LogLevels.error,
    )
    _in_background(lambda: listening.greet_when_ready(address, options.port))
    _in_background(trim.every_few_hours)
    server.serve(target_loader=_start_worker, wrap_loader=False)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="forcebuilder serve", description="Run the site.")
    parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets the network in (default: this machine)"
    )
    parser.add_argument("--port", type=_from_one_to(65_535), default=8000, help="default: 8000")
    parser.add_argument("--workers", type=_from_one_to(64), default=2, help="processes; default: 2")
    return parser


def _from_one_to(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not 1 <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"must be from 1 to {most}")
        return int(text)

    return number


def _in_background(task: Callable[[], None]) -> None:
    threading.Thread(target=task, daemon=True).start()


def _load_site() -> WSGIApplication:
    """Loaded before the fork, the code is shared by the workers and ready for a first request."""
    application: WSGIApplication = import_module("forcebuilder.wsgi").application
    reverse("web:healthz")
    # Spares every later collection from walking it all.
    gc.freeze()
    return application


def _start_worker() -> WSGIApplication:
    _in_background(_leave_with_parent)
    application = _load_site()
    sqlite_file.watch()
    return doorway.with_doorway(application)


def _leave_with_parent() -> None:
    """A worker that outlived a killed server would hold the port against its successor."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
