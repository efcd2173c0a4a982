"""Printing: one entry or publication through the usual pages, or a whole night as one PDF."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from forcebuilder.accounts import rate_limits
from forcebuilder.clubs.access import library_item, organise_night, visible_entry
from forcebuilder.rosters.forms import asks_for_options, options_for
from forcebuilder.rosters.options import Options
from forcebuilder.rosters.pdf import PackEntry, pack_pdf
from forcebuilder.rosters.sources import Source
from forcebuilder.web.http import download
from forcebuilder.web.replies import refusal_told
from rules import limits
from rules.fma import cost
from rules.refusal import Refusal
from rules.words import fold

_FIGURES_IN_A_PACK = 5_000


def entered_force(request: HttpRequest, token: str, key: str) -> Source:
    _, entry = visible_entry(request, token, key)
    return Source(entry.verdict.costed, entry.get_absolute_url())


def published_force(request: HttpRequest, club: str, key: str) -> Source:
    _, published = library_item(request, club, key)
    if published.is_equipment:
        raise Http404
    return Source(cost(published.copy.force), published.get_absolute_url())


def _pack_options(request: HttpRequest) -> Options:
    """Whole rosters, even if the organiser last printed cards or an opponent's copy."""
    options = options_for(request)
    return options if asks_for_options(request) else Options(paper=options.paper)


@require_safe
def pack(request: HttpRequest, token: str) -> HttpResponse:
    _, night = organise_night(request, token)
    rate_limits.spend(request, "pdfs")
    entries = sorted(night.entries.standing(), key=lambda entry: fold(entry.name))
    rosters = [PackEntry(e.name, e.verdict.costed, e.verdict.reasons) for e in entries]
    with refusal_told(request):
        if not rosters:
            raise Refusal("Nobody has entered yet, so there is nothing to print.")
        figures = sum(len(roster.costed.fielded) for roster in rosters)
        limits.check_at_most(figures, _FIGURES_IN_A_PACK, "figures", holder="one PDF")
        title = f"{night.name}, {night.date.day} {night.date:%B %Y}"
        content = pack_pdf(title, rosters, _pack_options(request))
        return download(
            content, name=title, ending="pdf", content_type="application/pdf", attach=False
        )
    return redirect(night)
