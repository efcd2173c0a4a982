from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from forcebuilder.rosters.game import game_list
from forcebuilder.rosters.play import single_file
from forcebuilder.rosters.sources import Source
from forcebuilder.web.http import download


def play_page(request: HttpRequest, source: Source) -> HttpResponse:
    context = {"source": source, "list": game_list(source.costed), "game": request.path}
    return render(request, "rosters/play.html", context)


def file(request: HttpRequest, source: Source) -> HttpResponse:
    return download(
        single_file(source.costed, origin=request.path),
        name=source.costed.force.name,
        ending="html",
        content_type="text/html; charset=utf-8",
    )
