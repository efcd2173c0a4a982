from forcebuilder.clubs.models.club import Club, Member, Review, Role
from forcebuilder.clubs.models.library import Publication, PublishedCopy
from forcebuilder.clubs.models.night import Entry, Event, Night
from forcebuilder.clubs.models.results import Competitor, Pairing, Season

__all__ = [
    "Club",
    "Competitor",
    "Entry",
    "Event",
    "Member",
    "Night",
    "Pairing",
    "Publication",
    "PublishedCopy",
    "Review",
    "Role",
    "Season",
]
