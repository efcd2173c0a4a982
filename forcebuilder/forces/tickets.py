"""Reading what every edit carries: its id, and the revision that its page had seen."""

import re
from collections.abc import Mapping

from forcebuilder.accounts.models import Player
from forcebuilder.forces.writer import Ticket
from rules.refusal import Refusal

_ID = re.compile(r"[!-~]{0,64}")
_NUMBER = re.compile(r"[0-9]{1,9}")


def read_ticket(player: Player, force: str, asked: Mapping[str, str]) -> Ticket:
    operation = asked.get("operation", "")
    if not _ID.fullmatch(operation):
        raise Refusal("must be at most 64 plain characters", where="operation")
    revision = _number(asked, "revision") if asked.get("revision") else None
    return Ticket(player, force, operation, revision)


def read_step(asked: Mapping[str, str]) -> int:
    return _number(asked, "step")


def _number(asked: Mapping[str, str], name: str) -> int:
    if not _NUMBER.fullmatch(asked.get(name, "")):
        raise Refusal("must be a whole number", where=name)
    return int(asked[name])
