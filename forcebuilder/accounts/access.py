"""Who is asking."""

from django.contrib.auth import login
from django.http import Http404, HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

from forcebuilder.accounts import rate_limits
from forcebuilder.accounts.models import Player


class SignInFirst(Exception):
    """The page is for a player with an account. It becomes a redirect to the sign-in page."""


def known_player(request: HttpRequest) -> Player | None:
    """The guest or signed-in player; None for a browser that has saved nothing yet."""
    return request.user if isinstance(request.user, Player) else None


def player_or_404(request: HttpRequest) -> Player:
    if player := known_player(request):
        return player
    raise Http404


def account_holder(request: HttpRequest) -> Player:
    player = known_player(request)
    if player is None or player.is_guest:
        raise SignInFirst
    return player


def current_guest(request: HttpRequest) -> Player | None:
    player = known_player(request)
    return player if player and player.is_guest else None


def writing_player(request: HttpRequest) -> Player:
    """The owner for something about to be saved. A stranger becomes a guest here."""
    if player := known_player(request):
        return player
    rate_limits.spend(request, "guests")
    guest = Player.objects.create_guest()
    login(request, guest)
    return guest


def next_page(request: HttpRequest, otherwise: str = "/") -> str:
    """The page that `?next=` asks for, if it is one of ours."""
    asked = request.GET.get("next", "")
    is_ours = asked.startswith("/") and url_has_allowed_host_and_scheme(asked, None)
    return asked if is_ours and asked.isprintable() and len(asked) < 500 else otherwise
