from dataclasses import asdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from forcebuilder.accounts import rate_limits
from forcebuilder.rosters import forms
from forcebuilder.rosters.pdf import font_warning, printout, roster_pdf
from forcebuilder.rosters.sources import Source
from forcebuilder.web.errors import error_reply
from forcebuilder.web.http import download, only_works_here
from rules.refusal import TooLarge


def print_page(request: HttpRequest, source: Source) -> HttpResponse:
    options = forms.options_for(request)
    try:
        printed = printout(source.costed, options, share_url=source.share_url)
    except TooLarge as refusal:
        printed = {"refusal": refusal}
    context = {
        "source": source,
        "options": options,
        "form": forms.OptionsForm(initial=asdict(options)),
        "font_warning": font_warning(source.costed, options),
        "qr_is_local": only_works_here(source.share_url),
    }
    response = render(request, "rosters/print.html", context | printed)
    if forms.asks_for_options(request):
        forms.remember(request, response, options)
    return response


def pdf(request: HttpRequest, source: Source) -> HttpResponse:
    rate_limits.spend(request, "pdfs")
    options = forms.options_for(request)
    try:
        content = roster_pdf(source.costed, options, share_url=source.share_url)
    except TooLarge as refusal:
        return error_reply(request, 413, "Too long to print", str(refusal))
    return download(
        content,
        name=f"{source.costed.force.name} {options.layout}",
        ending="pdf",
        content_type="application/pdf",
        attach=False,
    )
