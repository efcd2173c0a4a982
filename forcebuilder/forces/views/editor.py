"""The editor's page, and the reply to an edit."""

from collections.abc import Mapping
from urllib.parse import parse_qsl

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from forcebuilder.accounts.access import player_or_404
from forcebuilder.forces import store, writer
from forcebuilder.forces.access import my_force
from forcebuilder.forces.equipment.offers import offers
from forcebuilder.forces.operations import OPERATIONS
from forcebuilder.forces.panels import Scene, panel_context
from forcebuilder.forces.panels.registry import Context
from forcebuilder.forces.sheet import changes, sheet_context
from forcebuilder.forces.tickets import read_step, read_ticket
from forcebuilder.web.http import wants_fragment
from rules.fma import cost
from rules.refusal import Refusal

CAUGHT_UP = "This force was changed in another tab. This one is now up to date."


@require_safe
@ensure_csrf_cookie
def editor(request: HttpRequest, key: str) -> HttpResponse:
    scene = _stored_scene(request, key, request.GET.dict())
    if not wants_fragment(request):
        return render(request, "forces/editor.html", _context(scene))
    # A tab that has fallen behind is brought up to date whenever it opens a panel.
    if request.headers.get("Forcebuilder-Revision") != str(scene.record.revision):
        return _reply(scene, whole=True, stale=True, news=CAUGHT_UP)
    return _reply(scene)


@require_POST
def edit(request: HttpRequest, key: str, name: str) -> HttpResponse:
    """`panel` is the address of the open panel, and `then` of one to open in its place."""
    player, asked = player_or_404(request), request.GET.dict() | request.POST.dict()
    try:
        outcome = _carry_out(name, read_ticket(player, key, asked), asked)
    except Refusal as refusal:
        return _refused(request, key, asked, refusal)
    costed = cost(outcome.after)
    changed = None if outcome.stale or outcome.repeated else changes(outcome.before, costed)
    stays = changed and not changed.rearrange and "then" not in asked
    panel = dict(parse_qsl(asked.get("then", asked.get("panel", ""))))
    scene = Scene(outcome.record, costed, player, panel, outcome.before if stays else None)
    return _reply(
        scene,
        outcome=outcome,
        changes=changed,
        whole=not changed,
        stale=outcome.stale,
        news=_news(outcome),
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


def _news(outcome: writer.Outcome) -> str:
    told = outcome.label and (outcome.announce or outcome.travelled)
    lines = [f"{outcome.label}." if told else "", *outcome.notices, CAUGHT_UP * outcome.stale]
    return " ".join(filter(None, lines))


def _refused(
    request: HttpRequest, key: str, asked: Mapping[str, str], why: Refusal
) -> HttpResponse:
    scene = _stored_scene(request, key, dict(parse_qsl(asked.get("panel", ""))))
    stale = asked.get("revision") != str(scene.record.revision)
    status = 409 if isinstance(why, writer.Conflict) else 422
    return _reply(scene, status=status, refusal=why, whole=stale, stale=stale)


def _stored_scene(request: HttpRequest, key: str, panel: Mapping[str, str]) -> Scene:
    record = my_force(request, key)
    return Scene(record, cost(store.load(record)), player_or_404(request), panel)


def _context(scene: Scene) -> Context:
    about = {"record": scene.record, "offers": offers(scene.player, scene.force)}
    return about | sheet_context(scene.costed) | panel_context(scene)


def _reply(scene: Scene, *, status: int = 200, stale: bool = False, **more: object) -> HttpResponse:
    page = render_to_string("forces/reply.html", _context(scene) | more)
    response = HttpResponse(page, status=status)
    response["Forcebuilder-Revision"] = scene.record.revision
    if stale:
        response["Forcebuilder-Stale"] = "true"
    return response
