"""Reads one job's row from the output of `sacct --parsable2`."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from computespec.compute.families.receipt.fields import instant
from computespec.rules import listed, quote

LARGEST_RECORD = 8 * 1024 * 1024
COLUMNS = ("JobID", "State", "ExitCode", "Start", "End", "Elapsed")
COMPLETED, SUCCESS = "COMPLETED", "0:0"
# Without a header, only these three can be trusted to come first.
_UNHEADED = ["jobid", "state", "exitcode"]

Row = dict[str, str]


class Run(NamedTuple):
    """A job that completed with exit code 0:0. Times are in UTC."""

    job: str
    start: datetime
    end: datetime
    elapsed: str


class NoRun(ValueError):
    """Why a record does not show that the job ran to a good end."""


class Unusable(NoRun):
    """The record does not say, where other output of `sacct` might."""


class Line(NamedTuple):
    # In lower case.
    names: list[str]
    cells: list[str]

    def row(self) -> Row:
        return dict(zip(self.names, self.cells, strict=False))


def lines(text: str, id_columns: Iterable[str] = ("jobid",)) -> Iterator[Line]:
    """Each line but the headers, which are those that name one of `id_columns`."""
    header = _UNHEADED
    for line in re.split("[\r\n]+", text):
        cells = [cell.strip() for cell in line.split("|")]
        names = [cell.lower() for cell in cells]
        if any(each in names for each in id_columns):
            header = names
        else:
            yield Line(header, cells)


def read_run(text: str, job: str) -> Run:
    """Read the first row of the job itself, not of a step or an array's other task."""
    rows = (line.row() for line in lines(text))
    if row := next((each for each in rows if each.get("jobid") == job), None):
        return completed_run(row, job)
    raise no_row(text, job)


def completed_run(row: Row, job: str) -> Run:
    if "state" not in row or "exitcode" not in row:
        raise Unusable("it has no State and ExitCode columns")
    if row["state"].split()[:1] != [COMPLETED]:
        raise NoRun(f"job {job} did not complete: its state is {quote(row['state'])}")
    if row["exitcode"] != SUCCESS:
        raise NoRun(f"job {job} ended with exit code {quote(row['exitcode'])}, not {SUCCESS}")
    if "start" not in row or "end" not in row:
        raise Unusable("it has no Start and End columns with a time zone")
    start, end = zoned(row["start"]), zoned(row["end"])
    if start is None or end is None:
        written = row["start" if start is None else "end"]
        fault = "has no time zone" if instant(written) else "is not a time"
        raise Unusable(f"{quote(written)} {fault}")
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


def no_row(text: str, job: str) -> NoRun:
    """Says what the text has in place of a row for the job."""
    others = {}
    for line in lines(text):
        found = line.row().get("jobid", "")
        is_fellow = found.partition("_")[0] == job.partition("_")[0] and "." not in found
        if is_fellow and len(line.cells) > 1:
            others[found] = f"{quote(found)} ({quote(line.row().get('state', ''))})"
    if others:
        return Unusable(f"it has no row for job {job}, only for {listed(others.values(), 'and')}")
    if text.strip() and "|" not in text:
        return Unusable('its columns are not separated by "|"')
    return Unusable(f"it has no row for job {job}")
