"""A figure beside its target, and fair ways to take one."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from statistics import median
from typing import Any, Literal


@dataclass(frozen=True)
class Effort:
    # How many times a quick request is made, and a slow one.
    many: int
    few: int
    seconds_a_round: float


FULL = Effort(many=300, few=9, seconds_a_round=3)
SHORT = Effort(many=12, few=1, seconds_a_round=0.3)


@dataclass(frozen=True)
class Measure:
    name: str
    value: float
    unit: str
    target: float
    # The raw figures behind it.
    detail: str = ""
    bound: Literal["at most", "at least"] = "at most"

    @property
    def met(self) -> bool:
        return self.value <= self.target if self.bound == "at most" else self.value >= self.target

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"value": round(self.value, 3), "met": self.met}


def ratio(name: str, milliseconds: float, against: float, target: float) -> Measure:
    detail = f"{milliseconds:.1f} ms against {against:.1f}"
    return Measure(name, milliseconds / against, "x", target, detail)


def table(measures: Sequence[Measure]) -> Iterator[str]:
    rows = [("Measure", "Figure", "Target", "", "")] + [
        (
            m.name,
            f"{m.value:.{2 if m.unit == 'x' else 1}f} {m.unit}",
            f"{m.bound} {m.target:g} {m.unit}",
            "met" if m.met else "MISSED",
            m.detail,
        )
        for m in measures
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def milliseconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return (time.perf_counter() - began) * 1000


def medians(times: int, *actions: Callable[[], object]) -> list[float]:
    """The actions take turns, so a busy moment falls on all alike. A warm-up is not counted."""
    warm_up = times // 10 + 1
    rounds = [[milliseconds(action) for action in actions] for _ in range(warm_up + times)]
    return [median(samples) for samples in zip(*rounds[warm_up:], strict=True)]
