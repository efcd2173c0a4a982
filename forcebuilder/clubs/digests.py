"""Short names for values, by which a form says what its page had seen."""

import hashlib
import json

from rules.fma import Item


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=str).encode()).hexdigest()[:32]


def profile_digest(item: Item) -> str:
    """The same for a renamed copy."""
    return digest(item.profile)
