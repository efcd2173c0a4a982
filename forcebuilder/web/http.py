"""Small helpers for views."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|\x00-\x1f]+')


def wants_fragment(request: HttpRequest) -> bool:
    headers = request.headers
    return "HX-Request" in headers and "HX-History-Restore-Request" not in headers


def public_url(request: HttpRequest, path: str) -> str:
    """The address to give to someone else, in a link, a QR code or an email."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def download(
    content: bytes, *, name: str, ending: str, content_type: str, attach: bool = True
) -> HttpResponse:
    stem = " ".join(_NOT_IN_FILE_NAMES.sub(" ", name).split()).strip(". ") or "force"
    disposition = content_disposition_header(attach, f"{stem}.{ending}")
    return HttpResponse(
        content, content_type=content_type, headers={"Content-Disposition": disposition or ""}
    )
