"""`./run faults`: crowd, kill and starve a real server, on loopback, on each database."""

import argparse
import sys
import tempfile
import time
import traceback
from pathlib import Path

from benchmarks.faults import crowds, fuzzing, limits, outages
from benchmarks.faults.trial import CannotRun, Drill, Trial

_DRILLS: dict[str, Drill] = {
    "crowd": crowds.crowd,
    "kills": crowds.kills,
    "full-disk": outages.full_disk,
    "lost-database": outages.lost_database,
    "fuzz": fuzzing.fuzz,
    "limits": limits.limits,
    "largest": limits.largest,
    "largest-army": limits.largest_army,
    "hoarder": limits.hoarder,
}
_DATABASES = ("sqlite", "postgresql")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run faults", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=_DRILLS, default=list(_DRILLS))
    parser.add_argument("--database", nargs="+", choices=_DATABASES, default=_DATABASES)
    parser.add_argument("--short", action="store_true", help="fewer edits, kills and examples")
    options = parser.parse_args()
    results = [
        _run(name, database, short=options.short)
        for name in options.only
        for database in options.database
    ]
    sys.exit(0 if all(results) else 1)


def _run(name: str, database: str, *, short: bool) -> bool:
    began = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="forcebuilder-faults-") as folder:
        try:
            verdict, words = "ok", _DRILLS[name](Trial(Path(folder), database, short))
        except CannotRun as reason:
            verdict, words = "skipped", str(reason)
        except Exception as failure:
            logs = "".join(log.read_text()[-3000:] for log in Path(folder).glob("*.log"))
            verdict, words = "FAILED", f"{''.join(traceback.format_exception(failure))}{logs}"
    seconds = time.monotonic() - began
    print(f"{verdict:8}{name:15}{database:12}{seconds:4.0f} s  {words}", flush=True)
    return verdict != "FAILED"


if __name__ == "__main__":
    main()
