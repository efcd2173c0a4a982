"""Publishing to a library, and what an author or organiser does afterwards."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from forcebuilder.accounts.access import known_player, player_or_404
from forcebuilder.armoury import models as armoury
from forcebuilder.clubs.access import library_item, my_membership
from forcebuilder.clubs.forms import DescriptionForm, PublishForm
from forcebuilder.clubs.library import publishing, sources
from forcebuilder.clubs.views.clubs import memberships_of
from forcebuilder.forces import models, store
from forcebuilder.formats.force_file import force_data
from forcebuilder.web.replies import form_page, posted, refusal_shown, shows_and_saves

_FORCES_OFFERED = 30


@shows_and_saves
def publish(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" and request.GET.keys() <= {"club"}:
        return _choose_what(request)
    player = player_or_404(request)
    source = sources.source_named(player, request.GET.dict())
    mine = {member.club_id: member for member in memberships_of(player)}
    chosen = request.GET.get("club", "")
    chosen = chosen if chosen in mine else next(iter(mine), "")
    earlier = publishing.published_from(mine[chosen], source) if chosen else None
    initial = {"club": chosen, "description": earlier and earlier.copy.description}
    form = PublishForm(posted(request), initial=initial)
    form.offer([(key, member.club.name) for key, member in mine.items()])
    if form.is_valid():
        with refusal_shown(form):
            me = mine[form.cleaned_data["club"]]
            published = publishing.publish(me, source, form.cleaned_data["description"])
            messages.success(request, f"{published} is in the library of {me.club}.")
            return redirect(published)
    context = {"source": source, "clubs": mine, "earlier": earlier}
    return form_page(request, "clubs/publish.html", form, context)


def _choose_what(request: HttpRequest) -> HttpResponse:
    if (player := known_player(request)) is None:
        return render(request, "clubs/choose.html")
    records = list(models.Force.objects.owned_by(player).order_by("-updated")[:_FORCES_OFFERED])
    context = {
        "forces": list(zip(records, store.load_all(records), strict=True)),
        "weapons": armoury.Weapon.objects.filter(owner=player),
        "armour": armoury.Armour.objects.filter(owner=player),
    }
    return render(request, "clubs/choose.html", context)


@shows_and_saves
def update(request: HttpRequest, club: str, key: str) -> HttpResponse:
    me, published = library_item(request, club, key)
    if published.author != me:
        raise PermissionDenied("Only its author can update it.")
    kept, today = sources.as_published(published), sources.source_of(published, me.player)
    changed = today if today and force_data(today.force) != published.copy.data else None
    form = DescriptionForm(posted(request), initial={"description": published.copy.description})
    if form.is_valid():
        with refusal_shown(form):
            source = changed if changed and "refresh" in request.POST else kept
            publishing.publish(me, source, form.cleaned_data["description"])
            messages.success(request, "Updated. Copies that were already made stay as they were.")
            return redirect(published)
    context = {"me": me, "publication": published, "today": today, "changed": changed}
    return form_page(request, "clubs/update.html", form, context)


@require_POST
def shelve(request: HttpRequest, club: str, key: str, *, shelved: bool) -> HttpResponse:
    me, _ = library_item(request, club, key)
    return redirect(publishing.set_shelved(me, key, shelved=shelved))


@require_safe
def unshelved(request: HttpRequest, club: str) -> HttpResponse:
    me = my_membership(request, club)
    return render(request, "clubs/unshelved.html", {"me": me, "rows": publishing.unshelved(me)})
