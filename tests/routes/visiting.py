"""Asking for something, and putting the site back as it was."""

import re
from dataclasses import dataclass
from urllib.parse import urlencode

from django.conf import settings
from django.db import connection, transaction
from django.http import HttpResponse
from django.test import Client

from tests.support.players import browser_of

_WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE)\b", re.IGNORECASE)
_BOOKKEEPING = ("django_migrations", "django_session", "accounts_ratecount")


@dataclass(frozen=True)
class Reply:
    response: HttpResponse
    # Whether any player's data was written to.
    wrote: bool

    @property
    def status(self):
        return self.response.status_code

    @property
    def refused(self):
        to_sign_in = self.response.get("Location", "").startswith("/account/sign-in?next=")
        return self.status in (403, 404) or to_sign_in

    @property
    def let_in(self):
        """A form that was sent empty may be sent back, but it has got past the door."""
        return not self.refused and (self.status < 400 or self.status in (400, 409, 422))


class Visitor:
    def __init__(self, player, **options):
        self.client = Client(raise_request_exception=False, **options)
        self.cookies = browser_of(player).cookies if player else {}

    def ask(self, method, path, form=None):
        self.client.cookies.clear()
        if self.cookies:
            name = settings.SESSION_COOKIE_NAME
            self.client.cookies[name] = self.cookies[name].value
        writes = []

        def note(execute, sql, parameters, many, context):
            if _WRITE.match(sql) and not any(table in sql for table in _BOOKKEEPING):
                writes.append(sql)
            return execute(sql, parameters, many, context)

        with transaction.atomic(), connection.execute_wrapper(note):
            body = urlencode(form or {})
            response = self.client.generic(method, path, body, "application/x-www-form-urlencoded")
            transaction.set_rollback(True)
        return Reply(response, bool(writes))
