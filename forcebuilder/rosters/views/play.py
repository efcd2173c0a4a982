from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from forcebuilder.rosters.forms import remembered
from forcebuilder.rosters.options import Options
from forcebuilder.rosters.play import play_context, single_file
from forcebuilder.rosters.sources import Source
from forcebuilder.web.http import download, file_stem


def _options(request: HttpRequest) -> Options:
    """A game starts with the damage system that the player last printed for."""
    return Options(damage=remembered(request).damage)


def play_page(request: HttpRequest, source: Source) -> HttpResponse:
    context = play_context(source.costed, game=request.path, options=_options(request))
    context |= {"source": source, "file_name": f"{file_stem(context['list']['name'])}.html"}
    return render(request, "rosters/play.html", context)


def file(request: HttpRequest, source: Source) -> HttpResponse:
    return download(
        single_file(source.costed, origin=request.path, options=_options(request)),
        name=source.costed.force.name,
        ending="html",
        content_type="text/html; charset=utf-8",
    )
