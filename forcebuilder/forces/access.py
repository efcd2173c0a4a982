from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from forcebuilder.accounts.access import player_or_404
from forcebuilder.forces.models import Force


def my_force(request: HttpRequest, key: str) -> Force:
    """Someone else's force is a 404, exactly like one that doesn't exist."""
    # A key may come from a form, and PostgreSQL can't be asked about text with a NUL in it.
    if not key.isalnum():
        raise Http404
    return get_object_or_404(Force.objects.owned_by(player_or_404(request)), key=key)
