"""Every way that a force can be written out, by file ending."""

from collections.abc import Callable
from typing import NamedTuple

from forcebuilder.formats.force_file import write_force_file
from rules.fma import CostedForce


class Export(NamedTuple):
    label: str
    content_type: str
    write: Callable[[CostedForce], bytes]


EXPORTS = {
    "json": Export("Force file", "application/json", lambda costed: write_force_file(costed.force)),
}
