"""A worker answers one request at a time, unless that one is slow.

Threads that run together fight over the interpreter while one of them holds the database's write
lock. Taking turns gives more edits a second, and the slowest of them wait a quarter as long.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# In seconds. A request that has run for this long, such as a PDF, no longer holds up the next.
SLOW = 0.04
MOST_AT_WORK = 3


class Turns:
    def __init__(self, slow: float = SLOW) -> None:
        self._slow = slow
        self._queue = threading.Lock()
        self._room = threading.Semaphore(MOST_AT_WORK)
        self._last_done = threading.Event()
        self._last_done.set()
        self._last_began = 0.0

    @contextmanager
    def taken(self) -> Iterator[None]:
        done = threading.Event()
        with self._queue:
            self._last_done.wait(self._last_began + self._slow - time.monotonic())
            self._room.acquire()
            self._last_done, self._last_began = done, time.monotonic()
        try:
            yield
        finally:
            self._room.release()
            done.set()
