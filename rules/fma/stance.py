"""Thomas Barclay's stances for FMA: longer range bands, cover, and getting up again."""

from enum import StrEnum

from rules.fma.equipment import Weapon

_STEADY = (1, 2, 4, 8, 16)
_BRACED = (2, 4, 8, 16, 32)


class Stance(StrEnum):
    STANDING = "standing"
    KNEELING = "kneeling"
    PRONE = "prone"

    @property
    def label(self) -> str:
        return self.capitalize()


def range_bonus(stance: Stance, *, rest: bool = False) -> tuple[int, ...]:
    """The inches added to each of five range bands."""
    if stance is Stance.STANDING:
        return _STEADY if rest else (0,) * len(_STEADY)
    return _BRACED if rest or stance is Stance.PRONE else _STEADY


def bands(weapon: Weapon, stance: Stance, *, rest: bool = False) -> tuple[int, ...]:
    """Where close, medium and long range end, in inches. Empty for a close-combat weapon."""
    bonus = range_bonus(stance, rest=rest)
    return tuple(end + more for end, more in zip(weapon.bands, bonus, strict=False))
