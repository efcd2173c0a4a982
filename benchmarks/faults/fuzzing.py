"""Schemathesis makes up requests from the API's own description."""

import os
import re
import subprocess
import sys
from pathlib import Path

from benchmarks.faults.trial import Trial


def fuzz(trial: Trial) -> str:
    with trial.site() as server:
        done = subprocess.run(
            [
                Path(sys.executable).with_name("schemathesis"),
                *("run", f"{server.url}/api/v1/openapi.json", "--no-color", "--seed", "1"),
                *("--checks", "not_a_server_error,response_schema_conformance"),
                *("--phases", "examples,fuzzing" if trial.short else "examples,coverage,fuzzing"),
                *("--max-examples", "30" if trial.short else "300"),
                *("--suppress-health-check", "all"),
            ],
            cwd=trial.folder,
            env=os.environ | {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"},
            capture_output=True,
            encoding="utf-8",
            timeout=1_200,
        )
    assert done.returncode == 0, done.stdout[-6_000:] + done.stderr
    [requests] = re.findall(r"(\d+) generated", done.stdout)
    return f"no 5xx, and no reply unlike its schema, in {int(requests):,} requests"
