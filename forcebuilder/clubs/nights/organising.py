"""What an organiser does. Whatever could favour a player goes in the night's record."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import copy
from datetime import timedelta
from math import ceil
from typing import Any
from zoneinfo import ZoneInfo

from django.shortcuts import get_object_or_404
from django.utils import timezone

from forcebuilder.accounts.sizes import size_of
from forcebuilder.accounts.tokens import new_token
from forcebuilder.clubs import house_rules, quotas
from forcebuilder.clubs.locks import acting_as, organising
from forcebuilder.clubs.models import Entry, Member, Night, Role
from forcebuilder.clubs.nights import entering, record
from forcebuilder.forces.games import custom_equipment, freeze
from forcebuilder.formats.equipment import item_data
from rules.fma import Item
from rules.fma.approvals import with_approval
from rules.fma.entries import Terms, undrawn
from rules.fma.house_rules import identity
from rules.fma.locked_draw import check_terms_can_change
from rules.refusal import Refusal
from rules.words import fold, free_name

_REPEATED = (
    *("game", "points_limit", "method", "house_rules", "rules_source"),
    *("notes", "zone", "season_id"),
)


def arrange(by: Member, columns: Mapping[str, Any]) -> Night:
    with acting_as(by, Role.ORGANISER) as me:
        if me.club.nights.filter(name=columns["name"], date=columns["date"], cancelled=False):
            raise Refusal("the club already has a night of this name on that date", where="name")
        night = me.club.nights.create(**columns)
        quotas.spend(me.club_id, size_of(night))
    return night


def repeat(by: Member, night: Night) -> Night:
    """Arrange the same night for the next week to come, unless that has been done."""
    weeks = max(1, ceil((timezone.localdate() - night.date).days / 7))
    later, happened = timedelta(weeks=weeks), set(night.events.values_list("kind", flat=True))
    with acting_as(by, Role.ORGANISER) as me:
        when = {"name": night.name, "date": night.date + later}
        if arranged := me.club.nights.filter(**when, cancelled=False).first():
            return arranged
        columns = {column: getattr(night, column) for column in _REPEATED} | when
        columns["hidden"] = night.hidden or "revealed" in happened
        # Closing by hand leaves the moment that it was done, which was no deadline.
        if night.closes and "closed" not in happened:
            columns["closes"] = night.closes.astimezone(ZoneInfo(night.zone)) + later
        if night.rules_source == me.club_id:
            columns["house_rules"] = me.club.house_rules
        return arrange(me, columns)


def rearrange(by: Member, night: Night, columns: Mapping[str, Any]) -> Night:
    with _changing(by, night) as night:
        old = night.terms
        if columns.get("game", night.game) != night.game and night.entries.listed().exists():
            raise Refusal("lists have been entered, so the game can't change", where="game")
        for column, value in columns.items():
            setattr(night, column, value)
        del night.terms
        if night.terms != old:
            # Withdrawn and removed entries count too, since they can come back.
            for entry in night.entries.exclude(locked=None):
                check_terms_can_change(entry.terms_under(old), entry.terms, [entry.fma_force])
            record.note(night, "terms", by, detail=" ".join(_differences(old, night.terms)))
    return night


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
    """Save the night, and follow up each change of state, whichever form or button made it."""
    with organising(by, night.key) as night:
        was = copy(night)
        yield night
        revealed = was.hidden and not night.hidden
        if revealed and night.entries.listed().exists():
            # So that nobody answers a list that they have seen.
            _close(night)
        night.save()
        if revealed:
            _publish_approvals(by, night)
        if night.cancelled != was.cancelled:
            record.note(night, "cancelled" if night.cancelled else "resumed", by)
        elif night.is_open != was.is_open:
            record.note(night, "reopened" if night.is_open else "closed", by)
        if night.hidden != was.hidden:
            record.note(night, "hid" if night.hidden else "revealed", by)


def _close(night: Night) -> None:
    now = timezone.now()
    night.closes = min(night.closes or now, now)


def close(by: Member, night: Night, *, revealing: bool = False) -> None:
    with _changing(by, night) as night:
        _close(night)
        night.hidden = night.hidden and not revealing


def reopen(by: Member, night: Night) -> None:
    with _changing(by, night) as night:
        if night.closes and night.closes <= timezone.now():
            night.closes = None
        if night.is_over and not night.closes:
            raise Refusal("This night is over. To take entries, change its date or closing time.")


def set_cancelled(by: Member, night: Night, *, cancelled: bool) -> None:
    with _changing(by, night) as night:
        night.cancelled = cancelled


def replace_link(by: Member, night: Night) -> Night:
    """Give the night a new link, which only its members and entrants can find."""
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


def remove(by: Member, entry: Entry) -> None:
    """Remove an entry. It keeps its draw, so that removal is no way to unlock it."""
    with _ruling_on(by, entry) as entry:
        if entry.state != Entry.State.REMOVED:
            entry.removed_while_withdrawn = entry.state == Entry.State.WITHDRAWN
            entry.state = Entry.State.REMOVED
            record.note(entry.night, "removed", by, entry=entry)


def restore(by: Member, entry: Entry) -> Entry:
    """Put an entry back as it was. Its name gains a number if someone has taken it since."""
    with _ruling_on(by, entry) as entry:
        if entry.state == Entry.State.REMOVED:
            taken = entering.check_there_is_room(entry)
            entry.name = free_name(entry.name, lambda name: fold(name) in taken)
            withdrawn = entry.removed_while_withdrawn
            entry.state = Entry.State.WITHDRAWN if withdrawn else Entry.State.ENTERED
            record.note(entry.night, "restored", by, entry=entry)
    return entry


def approve(by: Member, entry: Entry, item: Item) -> bool:
    """Approve an item of an entry. Returns whether that is private, as the list itself is."""
    with _ruling_on(by, entry) as entry:
        if entry.stands and not entry.night.hidden:
            house_rules.approve(by, item, at=entry.night)
            return False
        if (rules := entry.terms.house_rules) and with_approval(rules, item) != rules:
            entry.private_approvals = [*entry.private_approvals, item_data(item)]
    return True


def take_back_approval(by: Member, entry: Entry, item: Item) -> None:
    """Undo a private approval. One that is public is unticked in the house rules."""
    with _ruling_on(by, entry) as entry:
        old = entry.terms
        kept = (held for held in entry.privately_approved if identity(held) != identity(item))
        entry.private_approvals = [item_data(held) for held in kept]
        if entry.locked:
            check_terms_can_change(old, entry.terms, [entry.fma_force])


def _publish_approvals(by: Member, night: Night) -> None:
    """Move into the house rules the private approvals of what the revealed lists carry."""
    for entry in night.entries.standing():
        approved = set(map(identity, entry.privately_approved))
        if not approved:
            continue
        # If the rules have no room for them, they stay with the entry.
        with suppress(Refusal):
            for item in custom_equipment(entry.force):
                if identity(item) in approved:
                    house_rules.approve(by, item, at=night)
            entry.private_approvals = []
            entry.save(update_fields=["private_approvals"])


def unlock(by: Member, entry: Entry, version: str, reason: str) -> None:
    with _ruling_on(by, entry) as entry:
        # A repeated request must not throw away the draw that followed the first.
        if not entry.locked or version != str(entry.version):
            raise Refusal("That draw has already been unlocked.")
        chits = ", ".join(map(str, entry.fma_force.chits))
        entry.data, entry.locked = freeze(undrawn(entry.fma_force)), None
        entry.version, entry.unlocks = entry.version + 1, entry.unlocks + 1
        detail = f"Reason: {reason}" if reason else ""
        record.note(entry.night, "unlocked", by, entry=entry, detail=detail, chits=chits)
