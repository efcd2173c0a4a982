"""What a vehicle or stand can carry besides weapons: systems, specialists and a player's extras."""

from dataclasses import dataclass
from typing import NamedTuple

from rules import limits
from rules.choice import Choice
from rules.refusal import Problems

MOST_OF_A_SYSTEM = 99
MOST_EXTRAS = 20
MOST_EXTRA_SPACES = 999


class System(Choice):
    LAD = "lad"
    COMMAND = "command"
    CBR_BASIC = "cbr-basic"
    CBR_ENHANCED = "cbr-enhanced"
    CBR_SUPERIOR = "cbr-superior"
    OBSERVER = "observer"
    ENGINEERING = "engineering"
    REPAIR = "repair"
    BRIDGE = "bridge"
    ORDNANCE = "ordnance"
    CARGO = "cargo"

    @property
    def label(self) -> str:
        return SYSTEMS[self].label

    def described(self, count: int) -> str:
        """As a record card has it: "Bridge, class 3" or "2 × Cargo load"."""
        if SYSTEMS[self].by_class:
            return f"{self.label}, class {count}"
        return self.label if count == 1 else f"{count} × {self.label}"


class SystemRate(NamedTuple):
    """The points and spaces for each one or, where it is bought `by_class`, for each class."""

    label: str
    points: int
    spaces: int
    by_class: bool = False


SYSTEMS = {
    System.LAD: SystemRate("Local air defence", 75, 2),
    System.COMMAND: SystemRate("Command system", 100, 8),
    System.CBR_BASIC: SystemRate("Basic counter-battery radar", 150, 14),
    System.CBR_ENHANCED: SystemRate("Enhanced counter-battery radar", 200, 14),
    System.CBR_SUPERIOR: SystemRate("Superior counter-battery radar", 250, 14),
    System.OBSERVER: SystemRate("Artillery observer", 50, 8),
    System.ENGINEERING: SystemRate("Engineering package", 100, 8),
    System.REPAIR: SystemRate("Repair and recovery", 75, 0, by_class=True),
    System.BRIDGE: SystemRate("Bridge", 50, 0, by_class=True),
    System.ORDNANCE: SystemRate("Ordnance load", 30, 4),
    System.CARGO: SystemRate("Cargo load", 0, 4),
}


class Specialist(Choice):
    APSW = "apsw"
    ENGINEER = "engineer"
    OBSERVER = "observer"
    LAD = "lad"

    @property
    def label(self) -> str:
        names = {"apsw": "APSW", "observer": "Artillery observer", "lad": "Local air defence"}
        return names.get(self, super().label)


SPECIALIST_POINTS = dict(zip(Specialist, (10, 50, 50, 75), strict=True))


@dataclass(frozen=True, kw_only=True)
class Extra:
    """A player's own line on a vehicle, such as a house weapon or a sealed hull."""

    name: str
    points: int
    spaces: int = 0

    def __post_init__(self) -> None:
        problems = Problems()
        with problems.at("points"):
            limits.check_between(self.points, 0, limits.POINTS, where="")
        with problems.at("spaces"):
            limits.check_between(self.spaces, 0, MOST_EXTRA_SPACES, where="")
        problems.raise_any()
