"""Dirtside's words for weapons, ranges, armour and troops."""

from rules.choice import Choice
from rules.limits import check_between
from rules.refusal import Refusal

CLASSES = range(1, 6)
LEVELS = range(8)
ARMOUR_DICE = {
    2: "none",
    4: "primitive",
    6: "civilian",
    8: "cheap",
    10: "standard",
    12: "advanced",
    20: "by agreement",
}
STANDARD_ARMOUR = 10


class Weapon(Choice):
    RFAC = "RFAC"
    HVC = "HVC"
    HKP = "HKP"
    MDC = "MDC"
    HEL = "HEL"
    DFFG = "DFFG"
    SLAM = "SLAM"
    GMS_P = "GMS/P"
    GMS_L = "GMS/L"
    GMS_H = "GMS/H"
    IAVR = "IAVR"
    OTHER = "other"

    @property
    def is_missile(self) -> bool:
        """A missile's class is fixed, and it has no enhanced ammunition."""
        return self in MISSILES


MISSILES = (Weapon.GMS_P, Weapon.GMS_L, Weapon.GMS_H, Weapon.IAVR)


class Range(Choice):
    CLOSE = "close"
    MEDIUM = "medium"
    LONG = "long"

    def pick(self, dice: tuple[int, int, int]) -> int:
        return dice[list(Range).index(self)]


class Coating(Choice):
    NONE = "none"
    ABLATIVE = "ablative"
    REACTIVE = "reactive"


class Troops(Choice):
    MILITIA = "militia"
    LINE = "line"
    POWERED = "powered"


class Grade(Choice):
    NONE = "none"
    BASIC = "basic"
    ENHANCED = "enhanced"
    SUPERIOR = "superior"

    def pick(self, values: tuple[int, int, int]) -> int:
        return (0, *values)[list(Grade).index(self)]


def weapon_name(weapon: Weapon, weapon_class: int, *, enhanced: bool = False) -> str:
    """As it is written on a record card: E-DFFG/5."""
    name = f"{weapon.label}/{weapon_class}" if weapon_class else weapon.label
    return f"E-{name}" if enhanced else name


def check_class(weapon: Weapon, weapon_class: int) -> None:
    if weapon.is_missile and weapon_class:
        raise Refusal(f"the {weapon} has a class of its own, so leave this out")
    if not weapon.is_missile and weapon_class not in CLASSES:
        raise Refusal(f"a gun needs a class from {CLASSES[0]} to {CLASSES[-1]}")


def check_enhanced(weapon: Weapon, enhanced: bool) -> None:
    if enhanced and weapon.is_missile:
        raise Refusal(f"enhanced ammunition is for guns, and the {weapon} is a missile")


def check_level(level: int) -> None:
    check_between(level, LEVELS[0], LEVELS[-1], where="")


def check_armour_die(die: int) -> None:
    if die not in ARMOUR_DICE:
        raise Refusal(f"there is no d{die} armour; it is d2, d4, d6, d8, d10, d12 or d20")
