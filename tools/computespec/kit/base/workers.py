"""The one process pool: it shares jobs among forks, and keeps their order.

Forking hands over a specification's own code, which cannot be pickled. `concurrent.futures` cannot
stop a busy worker safely, and takes as long to start as a second core saves on 2,000 documents.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, BinaryIO, NoReturn, TypeVar

from computespec.kit.base.errors import ToolError

Job = TypeVar("Job")
Returned = TypeVar("Returned")


class WorkerLost(ToolError):
    """A worker ended before it had done its jobs, as when the system runs out of memory."""


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def in_chunks(
    function: Callable[[Job], Returned], jobs: Sequence[Job], chunk: int, workers: int
) -> Iterator[list[Returned]]:
    """What `function` returns for each job, `chunk` at a time."""
    # Doing one job before the fork loads what every worker would otherwise load for itself.
    yield [function(job) for job in jobs[:1]]
    chunks = [jobs[start : start + chunk] for start in range(1, len(jobs), chunk)]
    yield from in_workers(lambda share: ([*map(function, c)] for c in share), chunks, workers)


def in_workers(
    work: Callable[[Sequence[Job]], Iterable[Returned]],
    jobs: Sequence[Job],
    workers: int,
    *,
    on_stop: Callable[[], object] | None = None,
) -> Iterator[Returned]:
    """Deal the jobs in turn, and yield the results in the jobs' order.

    Each worker calls `work` once, with its share, so it can hold something open between jobs.
    `work` yields one picklable result for each job, and may end early. What it raises is raised
    here. When the caller stops, the workers are killed. With `on_stop`, each calls that instead
    and is waited for, and even a lone worker is a fork, so that no signal interrupts `work`.
    """
    workers = min(workers, len(jobs))
    if workers < (1 if on_stop else 2) or not hasattr(os, "fork"):
        yield from work(jobs)
        return

    import signal

    children: dict[int, BinaryIO] = {}
    try:
        for seat in range(workers):
            reader, writer = os.pipe()
            if (pid := os.fork()) == 0:
                inherited = [reader, *(stream.fileno() for stream in children.values())]
                _serve(work, jobs[seat::workers], writer, inherited, on_stop)
            os.close(writer)
            children[pid] = open(reader, "rb")  # noqa: SIM115
        yield from _collect(list(children.values()))
    finally:
        for pid, stream in children.items():
            stream.close()
            os.kill(pid, signal.SIGTERM if on_stop else signal.SIGKILL)
        for pid in children:
            os.waitpid(pid, 0)


def _collect(streams: list[BinaryIO]) -> Iterator[Any]:
    import pickle

    while streams:
        for stream in list(streams):
            try:
                kind, content = pickle.load(stream)
            except (EOFError, pickle.UnpicklingError):
                raise WorkerLost(
                    "a worker process was killed, perhaps for lack of memory"
                ) from None
            if kind == "error":
                raise content
            if kind == "end":
                streams.remove(stream)
            else:
                yield content


def _serve(
    work: Callable[[Sequence[Job]], Iterable[Any]],
    share: Sequence[Job],
    descriptor: int,
    inherited: list[int],
    on_stop: Callable[[], object] | None,
) -> NoReturn:
    import gc
    import pickle
    import signal
    import traceback

    try:
        # With no reader left but the parent, a worker cannot outlive it by more than one job.
        for each in inherited:
            os.close(each)
        # The collector would otherwise go through all that was inherited, and so copy it.
        gc.freeze()
        for number in (signal.SIGINT, signal.SIGHUP, signal.SIGTERM):
            signal.signal(number, (lambda *_: on_stop()) if on_stop else signal.SIG_DFL)
        with open(descriptor, "wb") as stream:

            def send(kind: str, content: Any) -> None:
                stream.write(pickle.dumps((kind, content)))
                stream.flush()

            try:
                for returned in work(share):
                    send("result", returned)
            except ToolError as error:
                send("error", ToolError(str(error)))
            except Exception:
                send("error", RuntimeError(f"in a worker process:\n{traceback.format_exc()}"))
            else:
                send("end", None)
    finally:
        os._exit(0)
