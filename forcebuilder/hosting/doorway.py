"""Between the server and Django: a request waits here until it has all arrived and has its turn.

So a phone that drops off the Wi-Fi in mid-upload holds one idle thread, and nobody's edit.
"""

from collections.abc import Iterable
from io import BytesIO
from typing import Any
from wsgiref.types import InputStream, StartResponse, WSGIApplication

from django.conf import settings

from forcebuilder.hosting.turns import Turns

THREADS = 16

_CHUNK = 256 * 1024
_MOST_DISCARDED = 64 * 1024 * 1024


def with_doorway(application: WSGIApplication) -> WSGIApplication:
    turns = Turns()

    def admit(environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
        has_body = "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ
        if has_body and not _receive(environ):
            # Django would save the half of a form that came, and take the retry for a repeat.
            start_response("400 Bad Request", [("Content-Type", "text/plain")])
            return [b"The request was cut short."]
        with turns.taken():
            return application(environ, start_response)

    return admit


def _receive(environ: dict[str, Any]) -> bool:
    """False if it was cut short. Keeps no more than Django would accept."""
    stream, stated = environ["wsgi.input"], int(environ.get("CONTENT_LENGTH") or 0)
    if stated > _MOST_DISCARDED:
        return True
    most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0
    body = stream.read(most + 1)
    # Django would take a chunked body, which states no length, for an empty one.
    environ |= {"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(stated or len(body))}
    if len(body) > most:
        _discard(stream)
    return len(body) >= min(stated, most)


def _discard(stream: InputStream) -> None:
    """A browser that is cut off while sending shows a broken connection, not our reason."""
    left = _MOST_DISCARDED
    while left > 0 and (chunk := stream.read(_CHUNK)):
        left -= len(chunk)
