"""Keeps the load on the scheduler low, however many calls arrive."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Hashable
from contextlib import asynccontextmanager
from typing import Any, Generic, TypeVar

from computespec.compute.slurm.server.refusals import ClusterUnavailable

T = TypeVar("T")

MOST_AT_ONCE = 4
# Commands that may start without a pause, after a quiet spell.
BURST = 30


class Shared(Generic[T]):
    """Reads by key. Callers join one that is under way, and reuse its result while it is fresh."""

    def __init__(self) -> None:
        self._reading: dict[Hashable, asyncio.Task[T]] = {}
        self._kept: dict[Hashable, tuple[float, T]] = {}

    async def get(
        self, key: Hashable, read: Callable[[], Coroutine[Any, Any, T]], fresh: float = 0
    ) -> T:
        """A read's result, reused for `fresh` seconds. A failure is shared, and never reused."""
        now = time.monotonic()
        self._kept = {each: kept for each, kept in self._kept.items() if kept[0] > now}
        if fresh and key in self._kept:
            return self._kept[key][1]
        if key not in self._reading:
            self._reading[key] = asyncio.create_task(read())
            self._reading[key].add_done_callback(lambda _: self._keep(key, fresh))
        # One caller's leaving must not end the read for the others.
        return await asyncio.shield(self._reading[key])

    def _keep(self, key: Hashable, fresh: float) -> None:
        task = self._reading.pop(key)
        if not task.cancelled() and task.exception() is None and fresh:
            self._kept[key] = time.monotonic() + fresh, task.result()


class RateLimit:
    """A token bucket, and a bound on the commands that run together."""

    def __init__(self, per_second: float, longest_wait: float) -> None:
        self._per_second, self._longest_wait = per_second, longest_wait
        self._tokens, self._counted = float(BURST), time.monotonic()
        self._running = asyncio.Semaphore(MOST_AT_ONCE)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        now = time.monotonic()
        self._tokens = min(BURST, self._tokens + (now - self._counted) * self._per_second)
        self._counted = now
        wait = (1 - self._tokens) / self._per_second
        if wait > self._longest_wait:
            raise _busy()
        # A debt reserves the next token, so callers go in the order that they came.
        self._tokens -= 1
        try:
            async with asyncio.timeout(self._longest_wait):
                await asyncio.sleep(wait)
                await self._running.acquire()
        except TimeoutError:
            raise _busy() from None
        try:
            yield
        finally:
            self._running.release()


def _busy() -> ClusterUnavailable:
    return ClusterUnavailable("too many calls are waiting for the scheduler; try again shortly")
