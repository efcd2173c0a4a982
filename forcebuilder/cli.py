"""`forcebuilder COMMAND`: our own commands, and Django's for any other word."""

import io
import os
import sys
from importlib import import_module

from forcebuilder import __version__
from rules.refusal import Refusal

# Each module has `main(arguments: list[str]) -> None`, and sets Django up only if it needs it.
COMMANDS = {
    "serve": "forcebuilder.hosting.serve",
    "backup": "forcebuilder.hosting.backup",
    "restore": "forcebuilder.hosting.restore",
    "trim": "forcebuilder.hosting.trim",
    "cost": "forcebuilder.commands.cost",
    "convert": "forcebuilder.commands.convert",
}

USAGE = """\
usage: forcebuilder [COMMAND] [--help]

  serve                 run the site (the default)
  cost FILE             price a force file or spreadsheet
  convert FILE -o OUT   write it as a PDF, a spreadsheet, text or JSON
  backup FILE           save the whole site
  restore FILE          bring a saved site back
  trim                  remove old history and expired sign-ins now

Any other command is Django's, such as changepassword; `help` lists those."""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "forcebuilder.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe's default encoding can't hold every name.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        _dispatch(*sys.argv[1:])
    except Refusal as refusal:
        sys.exit(str(refusal))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _dispatch(command: str = "serve", *arguments: str) -> None:
    if command in ("-h", "--help"):
        print(USAGE)
    elif command in ("--version", "version"):
        print(f"Forcebuilder {__version__}")
    elif command.startswith("-"):
        _dispatch("serve", command, *arguments)
    elif command in COMMANDS:
        import_module(COMMANDS[command]).main(list(arguments))
    else:
        with import_module("forcebuilder.hosting.database").plain_errors():
            import_module("django.core.management").execute_from_command_line(sys.argv)
