from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from forcebuilder.accounts import resets
from forcebuilder.accounts.models import Player
from rules.words import clean_line, closest, unknown


class Command(BaseCommand):
    help = "Print a link with which a player can choose a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="+", help="the name that they sign in with")

    def handle(self, *args: Any, **options: Any) -> None:
        name = clean_line(" ".join(options["name"]))
        player = Player.objects.called(name).first()
        if player is None:
            names = map(str, Player.objects.exclude(username=None))
            raise CommandError(str(unknown("account", name, closest(name, names))))
        self.stdout.write(
            f"Give this link to {player} and nobody else. "
            f"It works once, within {resets.days_to_use()} days."
        )
        self.stdout.write(
            (settings.PUBLIC_URL or "http://127.0.0.1:8000") + resets.reset_path(player)
        )
        if not settings.PUBLIC_URL:
            self.stdout.write(
                "If they reach the site at another address, start the link with that."
            )
