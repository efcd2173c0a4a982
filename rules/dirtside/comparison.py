"""One shot under both dice systems."""

from rules.dirtside import accelerator
from rules.dirtside.shot import Shot
from rules.refusal import Refusal


def as_accelerator(shot: Shot) -> accelerator.Shot:
    """The same weapon against the same armour die and level. The options have no counterpart."""
    target = shot.target
    if target.troops:
        raise Refusal("the Accelerator is for vehicles only")
    return accelerator.Shot(
        weapon=shot.weapon,
        weapon_class=shot.weapon_class,
        range=shot.range,
        armour=accelerator.armour_with(target.armour_die),
        armour_class=target.level,
        coating=target.coating,
    )
