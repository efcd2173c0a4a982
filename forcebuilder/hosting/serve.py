"""`serve`: bring the database and static files up to date, then run the site."""

import argparse
import sys

import django
from django.core.management import call_command
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="forcebuilder serve", description="Run the site.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args(arguments)
    django.setup()
    call_command("migrate", verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)
    connections.close_all()
    print(f"Forcebuilder is at http://{options.host}:{options.port}/", file=sys.stderr, flush=True)
    Granian(
        "forcebuilder.wsgi:application",
        address=options.host,
        port=options.port,
        interface=Interfaces.WSGI,
        workers=options.workers,
        blocking_threads=2,
        respawn_failed_workers=True,
        log_level=LogLevels.error,
    ).serve()
