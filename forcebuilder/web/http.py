"""Small helpers for views."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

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


def only_works_here(url: str) -> bool:
    """Whether the address means "this computer" to whichever device opens it."""
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def file_stem(name: str) -> str:
    """A player's name for something, less what no file's name may hold."""
    return " ".join(_NOT_IN_FILE_NAMES.sub(" ", name).split()).strip(". ") or "unnamed"


def download(
    content: bytes, *, name: str, ending: str, content_type: str, attach: bool = True
) -> HttpResponse:
    disposition = content_disposition_header(attach, f"{file_stem(name)}.{ending}")
    return HttpResponse(
        content, content_type=content_type, headers={"Content-Disposition": disposition or ""}
    )
