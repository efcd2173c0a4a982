"""Pairs a large round in a process of its own.

The matching is pure Python, so in a worker it would slow every edit for as long as it ran.
"""

import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

import rules
from rules import pairing

# Up to this many players take a few milliseconds, which is far less than starting a process.
_MOST_IN_A_WORKER = 24
_SECONDS = 60
_one_at_a_time = threading.Lock()


def pair(entrants: Sequence[pairing.Entrant]) -> pairing.Round:
    """As `rules.pairing.pair`."""
    if len(entrants) <= _MOST_IN_A_WORKER:
        return pairing.pair(entrants)
    pairing.check(entrants)
    with _one_at_a_time:
        done = subprocess.run(
            [sys.executable, "-m", __name__],
            input=pickle.dumps(list(entrants)),
            stdout=subprocess.PIPE,
            cwd=Path(rules.__file__).parents[1],
            timeout=_SECONDS,
            check=True,
        )
    return pairing.Round(*pickle.loads(done.stdout))


if __name__ == "__main__":
    pickle.dump(pairing.pair(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
