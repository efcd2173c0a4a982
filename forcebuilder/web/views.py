from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from forcebuilder.web.health import check_database


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        check_database()
    except Error:
        return HttpResponse(
            "The database is not answering, or can't be written to.\n", "text/plain", status=503
        )
    return HttpResponse("ok\n", "text/plain")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "robots.txt", content_type="text/plain")
