from dataclasses import asdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from forcebuilder.rosters import forms, print_queue
from forcebuilder.rosters.documents import as_json
from forcebuilder.rosters.fma.cards import CARDS_A_PAGE
from forcebuilder.rosters.fma.printout import printout
from forcebuilder.rosters.fonts import glyph_warning
from forcebuilder.rosters.options import Options
from forcebuilder.rosters.pdf import force_document
from forcebuilder.rosters.sources import Source
from forcebuilder.rosters.views.pdfs import Wanted
from forcebuilder.web.http import only_works_here
from rules import limits
from rules.refusal import TooLarge


def print_page(request: HttpRequest, source: Source) -> HttpResponse:
    options = forms.options_for(request)
    context = {
        "source": source,
        "options": options,
        "form": forms.OptionsForm(initial=asdict(options)),
        "qr_is_local": only_works_here(source.share_url),
    }
    response = render(request, "rosters/print.html", context | _preview(source, options))
    if forms.asks_for_options(request):
        forms.remember(request, response, options)
    return response


def _preview(source: Source, options: Options) -> dict[str, object]:
    try:
        printed = printout(source.costed, options, share_url=source.share_url)
    except TooLarge as refusal:
        return {"refusal": refusal}
    # The page doesn't wait for the typesetter. The PDF carries the same warning.
    with print_queue.turn_if_free() as is_free:
        warning = glyph_warning(as_json(printed.roster), probe=is_free)
    return {
        "roster": printed.roster,
        "cards": printed.cards[: limits.CARDS // CARDS_A_PAGE],
        "card_sheets": len(printed.cards),
        "chits": printed.chits,
        "font_warning": warning,
    }


def pdf(request: HttpRequest, source: Source) -> Wanted:
    options = forms.options_for(request)
    document = force_document(source.costed, options, share_url=source.share_url)
    return Wanted(document, f"{document.title} {options.layout}", source.home)
