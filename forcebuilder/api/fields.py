"""Fields that several requests and replies share."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, PlainValidator, WithJsonSchema

from forcebuilder.formats.design_schema import ArmourDie as ArmourDie
from forcebuilder.formats.design_schema import WeaponClass as WeaponClass
from rules.choice import Choice
from rules.fma.ratings import Quality, Rating, parse_quality, parse_rating
from rules.odds import Step
from rules.refusal import Refusal

C = TypeVar("C", bound=Choice)


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise Refusal("must be text, in quotes")
    return value


def _number(value: Any) -> Any:
    if isinstance(value, bool):
        raise Refusal("must be a number")
    return value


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
