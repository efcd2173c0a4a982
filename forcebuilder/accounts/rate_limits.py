"""Rate limits, counted in the database so that they hold across workers and servers."""

import hashlib
import time
from datetime import UTC, datetime

from django.conf import settings
from django.db import connection
from django.http import HttpRequest

_COUNT = """
    INSERT INTO accounts_ratecount (name, count, expires) VALUES (%s, 1, %s)
    ON CONFLICT (name) DO UPDATE SET count = accounts_ratecount.count + 1 RETURNING count
"""


class TooFast(Exception):
    def __init__(self, most: int, seconds: int, wait: int) -> None:
        super().__init__(
            f"That is more than the limit of {most:,} in {seconds:,} seconds. "
            f"Try again in {wait:,} seconds."
        )
        self.wait = wait


def address_of(request: HttpRequest) -> str:
    """The player's address. Only what our own proxies added to the header is believed."""
    forwarded = [hop.strip() for hop in request.headers.get("X-Forwarded-For", "").split(",")]
    if 0 < settings.PROXIES <= len(forwarded) and forwarded[-settings.PROXIES]:
        return str(forwarded[-settings.PROXIES])
    return str(request.META.get("REMOTE_ADDR", ""))


def spend(request: HttpRequest, limit: str) -> None:
    """Count one use of a limit in RATE_LIMITS. Raises TooFast, which becomes a 429."""
    most, seconds = settings.RATE_LIMITS[limit]
    now = int(time.time())
    ends = now - now % seconds + seconds
    who = hashlib.sha256(address_of(request).encode()).hexdigest()[:32]
    expires = connection.ops.adapt_datetimefield_value(datetime.fromtimestamp(ends, UTC))
    with connection.cursor() as cursor:
        cursor.execute(_COUNT, [f"{limit}:{who}:{ends}", expires])
        [count] = cursor.fetchone()
    if count > most:
        raise TooFast(most, seconds, ends - now)
