"""What an organiser does. Whatever could favour a player goes in the night's record."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils import timezone

from forcebuilder.accounts.tokens import new_token
from forcebuilder.clubs.digests import digest
from forcebuilder.clubs.locks import acting_as, organising
from forcebuilder.clubs.models import Entry, Member, Night, Role
from forcebuilder.clubs.nights import record
from forcebuilder.forces.writer import Conflict
from forcebuilder.formats.force_file import force_data
from rules.fma.entries import Terms, undrawn
from rules.fma.locked_draw import check_terms_can_change
from rules.refusal import Refusal


def arrange(by: Member, columns: Mapping[str, Any]) -> Night:
    with acting_as(by, Role.ORGANISER) as me:
        if me.club.nights.filter(name=columns["name"], date=columns["date"], cancelled=False):
            raise Refusal("the club already has a night of this name on that date", where="name")
        return me.club.nights.create(**columns)


def state_digest(night: Night) -> str:
    """What the form that edits a night could undo without its sender knowing."""
    terms = night.points_limit, night.method, night.house_rules
    closes = night.closes and night.closes.timestamp()
    return digest(night.name, night.date, night.notes, closes, night.hidden, terms)


def rearrange(by: Member, night: Night, columns: Mapping[str, Any], *, seen: str) -> None:
    with _changing(by, night) as night:
        old, was = night.terms, state_digest(night)
        for column, value in columns.items():
            setattr(night, column, value)
        del night.terms
        if was not in (seen, state_digest(night)):
            raise Conflict(
                "This night was changed while the page was open, so nothing is saved yet. "
                "What you typed is still here: save again to go ahead."
            )
        if night.terms != old:
            # Withdrawn and removed entries count too, since they can come back.
            locked = (entry.force for entry in night.entries.exclude(locked=None))
            check_terms_can_change(old, night.terms, locked)
            record.note(night, "terms", by, detail=" ".join(_differences(old, night.terms)))


def _differences(old: Terms, new: Terms) -> Iterator[str]:
    if new.points_limit != old.points_limit:
        yield f"The limit was {old.points_limit:,} and is {new.points_limit:,}."
    if new.method != old.method:
        yield f"The method was {old.method.label} and is {new.method.label}."
    if new.house_rules != old.house_rules:
        was, now = (t.house_rules.name if t.house_rules else "none" for t in (old, new))
        if was == now:
            yield f"The house rules are a newer version of {now}."
        else:
            yield f"The house rules were {was} and are {now}."


@contextmanager
def _changing(by: Member, night: Night) -> Iterator[Night]:
    """Saves the night, and records each change of state however it came about."""
    with organising(by, night.key) as night:
        was = copy(night)
        yield night
        night.save()
        if night.cancelled != was.cancelled:
            record.note(night, "cancelled" if night.cancelled else "resumed", by)
        elif night.is_open != was.is_open:
            record.note(night, "reopened" if night.is_open else "closed", by)
        if night.hidden != was.hidden:
            record.note(night, "hid" if night.hidden else "revealed", by)


def close(by: Member, night: Night, *, revealing: bool = False) -> None:
    """A reveal closes entries too, so that nobody answers a list that they have seen."""
    with _changing(by, night) as night:
        now = timezone.now()
        night.closes = min(night.closes or now, now)
        night.hidden = night.hidden and not revealing


def reopen(by: Member, night: Night) -> None:
    with _changing(by, night) as night:
        if night.closes and night.closes <= timezone.now():
            night.closes = None


def set_cancelled(by: Member, night: Night, *, cancelled: bool) -> None:
    with _changing(by, night) as night:
        night.cancelled = cancelled


def replace_link(by: Member, night: Night) -> Night:
    """Members and entrants find the new link among their nights. Nobody else does."""
    with _changing(by, night) as night:
        night.entries.filter(state=Entry.State.BUILDING).delete()
        night.token = new_token()
    return night


@contextmanager
def _ruling_on(by: Member, entry: Entry) -> Iterator[Entry]:
    with organising(by, entry.night_id) as night:
        entry = get_object_or_404(night.entries, key=entry.key)
        yield entry
        entry.save()


def set_removed(by: Member, entry: Entry, *, removed: bool) -> None:
    """A removed entry keeps its draw, so that removal is no quiet way to unlock it."""
    with _ruling_on(by, entry) as entry:
        if removed != (entry.state == Entry.State.REMOVED):
            entry.state = Entry.State.REMOVED if removed else Entry.State.ENTERED
            record.note(entry.night, "removed" if removed else "restored", by, entry=entry)


def unlock(by: Member, entry: Entry, version: str, reason: str) -> None:
    with _ruling_on(by, entry) as entry:
        # A repeated request must not throw away the draw that followed the first.
        if not entry.locked or version != str(entry.version):
            raise Refusal("That draw has already been unlocked.")
        chits = ", ".join(map(str, entry.force.chits))
        entry.data, entry.locked = force_data(undrawn(entry.force)), None
        entry.version, entry.unlocks = entry.version + 1, entry.unlocks + 1
        detail = f"Reason: {reason}" if reason else ""
        record.note(entry.night, "unlocked", by, entry=entry, detail=detail, chits=chits)
