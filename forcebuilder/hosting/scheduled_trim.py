"""Trims the site when it starts and every few hours."""

import multiprocessing
import sys
import time

import django
from django.db import connection

from forcebuilder.hosting import database
from rules.refusal import Refusal

_SECONDS_BETWEEN = 6 * 3600


def trim_now() -> dict[str, int]:
    # A new process imports this module before Django is set up.
    from forcebuilder.hosting.trimming import trim

    with database.errors_as_refusals():
        database.refuse_newer(database.applied(connection), "The database")
        return trim()


def try_to_trim() -> None:
    """Trim, or say why not. A site that can't be trimmed just now should still run."""
    django.setup()
    try:
        trim_now()
    except Refusal as refusal:
        print(f"Old history was not trimmed. {refusal}", file=sys.stderr)


def every_few_hours(seconds: float = _SECONDS_BETWEEN) -> None:
    """Trim in a new process each time, since the server forks and must hold no connection."""
    while True:
        time.sleep(seconds)
        process = multiprocessing.get_context("spawn").Process(target=try_to_trim, daemon=True)
        process.start()
        process.join()
