"""Fields that several requests and replies share."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, PlainValidator, WithJsonSchema

from forcebuilder.formats.schema import Whole
from rules.choice import Choice
from rules.dirtside.terms import ARMOUR_DICE
from rules.fma.ratings import Quality, Rating, parse_quality, parse_rating
from rules.odds import Step
from rules.refusal import Refusal

C = TypeVar("C", bound=Choice)

_ARMOUR_DICE = {f"d{die}": die for die in ARMOUR_DICE}


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise Refusal("must be text, in quotes")
    return value


def _armour_die(value: Any) -> int:
    if die := _ARMOUR_DICE.get(_text(value).strip().lower()):
        return die
    raise Refusal(f"must be one of {', '.join(_ARMOUR_DICE)}")


def _number(value: Any) -> Any:
    if isinstance(value, bool):
        raise Refusal("must be a number")
    return value


ArmourDie = Annotated[
    int,
    PlainValidator(_armour_die),
    WithJsonSchema({"type": "string", "enum": list(_ARMOUR_DICE)}),
    Field(validate_default=True, default="d10"),
]
QualityName = Annotated[
    Quality,
    PlainValidator(lambda value: parse_quality(_text(value))),
    WithJsonSchema({"type": "string", "enum": [quality.name for quality in Quality]}),
]
RatingName = Annotated[
    Rating,
    PlainValidator(lambda value: parse_rating(_text(value))),
    WithJsonSchema({"type": "string", "examples": ["REG 2"]}),
]
Inches = Annotated[float, BeforeValidator(_number), Field(allow_inf_nan=False)]
WeaponClass = Annotated[
    Whole, Field(alias="class", default=0, description="1 to 5 for a gun. A missile has none.")
]
Chances = Annotated[
    dict[str, str],
    Field(description="Exact fractions in lowest terms.", examples=[{"outcome": "35/48"}]),
]


class WorkingStep(BaseModel):
    label: str
    value: str


def fractions(chances: Mapping[C, Fraction]) -> dict[str, str]:
    return {outcome.value: str(chance) for outcome, chance in chances.items()}


def steps(working: list[Step]) -> list[WorkingStep]:
    return [WorkingStep(label=step.label, value=step.value) for step in working]
