"""A short name for a value, the same in every process."""

import hashlib


def digest(value: object) -> str:
    """Lets a page ask for exactly what it showed, and nothing that has replaced it since."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]
