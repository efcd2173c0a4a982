"""`convert FILE -o OUT`: write a list in another form."""

import sys
from collections.abc import Callable
from pathlib import Path

from forcebuilder import standalone
from forcebuilder.commands.source import list_parser, load
from forcebuilder.formats.exports import EXPORTS
from rules.fma import CostedForce
from rules.refusal import Refusal


def _pdf(costed: CostedForce) -> bytes:
    standalone.set_up()
    from forcebuilder.rosters.pdf import font_warning, roster_pdf

    if warning := font_warning(costed):
        print(f"Warning: {warning}", file=sys.stderr)
    return roster_pdf(costed)


def _html(costed: CostedForce) -> bytes:
    standalone.set_up()
    from forcebuilder.rosters.play import single_file

    return single_file(costed)


WRITERS: dict[str, Callable[[CostedForce], bytes]] = {
    **{f".{ending}": export.write for ending, export in EXPORTS.items()},
    ".html": _html,
    ".pdf": _pdf,
}


def main(arguments: list[str]) -> None:
    endings = ", ".join(WRITERS)
    parser = list_parser("convert", "Write a list in another form.")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT", help=f"ends in one of {endings}"
    )
    options = parser.parse_args(arguments)
    write = WRITERS.get(options.output.suffix.lower())
    if write is None:
        raise Refusal(f"must end in one of {endings}", where=str(options.output))
    reading, costed = load(options)
    for difference in reading.differences:
        print(f"Warning: {difference}", file=sys.stderr)
    _save(options.output, write(costed))
    print(f"Wrote {options.output}: {costed.total:,} points.", file=sys.stderr)


def _save(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise Refusal(error.strerror or "can't be written", where=str(path)) from None
