"""A design as the inputs of the workshop's address."""

from forcebuilder.table.workshop import stand, vehicle
from rules.dirtside.army import Design
from rules.dirtside.bill import Rounding
from rules.dirtside.stand import Stand
from rules.dirtside.vehicle import Vehicle


def inputs_of(design: Design, rounding: Rounding = Rounding.LINE) -> dict[str, str]:
    """For the workshop page named by `design.kind`. A flat price has no such page."""
    inputs: dict[str, object] = {"name": design.name}
    if isinstance(design.build, Vehicle):
        inputs |= vehicle.inputs_of(design.build) | {"rounding": rounding}
    elif isinstance(design.build, Stand):
        inputs |= stand.inputs_of(design.build)
    return {name: "on" if value is True else str(value) for name, value in inputs.items() if value}
