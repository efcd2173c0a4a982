"""One drill on one kind of database."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tests.support.postgres import Postgres, programs_folder
from tests.support.server import Server


class CannotRun(Exception):
    """This machine lacks something that the drill needs."""


@dataclass
class Trial:
    folder: Path
    database: str
    short: bool
    postgres: Postgres | None = field(default=None, init=False)

    @contextmanager
    def site(
        self, *, disk: Path | None = None, rate_limits: str = "off", player_limits: str = ""
    ) -> Iterator[Server]:
        """A running site with an empty database, which is kept on `disk` if one is given."""
        variables = {
            "FORCEBUILDER_RATE_LIMITS": rate_limits,
            "FORCEBUILDER_PLAYER_LIMITS": player_limits,
        }
        with ExitStack() as running:
            if self.database == "postgresql":
                if not programs_folder():
                    raise CannotRun("PostgreSQL is not installed")
                self.postgres = running.enter_context(Postgres(within=disk))
                variables["DATABASE_URL"] = self.postgres.new_database()
            server = Server((disk or self.folder) / "site", **variables)
            server.log = self.folder / "server.log"
            yield running.enter_context(server)


# Asserts what must hold, and says in a line what it saw.
Drill = Callable[[Trial], str]
