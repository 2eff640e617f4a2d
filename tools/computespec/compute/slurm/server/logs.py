"""`action=log`: which file may be opened, and the answer made of it."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event
from typing import Any, NamedTuple

from computespec.compute.families.slurm_read.logs import DEFAULT_TAIL_LINES, search_text
from computespec.compute.slurm.server import logfile
from computespec.compute.slurm.server.cluster import Cluster
from computespec.compute.slurm.server.jobs import array_summary
from computespec.compute.slurm.server.outputs import OutputPaths, output_paths, task_files
from computespec.compute.slurm.server.records import Job
from computespec.compute.slurm.server.refusals import NotFound
from computespec.kit.base.text import counted

# With these and the output's own matches at their longest, an answer still fits in a record.
MOST_ERROR_MATCHES = 100
_SEE_THE_ERRORS = 'the job writes its errors to a separate file, whose lines are under "stderr"'


class LogRequest(NamedTuple):
    jobid: str
    tail_lines: int
    # None tails.
    query: str | None
    file: int | None

    @classmethod
    def of(cls, arguments: dict[str, Any]) -> "LogRequest":
        # JSON may spell a whole number as 2.0.
        most = int(arguments.get("tail_lines", DEFAULT_TAIL_LINES))
        file = int(arguments["file"]) if "file" in arguments else None
        return cls(arguments["jobid"], most, search_text(arguments), file)


class NoLog(Exception):
    """There is nothing to read. The message is the answer's note."""


async def log_answer(cluster: Cluster, request: LogRequest) -> dict[str, Any]:
    found = await cluster.find(request.jobid)
    job = found.job
    if found.tasks and not job.started:
        # A record that waiting tasks share does not tell which of them were requeued.
        job = (await cluster.find(job.id)).job
    run = await cluster.last_run(job)
    paths = await output_paths(cluster, run)
    answer = await cluster.commands.on_disk(
        "reading the log", lambda abandoned: read_log(run, paths, request, abandoned)
    )
    return {**answer, **array_summary(found)}


def read_log(job: Job, paths: OutputPaths, request: LogRequest, abandoned: Event) -> dict[str, Any]:
    files = task_files(paths.stdout, job) if paths.stdout and job.has_run else []
    path = paths.stdout
    if request.file is not None:
        if request.file >= len(files):
            there = counted(len(files), "per-task log")
            raise NotFound(f"there is no file {request.file}: job {job.id} has {there}")
        path = os.path.join(os.path.dirname(paths.stdout), files[request.file])
    answer = {**_read(path, job, request, abandoned), "files": files, "selected": request.file}
    if paths.stderr and job.has_run and request.file is None:
        if request.query is not None:
            request = request._replace(tail_lines=min(request.tail_lines, MOST_ERROR_MATCHES))
        answer["stderr"] = _read(paths.stderr, job, request, abandoned)
        if answer["stderr"]["lines"] and not answer["lines"]:
            answer["note"] = "; ".join(filter(None, [answer["note"], _SEE_THE_ERRORS]))
    return answer


def _read(path: str, job: Job, request: LogRequest, abandoned: Event) -> dict[str, Any]:
    """The tail or the search of one file."""
    window, matches, note = logfile.Window([], False), logfile.Matches([], 0), None
    if job.requeued:
        note = "the job was requeued and has not started again; this is its last run's log"
    try:
        with _opened(path, job) as descriptor:
            if request.query is None:
                window = logfile.tail(descriptor)
            else:
                matches = logfile.search(descriptor, request.query, abandoned)
    except NoLog as missing:
        note = str(missing)
    most = request.tail_lines
    body = _tailed(window, most) if request.query is None else _searched(matches, most)
    return {"path": path, **body, "note": note}


def _tailed(window: logfile.Window, most: int) -> dict[str, Any]:
    lines = window.lines
    return {"lines": lines[-most:], "truncated": window.truncated, "clipped": len(lines) > most}


def _searched(matches: logfile.Matches, most: int) -> dict[str, Any]:
    kept = matches.last[-most:]
    return {
        "lines": [text for _, text in kept],
        "lnos": [number for number, _ in kept],
        "matches": len(kept),
        "total_matches": matches.total,
        "filtered": True,
        "truncated": matches.total > len(matches.last),
        "clipped": len(matches.last) > most,
    }


@contextmanager
def _opened(path: str, job: Job) -> Iterator[int]:
    if not job.has_run:
        raise NoLog("the job has not started, so it has written no log")
    if job.output == "":
        raise NoLog("the job has no batch script, so its output went to whoever started it")
    if not path:
        raise NoLog("the scheduler no longer knows where this job's log is")
    try:
        # Checked before opening, which may by itself disturb a device, and again after.
        _check(os.lstat(path), job)
        descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK | os.O_NOCTTY)
        try:
            _check(os.fstat(descriptor), job)
            yield descriptor
        finally:
            os.close(descriptor)
    except FileNotFoundError:
        raise NoLog("log file not found; it may be on a node's own storage, or removed") from None
    except OSError as error:
        raise NoLog(f"log file cannot be read: {(error.strerror or '').lower()}") from None


def _check(file: os.stat_result, job: Job) -> None:
    if not stat.S_ISREG(file.st_mode):
        raise NoLog("log file is a link, folder, pipe or device; only regular files are read")
    # Anybody can name one of the caller's private files as their own job's output.
    if job.uid not in (os.geteuid(), file.st_uid):
        raise NoLog("log file does not belong to the job's user, so it is not read")
    if file.st_size == 0:
        raise NoLog("log file is empty" if job.ended else "log file is empty so far")
