"""`cost FILE`: price a list."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from forcebuilder.formats.force_file import read_force_file
from forcebuilder.formats.report import cost_report
from rules import limits
from rules.fma import CostedForce, Method, cost
from rules.refusal import Refusal


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="forcebuilder cost", description="Price a list.")
    parser.add_argument("file", type=Path)
    parser.add_argument("--method", choices=[method.value for method in Method])
    parser.add_argument("--json", action="store_true", help="print JSON, with each price's working")
    options = parser.parse_args(arguments)
    try:
        with options.file.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(error.strerror or "can't be read", where=str(options.file)) from None
    costed = cost(read_force_file(content), method=options.method)
    print(
        cost_report(costed).model_dump_json(indent=1) if options.json else "\n".join(_table(costed))
    )


def _table(costed: CostedForce) -> Iterator[str]:
    yield f"{costed.force.name} ({costed.force.method.label})"
    for squad in costed.fielded_squads:
        yield f"{squad.total:>7}  {squad.squad.name}"
        yield from (f"{figure.total:>7}    {figure.figure.name}" for figure in squad.fielded)
    yield f"{costed.total:>7}  Total"
    yield from (f"Warning: {warning}" for warning in costed.warnings)
