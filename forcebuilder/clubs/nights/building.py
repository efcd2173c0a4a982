"""What the editor is told about the night that a list is being built for."""

from forcebuilder.clubs.models import Night
from forcebuilder.forces import nights


def coming_night(key: str) -> nights.Night | None:
    night = Night.objects.filter(key=key, cancelled=False).first()
    if not night or night.is_over:
        return None
    return nights.Night(night.name, night.get_absolute_url(), night.is_drawn)
