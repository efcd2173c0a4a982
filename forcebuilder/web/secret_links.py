"""Addresses that are themselves the password."""

import logging
import re

# Shared copy, club invitation, game night, recovery link, password reset.
_SECRET = re.compile(r"/(s|join|night|recover|reset)/[^\s'\"]+")


class HideSecrets(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = _SECRET.sub(r"/\1/[secret]", record.getMessage()), None
        return True
