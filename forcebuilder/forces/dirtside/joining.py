"""Adding units to an army from a link, a library or a file."""

from forcebuilder.forces.edits import Change
from rules.dirtside.army import Army
from rules.dirtside.army_edits import add_units_from
from rules.words import counted


def adding(other: Army, army: Army, credit: str = "") -> Change[Army]:
    """Add another army's units, with copies of their designs."""
    joined = add_units_from(army, other)
    what = joined.units[-1].name if len(other.units) == 1 else counted(len(other.units), "unit")
    notices = tuple(
        f"This army already has a different {held.name}, so the newcomer's name is numbered."
        for design in other.designs
        if (held := army.find_design(design.name)) and held.build != design.build
    )
    return Change(joined, f"Added {what}{credit}", notices, announce=True)
