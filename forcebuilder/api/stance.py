"""What a stance gives, and the odds of getting up from it."""

from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field, PlainValidator

from forcebuilder.api.errors import REFUSALS
from forcebuilder.api.examples import example
from forcebuilder.api.fields import Chances, RatingName, WorkingStep, fractions, steps
from forcebuilder.formats.equipment import read_weapon
from forcebuilder.formats.schema import Part, WeaponData
from rules.fma import Weapon, getting_up
from rules.fma.lookup import WEAPON_SHELF
from rules.fma.stance import Stance, bands, cover_shift, range_bonus

router = Router(tags=["Odds"])


def _weapon(value: Any) -> Weapon:
    return WEAPON_SHELF.get(value) if isinstance(value, str) else read_weapon(value)


NamedOrWritten = Annotated[Any, PlainValidator(_weapon, json_schema_input_type=str | WeaponData)]


class StancePosition(Part):
    stance: Stance
    rest: bool = False
    solid_cover: bool = False
    flanked: bool = Field(default=False, description="The solid cover does not shield that side.")
    elevated_firer: bool = False
    hurry: bool = False
    rating: RatingName | None = Field(default=None, description="For a prone figure in a hurry.")
    weapon: NamedOrWritten = Field(default=None, description="A catalogue name, or a weapon.")


class StanceOdds(BaseModel):
    range_bonus: list[int] = Field(description="Inches added to each of five range bands.")
    bands: list[int] | None = Field(description="Where the weapon's bands end, if one was given.")
    cover_shift: int
    odds: Chances
    working: list[WorkingStep]


@router.post(
    "/stance",
    response={200: StanceOdds, **REFUSALS},
    summary="Stance",
    openapi_extra=example("stance"),
)
def stance_odds(request: HttpRequest, data: StancePosition) -> StanceOdds:
    rise = getting_up.Rise(stance=data.stance, hurry=data.hurry, rating=data.rating)
    return StanceOdds(
        range_bonus=list(range_bonus(data.stance, rest=data.rest)),
        bands=list(bands(data.weapon, data.stance, rest=data.rest)) if data.weapon else None,
        cover_shift=cover_shift(
            data.stance,
            solid_cover=data.solid_cover,
            flanked=data.flanked,
            elevated_firer=data.elevated_firer,
        ),
        odds=fractions(getting_up.odds(rise)),
        working=steps(getting_up.working(rise)),
    )
