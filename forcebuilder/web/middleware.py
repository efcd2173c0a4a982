from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

from forcebuilder.web.errors import too_large
from forcebuilder.web.request_size import most_bytes

View = Callable[[HttpRequest], HttpResponse]


def site_headers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        patch_vary_headers(response, ["HX-Request"])
        # The draft's terms keep it within a player's own group.
        response["X-Robots-Tag"] = "noindex, nofollow"
        # Going back to a page must never show an old total.
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def limit_request_size(get_response: View) -> View:
    """Refuse by the stated length, before any of the body is read."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or "0"
        most = most_bytes(request.path, request.content_type or "")
        if length.isdecimal() and int(length) > most:
            return too_large(request)
        return get_response(request)

    return middleware
