"""Shares a large batch among processes, keeping its order."""

import os
from collections.abc import Iterator

from computespec.base.errors import ToolError
from computespec.validation.checker import Checker, Outcome
from computespec.validation.discovery import STANDARD_INPUT, Candidate

# A process costs about as much to start as this many files do to check.
FILES_PER_WORKER = 500
_CHUNK = 100

# Forked workers inherit it, with its compiled schemas, which cannot be pickled.
_checker: Checker


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def check_all(checker: Checker, candidates: list[Candidate], jobs: int) -> Iterator[list[Outcome]]:
    """The outcomes, a chunk at a time."""
    chunks = [candidates[start : start + _CHUNK] for start in range(0, len(candidates), _CHUNK)]
    workers = min(jobs, len(candidates) // FILES_PER_WORKER)
    if workers < 2 or not hasattr(os, "fork") or any(c.file == STANDARD_INPUT for c in candidates):
        for chunk in chunks:
            yield list(map(checker.check, chunk))
        return

    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # Doing the first chunk here loads what every worker would otherwise load for itself.
    yield list(map(checker.check, chunks[0]))
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _adopt, (checker,))
    try:
        yield from pool.map(_check_chunk, chunks[1:])
    except BrokenProcessPool:
        raise ToolError("a worker process was killed; try again with --jobs 1") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _adopt(checker: Checker) -> None:
    import signal

    global _checker
    _checker = checker
    # Ctrl-C reaches the whole group, and the parent alone answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _check_chunk(chunk: list[Candidate]) -> list[Outcome]:
    return list(map(_checker.check, chunk))
