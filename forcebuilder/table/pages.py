"""The table's pages. A page's name is that of its route and of its templates."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from forcebuilder.table import charts
from forcebuilder.table.tools.accelerator import AcceleratorForm
from forcebuilder.table.tools.base import OddsForm
from forcebuilder.table.tools.comparative import ComparativeForm, whole_chart
from forcebuilder.table.tools.compare import CompareForm
from forcebuilder.table.tools.impact import ImpactForm
from forcebuilder.table.tools.spotting import SpottingForm
from forcebuilder.table.tools.stance import StanceForm
from forcebuilder.table.workshop.base import DesignForm
from forcebuilder.table.workshop.stand import StandForm
from forcebuilder.table.workshop.vehicle import VehicleForm

F = TypeVar("F", OddsForm, DesignForm)


@dataclass(frozen=True)
class Page(Generic[F]):
    name: str
    title: str
    game: str
    question: str
    form: type[F]
    # The name of its reference sheet, if it has one.
    sheet: str = ""


@dataclass(frozen=True)
class Sheet:
    name: str
    title: str
    charts: Callable[[], Mapping[str, object]]
    # The page that it goes with.
    page: str


_DIRTSIDE = "Dirtside II"

TOOLS: tuple[Page[OddsForm], ...] = (
    Page(
        "spotting", "Spotting", "FMA and Stargrunt II", "Can they see it?", SpottingForm, "spotting"
    ),
    Page(
        "stance",
        "Stance",
        "FMA",
        "How far can it shoot, and can it get up in time?",
        StanceForm,
        "stance",
    ),
    Page(
        "accelerator",
        "Accelerator",
        _DIRTSIDE,
        "Does the hit kill?",
        AcceleratorForm,
        "accelerator",
    ),
    Page(
        "impact",
        "Dice for impact",
        _DIRTSIDE,
        "What does the hit do, to a vehicle or to infantry?",
        ImpactForm,
        "impact",
    ),
    Page("compare", "Both systems", _DIRTSIDE, "Which is deadlier for this shot?", CompareForm),
    Page(
        "comparative",
        "The d6 test",
        "M42",
        "Does it hit, and does the armour save?",
        ComparativeForm,
        "comparative",
    ),
)
DESIGNERS: tuple[Page[DesignForm], ...] = (
    Page(
        "vehicle",
        "Vehicle workshop",
        _DIRTSIDE,
        "What does it cost, and does it all fit?",
        VehicleForm,
        "workshop",
    ),
    Page(
        "stand",
        "Infantry workshop",
        _DIRTSIDE,
        "What does a stand cost in this armour?",
        StandForm,
        "workshop",
    ),
)
SHEETS = (
    Sheet("spotting", "Spotting", charts.spotting_charts, "spotting"),
    Sheet("stance", "Stance", charts.stance_charts, "stance"),
    Sheet("accelerator", "Dirtside Accelerator", charts.accelerator_charts, "accelerator"),
    Sheet("impact", "Dirtside: dice for impact", charts.impact_charts, "impact"),
    Sheet("comparative", "The d6 comparative test", lambda: {"heat": whole_chart()}, "comparative"),
    Sheet("workshop", "Dirtside design prices", charts.workshop_charts, "vehicle"),
)
