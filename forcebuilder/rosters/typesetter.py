"""Runs typst in a process of its own, which is this file as a script.

typst remembers its last ten documents, at up to 100 MB each, and can't be told to forget them.
A process that ends gives all of that back, so a server's workers stay small.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

_SOURCES = Path(__file__).parent / "typst"
_NOT_SET = 3


class NotSet(Exception):
    """typst's own account of why it made no PDF."""


def typeset(
    source: str, inputs: dict[str, str], fonts: Path, *, system_fonts: bool, standard: str = "1.7"
) -> bytes:
    job = {
        "source": str(_SOURCES / source),
        "inputs": inputs,
        "fonts": str(fonts),
        "system_fonts": system_fonts,
        "standard": standard,
    }
    # -P keeps this folder's modules, and its typst/, from hiding the real ones.
    command = [sys.executable, "-P", __file__]
    done = subprocess.run(command, input=json.dumps(job).encode(), capture_output=True)
    complaint = done.stderr.decode(errors="replace")
    if done.returncode == _NOT_SET:
        raise NotSet(complaint)
    if done.returncode:
        raise RuntimeError(f"typst ended with status {done.returncode}: {complaint}")
    return done.stdout


def _compile(job: dict[str, Any]) -> None:
    import typst

    others = job["system_fonts"]
    fonts = typst.Fonts(others, include_embedded_fonts=others, font_paths=[job["fonts"]])
    try:
        pdf = typst.compile(
            job["source"], font_paths=fonts, sys_inputs=job["inputs"], pdf_standards=job["standard"]
        )
    except typst.TypstError as error:
        sys.stderr.buffer.write(error.diagnostic.encode())
        sys.exit(_NOT_SET)
    sys.stdout.buffer.write(pdf)


if __name__ == "__main__":
    _compile(json.load(sys.stdin.buffer))
