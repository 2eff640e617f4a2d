"""Shares a long list of jobs among forked processes, keeping its order.

`concurrent.futures` takes as long to import and start as a second core saves on 2,000 documents.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any, BinaryIO, NoReturn, TypeVar

Job = TypeVar("Job")
Returned = TypeVar("Returned")


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def in_chunks(
    function: Callable[[Job], Returned], jobs: Sequence[Job], chunk: int, workers: int
) -> Iterator[list[Returned]]:
    """What each job returns, `chunk` at a time. Only that has to be fit to pickle."""
    return by_chunk(lambda some: [function(job) for job in some], jobs, chunk, workers)


def by_chunk(
    function: Callable[[Sequence[Job]], list[Returned]],
    jobs: Sequence[Job],
    chunk: int,
    workers: int,
) -> Iterator[list[Returned]]:
    """The same, for a function that takes a whole chunk."""

    def run_chunk(start: int) -> list[Returned]:
        return function(jobs[start : start + chunk])

    starts = range(1, len(jobs), chunk)
    # Doing one job before the fork loads what every worker would otherwise load for itself.
    yield function(jobs[:1])
    workers = min(workers, len(starts)) if hasattr(os, "fork") else 1
    if workers < 2:
        yield from map(run_chunk, starts)
        return

    import pickle
    import signal

    # Chunks are dealt in turn, and this process takes the first of each round.
    children: list[tuple[int, BinaryIO]] = []
    try:
        for seat in range(1, workers):
            reader, writer = os.pipe()
            if (pid := os.fork()) == 0:
                os.close(reader)
                _serve(map(run_chunk, starts[seat::workers]), writer)
            os.close(writer)
            children.append((pid, open(reader, "rb")))  # noqa: SIM115
        for turn, start in enumerate(starts):
            seat = turn % workers
            try:
                returned = pickle.load(children[seat - 1][1]) if seat else None
            except (EOFError, pickle.UnpicklingError):
                returned = None
            # A worker that met an error, or was killed, leaves its chunks to this process.
            yield run_chunk(start) if returned is None else returned
    finally:
        for pid, stream in children:
            stream.close()
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def _serve(results: Iterator[Any], descriptor: int) -> NoReturn:
    import pickle

    try:
        with open(descriptor, "wb") as stream:
            for returned in results:
                pickle.dump(returned, stream)
                stream.flush()
    finally:
        # Whatever went wrong, Ctrl-C included, the parent meets it too and does the telling.
        os._exit(0)
