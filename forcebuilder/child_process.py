"""Calls a function in a short-lived process, which keeps its memory and time out of a worker.

`multiprocessing` would fork a worker that has threads, or else import the whole site again and
leave a helper process running.
"""

import os
import pickle
import pkgutil
import subprocess
import sys
from typing import Any

# So that the server comes first when the processors are all in use.
_NICENESS = 5


class Killed(RuntimeError):
    """A signal ended the process: it crashed, or the system ran out of memory."""


def call(function: str, /, *args: object, seconds: float | None, **kwargs: object) -> Any:
    """Return the result of the function with this dotted name. Only the child imports its module.

    The arguments and the result are pickled. Raises subprocess.TimeoutExpired, Killed, or a
    RuntimeError with the traceback of an exception.
    """
    job = pickle.dumps(sys.path) + pickle.dumps((function, args, kwargs))
    with subprocess.Popen(
        # -P keeps this folder's modules from hiding the real ones.
        [sys.executable, "-P", __file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # typst would otherwise take every processor.
        env=os.environ | {"RAYON_NUM_THREADS": "1"},
    ) as process:
        try:
            if sys.platform != "win32":
                niceness = os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS
                os.setpriority(os.PRIO_PROCESS, process.pid, niceness)
            result, errors = process.communicate(job, timeout=seconds)
        finally:
            process.kill()
    if status := process.returncode:
        failure = Killed if status < 0 else RuntimeError
        raise failure(f"{function} ended with status {status}: {errors.decode(errors='replace')}")
    return pickle.loads(result)


def _answer() -> None:
    sys.path[:] = pickle.load(sys.stdin.buffer)
    function, args, kwargs = pickle.load(sys.stdin.buffer)
    pickle.dump(pkgutil.resolve_name(function)(*args, **kwargs), sys.stdout.buffer)


if __name__ == "__main__":
    _answer()
