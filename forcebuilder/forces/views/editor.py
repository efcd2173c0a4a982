"""The editor's page, and the reply to an edit."""

from collections.abc import Mapping
from urllib.parse import parse_qsl

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from forcebuilder.accounts.access import player_or_404
from forcebuilder.forces import models, store, writer
from forcebuilder.forces.access import my_force
from forcebuilder.forces.operations import OPERATIONS
from forcebuilder.forces.panels import Scene, panel_context
from forcebuilder.forces.panels.registry import Context
from forcebuilder.forces.sheet import SquadSheet, changes
from forcebuilder.forces.tickets import read_step, read_ticket
from forcebuilder.web.http import wants_fragment
from rules.fma import Force, cost
from rules.fma.figure_edits import with_wanted_rating
from rules.refusal import Refusal


@require_safe
@ensure_csrf_cookie
def editor(request: HttpRequest, key: str) -> HttpResponse:
    record = my_force(request, key)
    context = _context(request, record, store.load(record), request.GET.dict())
    if not wants_fragment(request):
        return render(request, "forces/editor.html", context)
    # A tab that has fallen behind is brought up to date whenever it opens a panel.
    is_behind = request.headers.get("Forcebuilder-Revision") != str(record.revision)
    return _reply(context | {"whole": is_behind, "stale": is_behind})


@require_POST
def edit(request: HttpRequest, key: str, name: str) -> HttpResponse:
    asked = request.GET.dict() | request.POST.dict()
    try:
        outcome = _carry_out(name, read_ticket(player_or_404(request), key, asked), asked)
    except Refusal as refusal:
        return _refused(request, key, asked, refusal)
    panel = asked.get("then", asked.get("panel", ""))
    context = _context(request, outcome.record, outcome.after, dict(parse_qsl(panel)))
    is_current = not (outcome.stale or outcome.repeated)
    changed = changes(outcome.before, context["costed"]) if is_current else None
    return _reply(
        context
        | {"outcome": outcome, "stale": outcome.stale, "changes": changed, "whole": not changed}
    )


def _carry_out(name: str, ticket: writer.Ticket, asked: Mapping[str, str]) -> writer.Outcome:
    if name in OPERATIONS:
        return writer.edit(ticket, OPERATIONS[name].bind(ticket.owner, asked))
    if name == "undo":
        return writer.undo(ticket)
    if name == "redo":
        return writer.redo(ticket)
    if name == "go-to":
        return writer.go_to(ticket, read_step(asked))
    raise Http404


def _refused(
    request: HttpRequest, key: str, asked: Mapping[str, str], why: Refusal
) -> HttpResponse:
    record = my_force(request, key)
    context = _context(request, record, store.load(record), dict(parse_qsl(asked.get("panel", ""))))
    stale = asked.get("revision", str(record.revision)) != str(record.revision)
    status = 409 if isinstance(why, writer.Conflict) else 422
    return _reply(context | {"refusal": why, "stale": stale, "whole": True}, status)


def _context(
    request: HttpRequest, record: models.Force, force: Force, panel: Mapping[str, str]
) -> Context:
    costed = cost(force)
    wanting = [each.figure for each in costed.fielded if each.figure.wanted]
    return {
        "record": record,
        "force": force,
        "costed": costed,
        "is_draw": force.method == "draw",
        "sheets": [SquadSheet(squad) for squad in costed.squads],
        "wanting": len(wanting),
        "wanted_points": costed.prices.change(wanting, with_wanted_rating),
    } | panel_context(Scene(record, costed, player_or_404(request), panel))


def _reply(context: Context, status: int = 200) -> HttpResponse:
    headers = {"Forcebuilder-Revision": context["record"].revision}
    return HttpResponse(
        render_to_string("forces/reply.html", context), status=status, headers=headers
    )
