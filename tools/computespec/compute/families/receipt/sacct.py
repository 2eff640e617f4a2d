"""Reads one job's row from the output of `sacct --parsable2`."""

import re
from datetime import UTC, datetime
from typing import NamedTuple

from computespec.compute.families.receipt.fields import instant
from computespec.kit.base.text import listed, quote

LARGEST_RECORD = 8 * 1024 * 1024
COLUMNS = ("JobID", "State", "ExitCode", "Start", "End", "Elapsed")
TIME_FORMAT = "%Y-%m-%dT%H:%M:%S%z"
COMPLETED, SUCCESS = "COMPLETED", "0:0"
# Without a header, only these three can be trusted to come first.
_UNHEADED = ["jobid", "state", "exitcode"]


class Run(NamedTuple):
    """A job that completed with exit code 0:0. Times are in UTC."""

    job: str
    start: datetime
    end: datetime
    elapsed: str


class NoRun(ValueError):
    """Why a record does not show that the job ran to a good end."""


def query(job: str) -> list[str]:
    # Even with -P, Slurm 22.05 cuts a time to its column's width of 19, which loses the zone.
    columns = (f"{name}%30" if name in ("Start", "End") else name for name in COLUMNS)
    return ["sacct", "-j", job, f"--format={','.join(columns)}", "-P"]


def command_line(job: str) -> str:
    return " ".join([f"SLURM_TIME_FORMAT={TIME_FORMAT}", *query(job)])


def read_run(text: str, job: str) -> Run:
    row = _row(text, job)
    if "state" not in row or "exitcode" not in row:
        raise _ask_again("it has no State and ExitCode columns", job)
    if row["state"].split()[:1] != [COMPLETED]:
        raise NoRun(f"job {job} did not complete: its state is {quote(row['state'])}")
    if row["exitcode"] != SUCCESS:
        raise NoRun(f"job {job} ended with exit code {quote(row['exitcode'])}, not {SUCCESS}")
    if "start" not in row or "end" not in row:
        raise _ask_again("it has no Start and End columns with a time zone", job)
    start, end = zoned(row["start"]), zoned(row["end"])
    if start is None or end is None:
        written = row["start" if start is None else "end"]
        fault = "has no time zone" if instant(written) else "is not a time"
        raise _ask_again(f"{quote(written)} {fault}", job)
    return Run(job, start, end, row.get("elapsed", ""))


def zoned(text: str) -> datetime | None:
    """A time that means the same everywhere: with a zone, or in seconds since 1970."""
    if re.fullmatch("[0-9]{9,11}", text):
        return datetime.fromtimestamp(int(text), UTC)
    return instant(text, zone=None)


def outside_run(run: Run, generated_at: datetime) -> str | None:
    """Why a receipt of that time cannot be the run's, if it cannot."""
    if run.start <= generated_at <= run.end:
        return None
    return (
        f'"generated_at" is {generated_at.isoformat()}, outside the run of job {run.job}, '
        f"{run.start.isoformat()} to {run.end.isoformat()}"
    )


def _row(text: str, job: str) -> dict[str, str]:
    """The first row of the job itself, not of a step or an array's other task."""
    header = _UNHEADED
    others: dict[str, str] = {}
    for line in re.split("[\r\n]+", text):
        cells = [cell.strip() for cell in line.split("|")]
        if "jobid" in (names := [cell.lower() for cell in cells]):
            header = names
            continue
        row = dict(zip(header, cells, strict=False))
        found = row.get("jobid", "")
        if found == job:
            return row
        if len(cells) > 1 and found.partition("_")[0] == job.partition("_")[0] and "." not in found:
            others[found] = f"{quote(found)} ({quote(row.get('state', ''))})"
    if others:
        raise NoRun(f"it has no row for job {job}, only for {listed(others.values(), 'and')}")
    if text.strip() and "|" not in text:
        raise _ask_again('its columns are not separated by "|"', job)
    raise _ask_again(f"it has no row for job {job}", job)


def _ask_again(fault: str, job: str) -> NoRun:
    return NoRun(f"{fault}; a usable record comes from: {command_line(job)}")
