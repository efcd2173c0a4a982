"""The night's record: each draw, and all that an organiser does that bears on one."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from forcebuilder.clubs.access import Visit
from forcebuilder.clubs.models import Entry, Event, Member, Night

_WORDING = {
    "drew": "{entrant} locked their list and drew.",
    "unlocked": "{organiser} unlocked the entry of {entrant}, who may draw again.",
    "removed": "{organiser} removed the entry of {entrant}.",
    "restored": "{organiser} restored the entry of {entrant}.",
    "merged": "{entrant} signed in and turned out to have two entries. Only one stands.",
    "terms": "{organiser} changed the terms.",
    "closed": "{organiser} closed entries.",
    "reopened": "{organiser} reopened entries.",
    "revealed": "{organiser} revealed the lists.",
    "hid": "{organiser} hid the lists.",
    "cancelled": "{organiser} cancelled the night.",
    "resumed": "{organiser} put the night back on.",
}


class Line(NamedTuple):
    at: datetime
    kind: str
    text: str
    chits: str


def note(night: Night, kind: str, by: Member | None = None, **more: Entry | str) -> None:
    night.events.create(kind=kind, by=by, **more)


def lines(visit: Visit, *, of: Entry | None = None) -> Iterator[Line]:
    """Newest first."""
    events = visit.night.events.filter(entry=of) if of else visit.night.events.all()
    for event in events.select_related("entry", "by").defer("entry__data").order_by("-pk"):
        shown = visit.sees_lists or (event.entry is not None and event.entry == visit.entry)
        yield Line(event.at, event.kind, _text(event), event.chits if shown else "")


def _text(event: Event) -> str:
    names = {"entrant": event.entry or "a deleted account", "organiser": event.by or "An organiser"}
    text = f"{_WORDING[event.kind].format(**names)} {event.detail}".strip()
    return text if event.entry else text[0].upper() + text[1:]
