"""Making a new force from a request that may arrive twice."""

from dataclasses import replace

from django.db import IntegrityError
from django.http import HttpRequest

from forcebuilder.accounts.models import Player
from forcebuilder.forces import models, store
from forcebuilder.forces.access import my_force
from forcebuilder.forces.games import AnyForce
from forcebuilder.web.keys import new_key
from rules.digests import digest
from rules.words import next_name


def create_once(request: HttpRequest, player: Player, force: AnyForce) -> models.Force:
    """Store a new list under a free name. A repeated request gets the list that it made."""
    asked = (player.key, request.path, request.POST.get("start"), request.POST.get("operation"))
    key = digest(asked) if asked[-1] else new_key()
    taken = models.Force.objects.owned_by(player).values_list("name", flat=True)
    try:
        return store.create(player, replace(force, name=next_name(force.name, taken)), key=key)
    except IntegrityError:
        return my_force(request, key)
