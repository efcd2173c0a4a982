"""Random keys: short, safe in an address or a chat, and the same in any database."""

import secrets

from django.db import models

# No letters that are easily taken for digits.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def new_key(length: int = 12) -> str:
    number = secrets.randbelow(len(_ALPHABET) ** length)
    letters = []
    for _ in range(length):
        number, letter = divmod(number, len(_ALPHABET))
        letters.append(_ALPHABET[letter])
    return "".join(letters)


class Keyed(models.Model):
    key = models.CharField(primary_key=True, max_length=12, default=new_key, editable=False)

    class Meta:
        abstract = True
