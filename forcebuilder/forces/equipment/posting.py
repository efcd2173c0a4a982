"""Making a change from a plain form, and offering to undo it on the page that follows."""

from collections.abc import Callable, Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest
from django.utils.http import urlencode

from forcebuilder.accounts.access import player_or_404
from forcebuilder.forces import models, writer
from forcebuilder.forces.operations.registry import Edit
from forcebuilder.forces.tickets import read_ticket
from forcebuilder.web.forms import sentence
from forcebuilder.web.keys import new_key
from rules.digests import digest
from rules.refusal import Refusal

Action = Callable[[Edit], writer.Change]


def ticket_for(request: HttpRequest, key: str) -> writer.Ticket:
    """Sending the same answers twice is a repeat; going back and sending others is not."""
    sent = request.POST.dict()
    sent.pop("csrfmiddlewaretoken", None)
    if sent.get("operation"):
        sent["operation"] = digest((request.path, sent))
    return read_ticket(player_or_404(request), key, sent)


def act(request: HttpRequest, key: str, actions: Mapping[str, Action]) -> str:
    """Do what the form's `do` names, and tell the player. Returns the next page's query."""
    try:
        outcome = _carry_out(ticket_for(request, key), request.POST.dict(), actions)
    except Refusal as refusal:
        messages.error(request, sentence(str(refusal)))
        return ""
    for notice in outcome.notices:
        messages.info(request, notice)
    if outcome.travelled:
        messages.success(request, sentence(outcome.label))
    elif outcome.label and not outcome.notices:
        return "?" + urlencode({"done": outcome.record.revision})
    return ""


def _carry_out(
    ticket: writer.Ticket, asked: Mapping[str, str], actions: Mapping[str, Action]
) -> writer.Outcome:
    name = asked.get("do", "")
    if name == "undo":
        return writer.undo(ticket)
    if name not in actions:
        raise Refusal("That can't be done here.")
    return writer.edit(ticket, lambda force: actions[name](Edit(force, ticket.owner, asked)))


def page_context(request: HttpRequest, record: models.Force) -> dict[str, Any]:
    """`done` names the step that was just made, for as long as it is the last."""
    is_last = request.GET.get("done") == str(record.revision)
    done = record.steps.filter(number=record.head).first() if is_last else None
    return {"record": record, "operation": new_key(), "done": done}
