"""A player's links, when the player is merged or exported."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from forcebuilder.accounts.models import Player
from forcebuilder.armoury.models import Weapon
from forcebuilder.sharing.models import Share
from forcebuilder.sharing.subjects import Kind


@contextmanager
def links_following(guest: Player, player: Player) -> Iterator[None]:
    """Move the guest's links to the player, while the block merges their armouries.

    A weapon that both had is kept once, so a link to the guest's is turned to the one kept.
    """
    shared = guest.shares.filter(kind=Kind.WEAPON).values("source")
    weapons = [weapon.to_rules() for weapon in Weapon.objects.filter(key__in=shared)]
    yield
    kept = [weapon.to_rules() for weapon in Weapon.objects.filter(owner=player)]
    for weapon in weapons:
        twins = [other for other in kept if other.profile == weapon.profile]
        twins.sort(key=lambda twin: (twin.source != weapon.source, twin.name != weapon.name))
        guest.shares.filter(source=weapon.source).update(source=twins[0].source)
    guest.shares.update(owner=player)


def export(player: Player) -> list[dict[str, Any]]:
    """JSON-ready. Each "frozen" in it is a whole force file."""
    return [_link_data(share) for share in player.shares.open()]


def _link_data(share: Share) -> dict[str, Any]:
    return {
        "kind": share.kind,
        "name": share.name,
        "path": share.get_absolute_url(),
        "made": share.made.isoformat(),
        "frozen": share.frozen,
    }
