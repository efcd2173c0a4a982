"""Forces of any size, and getting them onto a running site as a player would."""

import json
import re
from base64 import urlsafe_b64encode
from dataclasses import dataclass
from secrets import token_hex
from typing import Any

from tests.support.examples import example_json
from tests.support.visitor import Reply, Visitor, force_key


def company(figures: int) -> dict[str, Any]:
    """The worked example's squad of eight, as many times as it takes, with no two names alike."""
    force: dict[str, Any] = example_json("forces/worked-example.json")
    [squad] = force["squads"]
    force["squads"] = [
        {
            "name": f"Squad {number}",
            "figures": [f | {"name": f"{f['name']} {number}"} for f in squad["figures"]],
        }
        for number in range(1, figures // 8 + 1)
    ]
    return force | {"name": f"Company of {figures}", "points_limit": figures * 110}


def typed_list(figures: int) -> bytes:
    """As a player would post it: no two lines alike, and each settled only by its points."""
    squad = [
        "**Squad {n}** (546 pts)",
        "- Squad Leader {n} w/ rifle and partial armour (109 pts)",
        "- Medic {n}: Assault Rifle, Partial Light Armour - 64",
        "- Gunner {n} with SAW, Support Specialist (104 pts)",
        "- Scout {n}: shotgun (37 pts)",
        *(f"- Trooper {{n}}{letter} w/ rifle + knife (63 pts)" for letter in "abc"),
        "- Runner {n}: heavy pistol, improvised weapon [43]",
    ]
    return "\n".join("\n".join(squad).format(n=n) for n in range(1, figures // 8 + 1)).encode()


def send_file(visitor: Visitor, content: bytes, ending: str, **fields: str) -> Reply:
    packed = urlsafe_b64encode(content).decode()
    return visitor.post("/import/", {"content": packed, "file_name": f"list.{ending}", **fields})


def import_file(visitor: Visitor, content: bytes, ending: str) -> str:
    """Preview it and confirm it. Gives the new force's key."""
    send_file(visitor, content, ending).ok()
    return force_key(send_file(visitor, content, ending, confirm="1", operation=token_hex(6)))


def compact(force: dict[str, Any]) -> bytes:
    return json.dumps(force, separators=(",", ":"), ensure_ascii=False).encode()


@dataclass(frozen=True)
class Stored:
    key: str
    squads: list[str]
    figures: list[str]

    @property
    def path(self) -> str:
        return f"/forces/{self.key}/"


def stored(visitor: Visitor, force: dict[str, Any]) -> Stored:
    key = import_file(visitor, compact(force), "json")
    page = visitor.get(f"/forces/{key}/").ok().text
    return Stored(key, re.findall(r'id="head-(\w+)"', page), re.findall(r'id="figure-(\w+)"', page))


def total_in(reply: Reply) -> str:
    [total] = re.findall(r'id="total">([^<]+)<', reply.ok().text)
    return str(total)
