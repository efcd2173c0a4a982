"""`forcebuilder COMMAND`: our own commands, and Django's for any other word."""

import io
import os
import sys
from importlib import import_module

from rules.refusal import Refusal

# Each module has `main(arguments: list[str]) -> None`, and sets Django up only if it needs it.
COMMANDS = {
    "serve": "forcebuilder.hosting.serve",
    "backup": "forcebuilder.hosting.backup",
    "restore": "forcebuilder.hosting.restore",
    "cost": "forcebuilder.commands.cost",
    "convert": "forcebuilder.commands.convert",
}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "forcebuilder.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe's default encoding can't hold every name.
        sys.stdout.reconfigure(encoding="utf-8")
    command, *arguments = sys.argv[1:] or ["serve"]
    try:
        if command in COMMANDS:
            import_module(COMMANDS[command]).main(arguments)
        else:
            import_module("django.core.management").execute_from_command_line(sys.argv)
    except Refusal as refusal:
        sys.exit(str(refusal))
