"""The armoury's own page, and deleting from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from forcebuilder.accounts.access import known_player
from forcebuilder.accounts.models import Player
from forcebuilder.armoury import keeping, models
from forcebuilder.armoury.access import my_design
from forcebuilder.armoury.sorting import SORTS, Entry, arranged, item_entry
from forcebuilder.web.http import wants_fragment
from forcebuilder.web.replies import refusal_told
from rules.dirtside.army_costing import price
from rules.dirtside.bill import Rounding
from rules.dirtside.record import outline
from rules.fma import PriceList, cost
from rules.fma.catalogue import NO_ARMOUR


@dataclass(frozen=True)
class Shelf:
    # What the search found, and how many there are in all.
    entries: list[Entry]
    held: int


@require_safe
def armoury(request: HttpRequest) -> HttpResponse:
    player = known_player(request)
    asked = {"sort": "name"} | request.GET.dict()
    shelves = {m.SECTION.replace("-", "_"): _shelf(m, player, asked) for m in models.DESIGNS}
    deleted = [row for model in models.DESIGNS for row in keeping.recently_deleted(model, player)]
    context = {
        **shelves,
        "held": sum(shelf.held for shelf in shelves.values()),
        "found": sum(len(shelf.entries) for shelf in shelves.values()),
        "asked": asked,
        "sorts": SORTS | {"new": "Newest first"},
        "deleted": deleted,
        "just_deleted": next((row for row in deleted if row.key == asked.get("deleted")), None),
        "days": keeping.DAYS_TO_UNDO,
    }
    part = "#shelves" if wants_fragment(request) else ""
    return render(request, f"armoury/armoury.html{part}", context)


def _shelf(model: type[models.Design], player: Player | None, asked: Mapping[str, Any]) -> Shelf:
    rows = model.objects.filter(owner=player).order_by("-created") if player else ()
    entries = [_entry(row) for row in rows]
    return Shelf(arranged(entries, asked), len(entries))


def _entry(row: models.Design) -> Entry:
    if isinstance(row, models.Troops):
        force = row.to_force()
        kit = {item.name: None for f in force.figures for item in f.equipment if item != NO_ARMOUR}
        return Entry(row.to_rules(), cost(force).total, ", ".join(kit), row.get_absolute_url())
    if isinstance(row, models.DirtsideDesign):
        design = row.to_rules()
        total = price(design.build, Rounding(row.rounding)).total
        return Entry(design, total, outline(design.build), row.get_absolute_url())
    if isinstance(row, models.HouseRules):
        return Entry(row.to_rules(), words="house rules", url=row.get_absolute_url())
    return item_entry(row.to_rules(), PriceList(), row.get_absolute_url())


@require_POST
def delete(request: HttpRequest, model: type[models.Design], key: str) -> HttpResponse:
    keeping.delete(my_design(request, model, key, or_deleted=True))
    return redirect(f"{reverse('armoury:armoury')}?deleted={key}")


@require_POST
def restore(request: HttpRequest, model: type[models.Design], key: str) -> HttpResponse:
    design = my_design(request, model, key, or_deleted=True)
    with refusal_told(request):
        kept = keeping.restore(design)
        is_plain = kept.is_new and not kept.is_renamed
        messages.success(request, f"{design.name} is back." if is_plain else kept.notice)
    return redirect("armoury:armoury")
