"""Storing a list once it is confirmed: all of it, and once however often it is sent."""

from dataclasses import replace
from functools import partial

from django.db import IntegrityError
from django.http import QueryDict

from forcebuilder.accounts.models import Player
from forcebuilder.forces import models, ready_made, store, writer
from forcebuilder.formats.force_file import check_fits_a_file
from rules.digests import digest
from rules.fma import Force
from rules.fma.arrivals import Arrivals
from rules.words import counted, next_name


def confirmation_id(player: Player, posted: QueryDict) -> str:
    """The same for a confirmation that is sent twice, and another for any other."""
    fields = sorted(item for item in posted.lists() if item[0] != "csrfmiddlewaretoken")
    return digest((player.key, fields))


def create(player: Player, force: Force, confirmation: str) -> models.Force:
    mine = models.Force.objects.owned_by(player)
    named = replace(force, name=next_name(force.name, mine.values_list("name", flat=True)))
    try:
        return store.create(player, named, key=confirmation)
    except IntegrityError:
        return mine.filter(key=confirmation).first() or store.create(player, named)


def add(player: Player, record: models.Force, force: Force, confirmation: str) -> writer.Outcome:
    return writer.edit(writer.Ticket(player, record.key, confirmation), partial(joining, force))


def joining(arriving: Force, force: Force) -> writer.Change:
    """`force` with the squads of another, priced by its own method and house rules."""
    is_untouched = force.squads == (ready_made.SQUADS["blank"],) and arriving.squads
    arrivals = Arrivals(replace(force, squads=()) if is_untouched else force)
    for squad in arriving.squads:
        arrivals.add_squad(squad)
    check_fits_a_file(arrivals.force)
    label = f"Imported {counted(sum(1 for _ in arriving.figures), 'figure')}"
    return writer.Change(arrivals.force, label, tuple(arrivals.notices), announce=True)
