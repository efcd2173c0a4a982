"""Short names for values, by which a form says what its page had seen."""

import hashlib
import json

from rules.fma import Item
from rules.fma.house_rules import identity


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=str).encode()).hexdigest()[:32]


def profile_digest(item: Item) -> str:
    """The same for every copy that one approval covers."""
    return digest(identity(item))
