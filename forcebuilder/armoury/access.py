from typing import TypeVar

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from forcebuilder.accounts.access import player_or_404
from forcebuilder.armoury.models import Design

D = TypeVar("D", bound=Design)


def my_design(request: HttpRequest, model: type[D], key: str, *, or_deleted: bool = False) -> D:
    """Return the player's own design. Anyone else's is a 404."""
    rows = model.with_deleted if or_deleted else model.objects
    return get_object_or_404(rows.filter(owner=player_or_404(request)), key=key)
