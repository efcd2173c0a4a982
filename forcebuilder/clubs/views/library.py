"""Browsing the library, and taking from it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from forcebuilder.accounts.access import player_or_404
from forcebuilder.armoury import keeping
from forcebuilder.clubs.access import library_item, my_membership
from forcebuilder.clubs.library import taking
from forcebuilder.clubs.library.browsing import LibraryForm
from forcebuilder.clubs.library.cards import Card
from forcebuilder.forces.access import my_force
from forcebuilder.forces.games import FMA
from forcebuilder.forces.posting import post_form
from forcebuilder.forces.starting import create_once
from forcebuilder.web.http import wants_fragment
from forcebuilder.web.keys import new_key
from forcebuilder.web.replies import refusal_told
from rules.fma import cost
from rules.refusal import Refusal


@require_safe
def library(request: HttpRequest, club: str) -> HttpResponse:
    me = my_membership(request, club)
    form = LibraryForm(request.GET, club=me.club)
    forces, target = taking.targets_for(player_or_404(request), request.GET.get("into", ""))
    page, rules = form.page(), me.club.rules
    context = {
        "me": me,
        "form": form,
        "page": page,
        "cards": [Card(publication, rules, target) for publication in page.publications],
        "forces": forces,
        "target": target,
        "operation": new_key(),
        "next_night": me.club.nights.coming().filter(cancelled=False).order_by("date").first(),
    }
    template = "clubs/library.html#shelf" if wants_fragment(request) else "clubs/library.html"
    return render(request, template, context, status=422 if form.errors else 200)


@require_safe
def publication(request: HttpRequest, club: str, key: str) -> HttpResponse:
    me, published = library_item(request, club, key)
    forces, target = taking.targets_for(player_or_404(request), request.GET.get("into", ""))
    force = published.copy.force
    context = {
        "me": me,
        "publication": published,
        "card": Card(published, me.club.rules, target),
        "costed": cost(force),
        "squads": [(squad, target and target.price_of(squad)) for squad in force.squads],
        "forces": forces,
        "target": target,
        "operation": new_key(),
    }
    return render(request, "clubs/publication.html", context)


@require_POST
def add(request: HttpRequest, club: str, key: str) -> HttpResponse:
    _, published = library_item(request, club, key)
    asked = request.POST
    with refusal_told(request):
        if not asked.get("into", "").isalnum():
            raise Refusal("Choose one of your forces to add it to.")
        record = my_force(request, asked["into"], FMA)
        taking.check_unchanged(published, asked.get("version", ""))
        squad = taking.squad_at(published, asked.get("squad", "0"))
        if post_form(request, record.key, taking.adding(published, squad)).repeated:
            messages.success(request, "It was added already.")
        return redirect(record)
    return redirect(published)


@require_POST
def copy(request: HttpRequest, club: str, key: str) -> HttpResponse:
    """To my armoury, or as a force of my own."""
    _, published = library_item(request, club, key)
    player = player_or_404(request)
    with refusal_told(request):
        taking.check_unchanged(published, request.POST.get("version", ""))
        if not published.is_equipment:
            return redirect(create_once(request, player, taking.as_a_force(published)))
        messages.success(request, keeping.keep(player, published.copy.force.custom_items[0]).notice)
    return redirect(published)
