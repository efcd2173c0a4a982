"""Runs typst in a process of its own, which is this file as a script.

typst remembers its last ten documents, at up to 100 MB each, and can't be told to forget them.
A process that ends gives all of that back, so a server's workers stay small.
"""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

SOURCES = Path(__file__).parent / "typst"
_NOT_SET = 3
# So that the server comes first when the processors are all in use.
_NICENESS = 5


class NotSet(Exception):
    """typst's own account of why it made no PDF."""


@dataclass(frozen=True, kw_only=True)
class Setting:
    """One run of a file in typst/, or of a copy. It gets `data`'s text as `sys.inputs.data`."""

    source: str | Path
    data: Path
    output: Path
    inputs: dict[str, str] = field(default_factory=dict)
    system_fonts: bool = False
    standard: str = "1.7"
    # Tags for screen readers take time and memory, and don't survive joining.
    tagged: bool = True


def typeset(settings: Sequence[Setting], fonts: Path, *, seconds: float | None) -> None:
    """Write each setting's PDF. Raises NotSet, or subprocess.TimeoutExpired."""
    run_script(__file__, {"fonts": fonts, "settings": list(map(vars, settings))}, seconds=seconds)


def run_script(script: str, job: dict[str, Any], *, seconds: float | None) -> None:
    """Run a Python file at low priority, with `job` as JSON on its standard input."""
    with subprocess.Popen(
        # -P keeps this folder's modules, and its typst/, from hiding the real ones.
        [sys.executable, "-P", script],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # typst would otherwise take every processor.
        env=os.environ | {"RAYON_NUM_THREADS": "1"},
    ) as process:
        try:
            if sys.platform != "win32":
                niceness = os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS
                os.setpriority(os.PRIO_PROCESS, process.pid, niceness)
            _, said = process.communicate(json.dumps(job, default=str).encode(), timeout=seconds)
        finally:
            process.kill()
    complaint = said.decode(errors="replace")
    if process.returncode == _NOT_SET:
        raise NotSet(complaint)
    if process.returncode:
        raise RuntimeError(f"{script} ended with status {process.returncode}: {complaint}")


def _compile(job: dict[str, Any]) -> None:
    import typst

    fonts = {
        others: typst.Fonts(others, include_embedded_fonts=others, font_paths=[job["fonts"]])
        for others in {setting["system_fonts"] for setting in job["settings"]}
    }
    for setting in job["settings"]:
        data = Path(setting["data"]).read_text(encoding="utf-8")
        try:
            typst.compile(
                str(SOURCES / setting["source"]),
                output=setting["output"],
                font_paths=fonts[setting["system_fonts"]],
                sys_inputs=setting["inputs"] | {"data": data},
                pdf_standards=setting["standard"],
                pdf_tags=setting["tagged"],
            )
        except typst.TypstError as error:
            sys.stderr.buffer.write(error.diagnostic.encode())
            sys.exit(_NOT_SET)


if __name__ == "__main__":
    _compile(json.load(sys.stdin.buffer))
