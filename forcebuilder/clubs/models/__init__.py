from forcebuilder.clubs.models.club import Club, Member, Review, Role
from forcebuilder.clubs.models.library import Publication, PublishedCopy
from forcebuilder.clubs.models.night import Entry, Event, Night

__all__ = [
    "Club",
    "Entry",
    "Event",
    "Member",
    "Night",
    "Publication",
    "PublishedCopy",
    "Review",
    "Role",
]
