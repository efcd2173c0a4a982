"""The table's pages. Each is a GET of an address that holds its inputs, and stores nothing."""

from random import Random, SystemRandom
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import replace_url

from forcebuilder.table import pages
from forcebuilder.table.address import AddressForm, with_query
from forcebuilder.table.pages import Page, Sheet
from forcebuilder.table.tools.base import Answer, OddsForm
from forcebuilder.table.workshop.base import DesignForm
from forcebuilder.web.forms import add_refusal
from forcebuilder.web.http import public_url, wants_fragment
from rules.refusal import Refusal
from rules.tray import Tray

DICE: Random = SystemRandom()


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    sections = {"Odds": pages.TOOLS, "Dirtside workshop": pages.DESIGNERS}
    return render(request, "table/index.html", {"sections": sections})


@require_safe
def tool(request: HttpRequest, page: Page[OddsForm]) -> HttpResponse:
    form = page.form(request)
    answer = _answer(form)
    context: dict[str, Any] = {"page": page, "answer": answer, "roll": _roll_number(request)}
    if answer and context["roll"]:
        context["rolls"] = {caption: roll(Tray(DICE)) for caption, roll in answer.rollers.items()}
    return _live(request, f"table/tools/{page.name}.html", form, context)


@require_safe
def designer(request: HttpRequest, page: Page[DesignForm]) -> HttpResponse:
    form = page.form(request)
    context: dict[str, Any] = {"page": page}
    if form.is_valid():
        context |= {
            "design": form.design(),
            "card": with_query(reverse(f"table:{page.name}-card"), form.changed),
            "link": public_url(request, form.address),
        }
    return _live(request, "table/workshop/designer.html", form, context)


@require_safe
def card(request: HttpRequest, page: Page[DesignForm]) -> HttpResponse:
    form = page.form(request)
    workshop = with_query(reverse(f"table:{page.name}"), form.changed)
    if not form.is_valid():
        return redirect(workshop)
    context = {"design": form.design(), "workshop": workshop}
    return render(request, "table/workshop/card.html", context)


@require_safe
def reference_sheet(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    return render(request, f"table/sheets/{sheet.name}.html", {"sheet": sheet, **sheet.charts()})


def _answer(form: OddsForm) -> Answer | None:
    try:
        return form.answer() if form.is_valid() else None
    except Refusal as refusal:
        add_refusal(form, refusal)
        return None


def _roll_number(request: HttpRequest) -> int:
    """Rolls are numbered, so that the same result twice still looks like a new roll."""
    text = request.GET.get("roll", "")
    return int(text) if text.isdecimal() and len(text) < 7 else 0


def _live(
    request: HttpRequest, template: str, form: AddressForm, context: dict[str, Any]
) -> HttpResponse:
    fragment = wants_fragment(request)
    frame = "table/fragment.html" if fragment else "table/page.html"
    response = render(request, template, {"form": form, "frame": frame, **context})
    return replace_url(response, form.address) if fragment else response
