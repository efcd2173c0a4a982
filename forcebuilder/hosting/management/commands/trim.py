from typing import Any

from forcebuilder.hosting import scheduled_trim
from forcebuilder.hosting.management.base import HostingCommand


class Command(HostingCommand):
    help = "Remove old history, expired sign-ins and empty guests. `serve` does this by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        for things, count in scheduled_trim.trim_now().items():
            self.stdout.write(f"{count:>9,} {things} removed")
