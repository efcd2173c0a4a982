"""`cost FILE`: price a list."""

from collections.abc import Iterator

from forcebuilder.commands.source import list_parser, load
from forcebuilder.formats.report import ForceCost, cost_report
from rules.fma import Method


def main(arguments: list[str]) -> None:
    parser = list_parser("cost", "Price a list.")
    parser.add_argument("--json", action="store_true", help="print JSON, with each price's working")
    options = parser.parse_args(arguments)
    reading, costed = load(options)
    report = cost_report(costed)
    report.warnings += map(str, reading.differences)
    print(report.model_dump_json(indent=1) if options.json else "\n".join(_table(report)))


def _table(report: ForceCost) -> Iterator[str]:
    rules = f"; house rules: {report.house_rules}" if report.house_rules else ""
    yield f"{report.name} ({Method(report.method).label}{rules})"
    for squad in report.squads:
        yield f"{squad.total:>7}  {squad.name}"
        yield from (f"{figure.total:>7}    {figure.name}" for figure in squad.figures)
    limit = "" if report.points_limit is None else f", of a limit of {report.points_limit}"
    provisional = " (provisional: some chits are not drawn)" if report.provisional else ""
    yield f"{report.total:>7}  Total{limit}{provisional}"
    yield from (f"Warning: {warning}" for warning in report.warnings)
