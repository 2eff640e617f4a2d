"""Shares a long list of jobs among forked processes, keeping its order."""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from computespec.base.errors import ToolError

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

# Set in each worker. A fork inherits it, so jobs may hold what cannot be pickled.
_run_chunk: Callable[[int], list[Any]]


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def in_chunks(
    function: Callable[[Job], Outcome], jobs: Sequence[Job], chunk: int, workers: int
) -> Iterator[list[Outcome]]:
    """The outcome of each job, `chunk` at a time."""

    def run_chunk(start: int) -> list[Outcome]:
        return [function(job) for job in jobs[start : start + chunk]]

    starts = range(0, len(jobs), chunk)
    workers = min(workers, len(starts) - 1)
    if workers < 2 or not hasattr(os, "fork"):
        yield from map(run_chunk, starts)
        return

    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # Doing the first chunk here loads what every worker would otherwise load for itself.
    yield run_chunk(0)
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _adopt, (run_chunk,))
    try:
        yield from pool.map(_work, starts[1:])
    except BrokenProcessPool:
        raise ToolError("a worker process was killed before it finished") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _adopt(run_chunk: Callable[[int], list[Any]]) -> None:
    import signal

    global _run_chunk
    _run_chunk = run_chunk
    # Ctrl-C reaches the whole group, and the parent alone answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _work(start: int) -> list[Any]:
    return _run_chunk(start)
