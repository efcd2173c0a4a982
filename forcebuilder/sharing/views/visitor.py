"""What anyone with a link can do, beyond the print, export and play pages that `rosters` lends."""

from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from forcebuilder.accounts.access import known_player, writing_player
from forcebuilder.armoury import keeping
from forcebuilder.forces.access import my_force
from forcebuilder.forces.fma.operations import squads
from forcebuilder.forces.games import FMA
from forcebuilder.forces.posting import post_form
from forcebuilder.forces.starting import create_once
from forcebuilder.formats.force_file import force_data, read_force, write_force_file
from forcebuilder.sharing.access import opened
from forcebuilder.sharing.squad_prices import destinations
from forcebuilder.sharing.subjects import Kind
from forcebuilder.web.forms import sentence
from forcebuilder.web.http import download, public_url
from forcebuilder.web.keys import new_key
from rules.fma import Force, cost
from rules.fma.formulas import weapon_lines
from rules.refusal import Refusal


@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    try:
        share, force = opened(request, token)
    except Http404:
        return render(request, "sharing/gone.html", status=404)
    player, costed = known_player(request), cost(force)
    context: dict[str, object] = {
        "share": share,
        "url": public_url(request, share.get_absolute_url()),
        "costed": costed,
        "points": share.subject.kind.points(force),
        "is_mine": player and player.key == share.owner_id,
        "operation": new_key(),
    }
    if share.kind == Kind.WEAPON:
        [weapon] = force.weapons
        context |= {"weapon": weapon, "lines": weapon_lines(weapon)}
    elif share.kind == Kind.SQUAD and player:
        context["my_forces"] = destinations(player, force)
    return render(request, f"sharing/{share.kind}.html", context)


@require_safe
def weapon_file(request: HttpRequest, token: str) -> HttpResponse:
    share, force = opened(request, token)
    if share.kind != Kind.WEAPON:
        raise Http404
    content = write_force_file(force)
    return download(content, name=force.name, ending="json", content_type="application/json")


@require_POST
def copy(request: HttpRequest, token: str) -> HttpResponse:
    share, force = opened(request, token)
    # By way of a file, which leaves behind every tie to its owner's armoury and clubs.
    force = read_force(force_data(force))
    try:
        if share.kind == Kind.WEAPON:
            return _keep_weapon(request, force)
        if share.kind == Kind.SQUAD and request.POST.get("into"):
            return _add_squad(request, force)
        record = create_once(request, writing_player(request), force)
    except Refusal as refusal:
        messages.error(request, f"Nothing was copied. {sentence(str(refusal))}")
        return redirect(share)
    messages.success(request, "This is your own copy. Changing it leaves the original alone.")
    return redirect(record)


def _keep_weapon(request: HttpRequest, shared: Force) -> HttpResponse:
    kept = keeping.keep(writing_player(request), shared.weapons[0])
    messages.success(request, kept.notice)
    return redirect(kept.design)


def _add_squad(request: HttpRequest, shared: Force) -> HttpResponse:
    record = my_force(request, request.POST["into"], FMA)
    post_form(request, record.key, partial(squads.adding, shared.squads[0]))
    return redirect(record)
