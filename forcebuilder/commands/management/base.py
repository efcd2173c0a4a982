import argparse
from importlib import import_module
from typing import Any

from django.core.management.base import BaseCommand, CommandParser


class FileCommand(BaseCommand):
    """Gives a module of `forcebuilder.commands` its place among Django's commands.

    `cli` calls the module directly, because setting Django up would take longer than the command.
    """

    module: str
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("args", nargs=argparse.REMAINDER)

    def handle(self, *args: str, **options: Any) -> None:
        import_module(self.module).main(list(args))

    def run_from_argv(self, argv: list[str]) -> None:
        self.handle(*argv[2:])

    def print_help(self, prog_name: str, subcommand: str) -> None:
        self.handle("--help")
