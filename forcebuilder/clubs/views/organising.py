"""An organiser's forms and buttons for a night."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from forcebuilder.clubs import house_rules
from forcebuilder.clubs.access import my_membership, organise_entry, organise_night
from forcebuilder.clubs.forms import reason_given
from forcebuilder.clubs.models import Role
from forcebuilder.clubs.nights import organising
from forcebuilder.clubs.nights.forms import NightForm
from forcebuilder.web.replies import (
    form_page,
    posted,
    refusal_shown,
    refusal_told,
    shows_and_saves,
)
from forcebuilder.web.shown import unchanged


@shows_and_saves
def new(request: HttpRequest, club: str) -> HttpResponse:
    me = my_membership(request, club, Role.ORGANISER)
    form = NightForm(posted(request), organiser=me)
    if season := request.GET.get("season"):
        form.initial["season"] = season
    if form.is_valid():
        with refusal_shown(form):
            return redirect(organising.arrange(me, form.columns()))
    return form_page(request, "clubs/night_edit.html", form, {"me": me})


@shows_and_saves
def edit(request: HttpRequest, token: str) -> HttpResponse:
    me, night = organise_night(request, token)
    form = NightForm(posted(request), organiser=me, night=night)
    if request.GET.get("rules") == me.club_id:
        form.initial["rules"] = me.club_id
    if form.is_valid():
        with refusal_shown(form), unchanged(form, me.club, night):
            saved = organising.rearrange(me, night, form.columns())
            if night.hidden and night.is_open and not (saved.hidden or saved.is_open):
                messages.info(request, "The lists are revealed, so entries have closed.")
            return redirect(night)
    context = {"me": me, "night": night}
    return form_page(request, "clubs/night_edit.html", form, context)


@require_POST
def repeat(request: HttpRequest, token: str) -> HttpResponse:
    me, night = organise_night(request, token)
    with refusal_told(request):
        night = organising.repeat(me, night)
        messages.success(
            request,
            f"This is the night of {night.date.day} {night.date:%B}. It has a link of its own.",
        )
    return redirect(night)


@require_POST
def close(request: HttpRequest, token: str, *, revealing: bool) -> HttpResponse:
    me, night = organise_night(request, token)
    organising.close(me, night, revealing=revealing)
    return redirect(night)


@require_POST
def reopen(request: HttpRequest, token: str) -> HttpResponse:
    me, night = organise_night(request, token)
    with refusal_told(request):
        organising.reopen(me, night)
    return redirect(night)


@require_POST
def cancel(request: HttpRequest, token: str, *, cancelled: bool) -> HttpResponse:
    me, night = organise_night(request, token)
    organising.set_cancelled(me, night, cancelled=cancelled)
    return redirect(night)


@require_POST
def replace_link(request: HttpRequest, token: str) -> HttpResponse:
    night = organising.replace_link(*organise_night(request, token))
    messages.success(request, "The night has a new link. The old one no longer works.")
    return redirect(night)


@require_POST
def remove(request: HttpRequest, token: str, key: str) -> HttpResponse:
    me, entry = organise_entry(request, token, key)
    organising.remove(me, entry)
    return redirect(entry)


@require_POST
def restore(request: HttpRequest, token: str, key: str) -> HttpResponse:
    me, entry = organise_entry(request, token, key)
    with refusal_told(request):
        restored = organising.restore(me, entry)
        if restored.name != entry.name:
            taken = f"Someone else has entered as {entry}, so this entry is now {restored}."
            messages.info(request, taken)
        if not restored.stands:
            messages.info(request, f"{restored} had withdrawn, and can choose to enter again.")
    return redirect(entry)


@require_POST
def unlock(request: HttpRequest, token: str, key: str) -> HttpResponse:
    me, entry = organise_entry(request, token, key)
    with refusal_told(request):
        organising.unlock(me, entry, request.POST.get("version", ""), reason_given(request))
        messages.success(request, f"{entry} can change their list and draw again.")
    return redirect(entry)


@require_POST
def approve(request: HttpRequest, token: str, key: str) -> HttpResponse:
    me, entry = organise_entry(request, token, key)
    with refusal_told(request):
        item = house_rules.item_among(entry.fma_force.custom_items, request.POST.get("item", ""))
        if "take-back" in request.POST:
            organising.take_back_approval(me, entry, item)
            messages.success(request, f"The approval of {item.name} is taken back.")
        elif organising.approve(me, entry, item):
            private = "for this list. It stays out of the house rules while the list is hidden"
            messages.success(request, f"{item.name} is approved {private}.")
        else:
            messages.success(request, f"{item.name} is approved.")
    return redirect(entry)
