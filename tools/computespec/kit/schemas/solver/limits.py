"""How a search gives up: never silently, and never by claiming that nothing exists."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

LONGEST_STRING = 2_000_000
MOST_ENTRIES = 100_000
_LEAST_SECONDS_APART = 0.4
_DEEPEST_STACK = 8_000


class Undecided(Exception):
    """Neither a value nor a proof that there is none. The message says why."""


class OutOfTime(Exception):
    """Unlike `Undecided`, it ends the whole search instead of one branch."""


class Clock:
    """Counts processor time, so that a busy machine gives the same answers as an idle one."""

    def __init__(self, seconds: float) -> None:
        self._end = self._lap_end = time.thread_time() + seconds

    @property
    def left(self) -> float:
        return self._end - time.thread_time()

    def allow(self, share: float) -> None:
        """Give the next search a share of the time that is left."""
        self._lap_end = self._end - max(self.left, 0) * (1 - share)

    def check(self) -> None:
        if time.thread_time() > self._lap_end:
            raise OutOfTime

    def apart(self, question: Callable[[], bool]) -> bool:
        """Ask in a child process, since native code cannot be interrupted. False if it fails."""
        if not hasattr(os, "fork"):
            return question()
        seconds = max(self.left / 3, _LEAST_SECONDS_APART)
        if (child := os.fork()) == 0:
            try:
                signal.signal(signal.SIGPROF, signal.SIG_DFL)
                signal.setitimer(signal.ITIMER_PROF, seconds)
                os._exit(0 if question() else 1)
            finally:
                os._exit(1)
        try:
            _, status, usage = os.wait4(child, 0)
        except KeyboardInterrupt:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            raise
        self._end -= usage.ru_utime + usage.ru_stime
        return status == 0


@contextmanager
def deep_stack() -> Iterator[None]:
    """Raise the recursion limit, to follow a long chain of references."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(max(before, _DEEPEST_STACK))
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
