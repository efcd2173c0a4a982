"""The one path by which a stored force changes.

Repeated requests, stale tabs and history are dealt with here, once. The lock is held only to
read, change and write rows: pricing and rendering come after the commit.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.http import Http404
from django.utils import timezone

from forcebuilder.accounts.models import Player
from forcebuilder.forces import models, patches, receipts, store
from forcebuilder.forces.rows import Rows, force_from, rows_from
from forcebuilder.formats.force_file import check_fits_a_file
from rules.fma import Force
from rules.refusal import Refusal

# Typing in one field with shorter pauses than this is one step.
_ONE_SITTING = timedelta(seconds=30)


@dataclass(frozen=True)
class Change:
    """What an operation makes of a force, and its name in the history."""

    force: Force
    label: str
    notices: tuple[str, ...] = ()
    # Names the text field that was typed in.
    typing: str = ""
    # Its effect may be out of sight, so the page says what was done and offers to undo it.
    announce: bool = False


Operation = Callable[[Force], Change]


class Conflict(Refusal):
    """Another tab got there first."""


@dataclass(frozen=True)
class Ticket:
    """Who asks, for which force, and what their page knew."""

    owner: Player
    force: str
    operation: str = ""
    revision: int | None = None


@dataclass(frozen=True)
class Outcome:
    record: models.Force
    before: Force
    after: Force
    # What was done; "" if nothing changed.
    label: str = ""
    notices: tuple[str, ...] = ()
    # The page had not seen some other edit.
    stale: bool = False
    repeated: bool = False
    # It was an undo, a redo or a jump through history.
    travelled: bool = False
    announce: bool = False


def edit(ticket: Ticket, operation: Operation) -> Outcome:
    """Apply an operation as one step. If it raises a Refusal, nothing changes."""
    with transaction.atomic():
        record, rows = _lock(ticket)
        before = force_from(rows)
        if repeat := _repeat(ticket, record, before):
            return repeat
        stale = _is_stale(ticket, record)
        change = operation(before)
        check_fits_a_file(change.force)
        changed = rows_from(change.force, was=(before, rows))
        patch = patches.between(rows, changed)
        label = "" if patches.is_empty(patch) else change.label
        if label:
            _remember(record, change, rows, changed, patch)
            _save(record, changed, patch)
        _acknowledge(ticket, record)
    after = force_from(changed)
    return Outcome(record, before, after, label, change.notices, stale, announce=change.announce)


def undo(ticket: Ticket) -> Outcome:
    def previous(record: models.Force) -> int:
        numbers = record.steps.filter(number__lte=record.head).order_by("-number")
        found = list(numbers.values_list("number", flat=True)[:2])
        return found[1] if len(found) == 2 else 0

    return _travel(ticket, previous)


def redo(ticket: Ticket) -> Outcome:
    def following(record: models.Force) -> int:
        numbers = record.steps.filter(number__gt=record.head).order_by("number")
        return numbers.values_list("number", flat=True).first() or record.head

    return _travel(ticket, following)


def go_to(ticket: Ticket, step: int) -> Outcome:
    """Undo or redo until `step` is the last in effect; 0 is before them all."""

    def named(record: models.Force) -> int:
        if step and not record.steps.filter(number=step).exists():
            raise Refusal("That step is no longer in the history.")
        return step

    return _travel(ticket, named)


def _travel(ticket: Ticket, destination: Callable[[models.Force], int]) -> Outcome:
    with transaction.atomic():
        record, rows = _lock(ticket)
        before = force_from(rows)
        if repeat := _repeat(ticket, record, before):
            return repeat
        # The revision names the step that the player saw, so nobody undoes an edit unseen.
        if _is_stale(ticket, record):
            raise Conflict(
                "This force was changed in another tab, so nothing was undone or redone."
            )
        head = destination(record)
        backwards, (low, high) = head < record.head, sorted((head, record.head))
        between = record.steps.filter(number__gt=low, number__lte=high)
        steps = list(between.order_by("-number" if backwards else "number"))
        changed = rows
        for step in steps:
            changed = patches.applied(changed, step.patch, backwards=backwards)
        if steps:
            record.head = head
            _save(record, changed, patches.between(rows, changed))
        _acknowledge(ticket, record)
    outcome = Outcome(record, before, force_from(changed))
    if not steps:
        return outcome
    what = steps[0].label if len(steps) == 1 else f"{len(steps)} steps"
    return replace(outcome, label=f"{'Undone' if backwards else 'Redone'}: {what}", travelled=True)


def _lock(ticket: Ticket) -> tuple[models.Force, Rows]:
    try:
        locking = models.Force.objects.select_for_update()
        record = locking.get(key=ticket.force, owner=ticket.owner, deleted=None)
    except models.Force.DoesNotExist:
        raise Http404 from None
    return record, store.read_rows([record])[0]


def _is_stale(ticket: Ticket, record: models.Force) -> bool:
    return ticket.revision is not None and ticket.revision != record.revision


def _repeat(ticket: Ticket, record: models.Force, force: Force) -> Outcome | None:
    revision = receipts.revision_after(record, ticket.operation) if ticket.operation else None
    if revision is None:
        return None
    missed = ticket.revision is not None and revision > ticket.revision + 1
    return Outcome(record, force, force, stale=missed or revision != record.revision, repeated=True)


def _acknowledge(ticket: Ticket, record: models.Force) -> None:
    if ticket.operation:
        receipts.write(record, ticket.operation)


def _remember(
    record: models.Force, change: Change, rows: Rows, changed: Rows, patch: patches.Patch
) -> None:
    if record.newest_step > record.head:
        record.steps.filter(number__gt=record.head).delete()
    elif change.typing:
        recent = record.steps.filter(made__gt=timezone.now() - _ONE_SITTING)
        for begun in recent.filter(number=record.head, typing=change.typing):
            patch = patches.between(patches.applied(rows, begun.patch, backwards=True), changed)
            begun.delete()
    record.head = record.newest_step = record.revision + 1
    models.Step.objects.create(
        force=record, number=record.head, label=change.label, patch=patch, typing=change.typing
    )


def _save(record: models.Force, rows: Rows, patch: patches.Patch) -> None:
    store.write_changes(record.key, rows, patch)
    columns: dict[str, Any] = {column: getattr(rows.force, column) for column in patch["force"]}
    columns |= {"revision": record.revision + 1, "updated": timezone.now()}
    for column, value in columns.items():
        setattr(record, column, value)
    record.save(update_fields=[*columns, "head", "newest_step"])
