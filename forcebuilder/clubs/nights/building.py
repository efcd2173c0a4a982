"""What the editor is told about the night that a list is being built for."""

from django.db.models import Q

from forcebuilder.clubs.models import Entry, Member, Night
from forcebuilder.forces import models, nights


def coming_night(record: models.Force) -> nights.Night | None:
    """Return the night, unless it is over, or the list's owner must not be told its new link."""
    entries = Entry.objects.filter(player=record.owner_id).exclude(state=Entry.State.REMOVED)
    memberships = Member.objects.current().filter(player=record.owner_id)
    welcome = Q(key__in=entries.values("night")) | Q(club__in=memberships.values("club"))
    night = Night.objects.filter(welcome, key=record.built_for, cancelled=False).first()
    if not night or night.is_over:
        return None
    return nights.Night(night.name, night.get_absolute_url(), night.is_drawn)
