"""The landing page, which lists my forces, and what can be done to a force from there."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from forcebuilder.accounts.access import known_player, player_or_404, writing_player
from forcebuilder.forces import models, store
from forcebuilder.forces.access import my_force
from forcebuilder.forces.edits import Conflict
from forcebuilder.forces.games import FMA, GAMES, cost
from forcebuilder.forces.posting import post_form
from forcebuilder.forces.starting import create_once
from forcebuilder.web.keys import new_key
from rules.dirtside.ready_made import ARMIES
from rules.fma.units import UNITS
from rules.refusal import Refusal

FORCES_A_PAGE = 20


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return _home(request, renaming=request.GET.get("rename"), typed=None, was=None)


def _home(request: HttpRequest, status: int = 200, **more: object) -> HttpResponse:
    starts = {slug: cost(force) for slug, force in FMA.ready_made.items()}
    context: dict[str, object] = {
        "sample": starts["sample"],
        "units": [(slug, unit, starts[slug]) for slug, unit in UNITS.items()],
        "armies": [(slug, cost(army)) for slug, army in ARMIES.items()],
        "operation": new_key(),
    }
    if player := known_player(request):
        mine = models.Force.objects.owned_by(player).order_by("-updated", "key")
        page = Paginator(mine, FORCES_A_PAGE).get_page(request.GET.get("page"))
        records = list(page)
        deleted = models.Force.objects.deleted_by(player).order_by("-deleted")
        context |= {
            "page": page,
            "forces": list(zip(records, map(cost, store.load_all(records)), strict=True)),
            "deleted": deleted.values("key", "name", "deleted"),
        }
    return render(request, "forces/home.html", context | more, status=status)


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    starts = {slug: force for game in GAMES.values() for slug, force in game.ready_made.items()}
    force = starts.get(request.POST.get("start", "blank"))
    if force is None:
        messages.error(request, "There is no such ready-made force. Pick one of these.")
        return _home(request, 422)
    return redirect(create_once(request, writing_player(request), force))


@require_POST
def duplicate(request: HttpRequest, key: str) -> HttpResponse:
    record = my_force(request, key)
    copy = create_once(request, player_or_404(request), store.load(record))
    messages.success(request, f"Made a copy called {copy.name}.")
    return redirect("forces:home")


@require_POST
def rename(request: HttpRequest, key: str) -> HttpResponse:
    record = my_force(request, key)
    try:
        post_form(request, record.key, "name-force")
    except Refusal as refusal:
        # A clash has now been shown, so renaming again goes ahead.
        was = None if isinstance(refusal, Conflict) else request.POST.get("was")
        typed = request.POST.get("text")
        return _home(request, 422, renaming=key, typed=typed, was=was, refusal=refusal)
    return redirect("forces:home")


@require_POST
def delete(request: HttpRequest, key: str) -> HttpResponse:
    record = my_force(request, key)
    record.deleted = timezone.now()
    record.save(update_fields=["deleted"])
    return redirect(f"{reverse('forces:home')}?deleted={key}")


@require_POST
def restore(request: HttpRequest, key: str) -> HttpResponse:
    record = get_object_or_404(models.Force, owner=player_or_404(request), key=key)
    record.deleted = None
    record.save(update_fields=["deleted"])
    messages.success(request, f"{record.name} is back.")
    return redirect("forces:home")
