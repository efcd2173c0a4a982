"""Keeps the addresses that act as passwords out of the logs."""

import logging
import re

# Shared copy, club invitation, game night, recovery link, password reset.
PREFIXES = ("s", "join", "night", "recover", "reset")
# One can also travel percent-encoded, as the page to go to after signing in.
_SECRET = re.compile(rf"(?:/|%2F)({'|'.join(PREFIXES)})(?:/|%2F)[^\s'\"]+", re.IGNORECASE)


def without_secrets(text: str) -> str:
    return _SECRET.sub(r"/\1/[secret]", text)


class HideSecrets(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = without_secrets(record.getMessage()), None
        if record.exc_info:
            record.exc_text = without_secrets(logging.Formatter().formatException(record.exc_info))
        return True
