"""Where a list to print or play comes from."""

from collections.abc import Callable
from dataclasses import dataclass

from django.http import HttpRequest

from forcebuilder.forces import games, models, store
from forcebuilder.forces.access import my_force
from forcebuilder.web.http import public_url


@dataclass(frozen=True)
class Source:
    """A costed list of either game that this request may see. `home` is the page to go back to."""

    costed: games.Costed
    home: str
    # The whole address for the roster's QR code, or else the page where one can be made.
    share_url: str = ""
    share_page: str = ""


# Sharing is a higher app, so it adds its finder here. A finder gives the path of a link that
# already shows this list, or "". It never makes one: printing must not publish a list.
share_link_finders: list[Callable[[models.Force, games.Costed], str]] = []


def own_force(request: HttpRequest, key: str) -> Source:
    record = my_force(request, key)
    costed, home = games.cost(store.load(record)), record.get_absolute_url()
    path = next(filter(None, (find(record, costed) for find in share_link_finders)), "")
    return Source(costed, home, path and public_url(request, path), f"{home}share")
