"""The list that a command is given."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from forcebuilder.formats.lists import read_list
from forcebuilder.formats.reading import Hints, Reading, name_from_file
from rules import limits
from rules.fma import CostedForce, Method, cost
from rules.refusal import Problems, Refusal
from rules.words import clean_name


def list_parser(command: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"forcebuilder {command}", description=description)
    parser.add_argument(
        "file",
        type=Path,
        help="a force file, workbook, CSV or typed list; - for standard input",
    )
    parser.add_argument(
        "--method",
        choices=[method.value for method in Method],
        help="price by this method instead of the list's own",
    )
    parser.add_argument("--name", help="call the force this; a CSV is otherwise named by its file")
    parser.add_argument(
        "--encoding", default="", help="read the text as this, such as cp1250, instead of guessing"
    )
    return parser


def load(options: argparse.Namespace) -> tuple[Reading, CostedForce]:
    """What was assumed or passed over is told on standard error."""
    hints = Hints(name=name_from_file(options.file.name), encoding=options.encoding)
    reading = read_list(_content(options.file), hints)
    force = reading.whole_force()
    problems = Problems()
    with problems.at("--name"):
        force = force if options.name is None else replace(force, name=clean_name(options.name))
    problems.raise_any()
    for remark in reading.remarks:
        print(f"Note: {remark}", file=sys.stderr)
    return reading, cost(force, method=options.method)


def _content(path: Path) -> bytes:
    """One byte past the limit is enough to refuse a file by."""
    if str(path) == "-":
        return sys.stdin.buffer.read(limits.FILE_BYTES + 1)
    try:
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(error.strerror or "can't be read", where=str(path)) from None
