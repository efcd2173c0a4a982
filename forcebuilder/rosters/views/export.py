from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from forcebuilder.formats.exports import EXPORTS
from forcebuilder.rosters.sources import Source
from forcebuilder.web.http import download

_TO_PASTE = {"txt": "For a message or any forum.", "md": "For Discord, Reddit and Discourse."}
_TO_KEEP = {
    "json": "The whole force, to keep safe or to open on another Forcebuilder site.",
    "xlsx": "The whole force as a workbook. Edit it, and import it again.",
    "csv": "One row a figure, without the limit, house rules or custom equipment's profiles.",
}


def export_page(request: HttpRequest, source: Source) -> HttpResponse:
    texts = [
        (ending, EXPORTS[ending].label, use, EXPORTS[ending].write(source.costed).decode())
        for ending, use in _TO_PASTE.items()
    ]
    files = [(ending, EXPORTS[ending].label, use) for ending, use in _TO_KEEP.items()]
    context = {"source": source, "costed": source.costed, "texts": texts, "files": files}
    return render(request, "rosters/export.html", context)


def file(request: HttpRequest, source: Source, ending: str) -> HttpResponse:
    if ending not in EXPORTS:
        raise Http404
    export, costed = EXPORTS[ending], source.costed
    return download(
        export.write(costed),
        name=costed.force.name,
        ending=ending,
        content_type=export.content_type,
    )
