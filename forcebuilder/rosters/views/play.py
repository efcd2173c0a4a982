from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from forcebuilder.rosters.play import play_context, single_file
from forcebuilder.rosters.sources import Source
from forcebuilder.web.http import download, file_stem


def play_page(request: HttpRequest, source: Source) -> HttpResponse:
    context = play_context(source.costed, game=request.path)
    context |= {"source": source, "file_name": f"{file_stem(context['list']['name'])}.html"}
    return render(request, "rosters/play.html", context)


def file(request: HttpRequest, source: Source) -> HttpResponse:
    return download(
        single_file(source.costed, origin=request.path),
        name=source.costed.force.name,
        ending="html",
        content_type="text/html; charset=utf-8",
    )
