"""`trim`: remove old history, expired sign-ins and empty guests. `serve` does this by itself."""

import argparse
import multiprocessing
import sys
import time

import django
from django.db import connection

from forcebuilder.hosting import database
from rules.refusal import Refusal

_SECONDS_BETWEEN = 6 * 3600


def main(arguments: list[str]) -> None:
    argparse.ArgumentParser(prog="forcebuilder trim", description=__doc__).parse_args(arguments)
    django.setup()
    for things, count in _trim().items():
        print(f"{count:>9,} {things} removed")


def _trim() -> dict[str, int]:
    from forcebuilder.hosting.trimming import trim

    with database.plain_errors():
        database.refuse_newer(database.applied(connection), "The database")
        return trim()


def quietly() -> None:
    """A site that can't be trimmed just now should still run."""
    django.setup()
    try:
        _trim()
    except Refusal as refusal:
        print(f"Old history was not trimmed. {refusal}", file=sys.stderr)


def every_few_hours(seconds: float = _SECONDS_BETWEEN) -> None:
    """In a process of its own, since the server forks its workers and must hold no connection."""
    while True:
        time.sleep(seconds)
        process = multiprocessing.get_context("spawn").Process(target=quietly, daemon=True)
        process.start()
        process.join()
