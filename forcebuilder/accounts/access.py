"""Who is asking."""

from django.contrib.auth import login
from django.http import Http404, HttpRequest

from forcebuilder.accounts import rate_limits
from forcebuilder.accounts.models import Player


def known_player(request: HttpRequest) -> Player | None:
    """The guest or signed-in player; None for a browser that has saved nothing yet."""
    return request.user if isinstance(request.user, Player) else None


def player_or_404(request: HttpRequest) -> Player:
    if player := known_player(request):
        return player
    raise Http404


def writing_player(request: HttpRequest) -> Player:
    """The owner for something about to be saved. A stranger becomes a guest here."""
    if player := known_player(request):
        return player
    rate_limits.spend(request, "guests")
    guest = Player.objects.create_guest()
    login(request, guest)
    return guest
