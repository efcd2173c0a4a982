"""The rows of a heat map of weapons against armour."""

from rules.dirtside.terms import CLASSES, MISSILES, Weapon, weapon_name


def weapon_rows(weapon: Weapon, *, enhanced: bool = False) -> dict[tuple[Weapon, int], str]:
    """Return a gun in each of its classes, or every missile, each with its label."""
    if weapon.is_missile:
        return {(missile, 0): missile.label for missile in MISSILES}
    return {(weapon, size): weapon_name(weapon, size, enhanced=enhanced) for size in CLASSES}
