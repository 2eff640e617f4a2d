"""Asks `sacct` about a job, and picks from its rows the one run that a receipt can be of.

One number can stand for an array's task, for the components of a heterogeneous job, for each run
of a requeued job, and for older jobs that had the number. The record that `seal` then writes holds
that run alone, so verifying it needs none of this.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from computespec.compute.families.receipt import sacct
from computespec.compute.families.receipt.fields import instant
from computespec.compute.families.receipt.sacct import Line, NoRun, Row, Run, Unusable

TIME_FORMAT = "%Y-%m-%dT%H:%M:%S%z"
_ASKED = ("JobID", "JobIDRaw", *sacct.COLUMNS[1:])
# No cell of these holds a "|".
_PLAIN = [name.lower() for name in _ASKED]
_IDS = ("jobid", "jobidraw")


def query(job: str) -> list[str]:
    # Even with -P, Slurm 22.05 cuts a time to its column's width of 19, which loses the zone.
    columns = (f"{name}%30" if name in ("Start", "End") else name for name in _ASKED)
    every_run = ("--duplicates", "--whole-hetjob=yes")
    return ["sacct", "-j", job, *every_run, f"--format={','.join(columns)}", "-P"]


def command_line(job: str) -> str:
    return " ".join([f"SLURM_TIME_FORMAT={TIME_FORMAT}", *query(job)])


def is_from_our_query(text: str) -> bool:
    """Whether `command_line` would only give the same again, as far as the text shows."""
    lines = list(sacct.lines(text))
    starts = [line.row().get("start", "") for line in lines]
    has_zones = all(sacct.zoned(each) for each in starts if each[:1].isdigit())
    return bool(lines) and lines[-1].names == _PLAIN and has_zones


def run_holding(moment: datetime, text: str, job: str) -> Run:
    """Raises `NoRun` unless that run completed, in every component."""
    rows = list(_rows(text, job))
    own = [row for row in rows if job in (row.get("jobid"), row.get("jobidraw"))]
    leaders = {job, *(_leader(row) for row in own)}
    components = [row for row in rows if _leader(row) in leaders]
    own = own or [row for row in components if row["jobid"] == f"{job}+0"] or components
    if not own:
        raise _no_row(text, job)
    holding = [row for row in own if _holds(row, moment)]
    holding = holding or [row for row in components if _holds(row, moment)]
    # sacct lists runs from the oldest, and a run may start in the second that the last one ended.
    row = (holding or own)[-1]
    if _leader(row):
        _check_components(row, [each for each in components if _leader(each) == _leader(row)])
    run = sacct.completed_run(row, job)
    # The record keeps whole seconds, and the seal has to verify against the record.
    run = run._replace(start=run.start.replace(microsecond=0), end=run.end.replace(microsecond=0))
    if why := sacct.outside_run(run, moment):
        if len(own) > 1:
            raise NoRun(f"{why}, and outside the other runs under that id")
        # Unless it is asked for duplicates, sacct shows only the last run under an id.
        raise Unusable(why) if moment < run.start else NoRun(why)
    return run


def _no_row(text: str, job: str) -> NoRun:
    missing = sacct.no_row(text, job)
    if is_from_our_query(text):
        return NoRun(f"{missing}; it may not have started, or be another cluster's, or be purged")
    return missing


def _rows(text: str, job: str) -> Iterator[Row]:
    """Those of jobs, not of their steps."""
    for line in sacct.lines(text, _IDS):
        row = _row(line, job)
        if row and not any("." in row.get(name, "") for name in _IDS):
            yield row


def _row(line: Line, job: str) -> Row | None:
    """A "|" in free text, such as a job's name, moves the cells after it to the right."""
    names, cells = line
    extra = len(cells) - len(names)
    free = [index for index, name in enumerate(names) if name and name not in _PLAIN]
    if extra <= 0 or not free:
        return line.row()
    first, last = free[0], free[-1]
    if not any(name in _PLAIN for name in names[first:last]):
        return Line(names, cells[:last] + cells[last + extra :]).row()
    if any(cell.partition("+")[0] == job for cell in cells):
        raise Unusable(f'a row of job {job} has too many cells, since one of them holds a "|"')
    return None


def _leader(row: Row) -> str | None:
    """The number of the heterogeneous job whose component this is."""
    leader, plus, _ = row.get("jobid", "").partition("+")
    return leader if plus else None


def _span(row: Row) -> tuple[datetime | None, datetime | None]:
    return sacct.zoned(row.get("start", "")), sacct.zoned(row.get("end", ""))


def _holds(row: Row, moment: datetime) -> bool:
    start, end = _span(row)
    # An end that is no time at all is one that has not come.
    is_open = not instant(row.get("end", "")) and end is None
    return (
        start is not None and start <= moment and (is_open or (end is not None and moment <= end))
    )


def _check_components(chosen: Row, rows: list[Row]) -> None:
    by_id: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        by_id[row["jobid"]].append(row)
    start, end = _span(chosen)
    if start and end and len(by_id[chosen["jobid"]]) > 1:
        # The id has had other runs. The components of one run start together.
        together = {
            name: [row for row in each if _overlaps(row, start, end)]
            for name, each in by_id.items()
        }
        by_id = {name: each for name, each in together.items() if each}
    for name, each in by_id.items():
        sacct.completed_run(chosen if name == chosen["jobid"] else each[-1], name)
    # They are numbered from 0, and there are at least two.
    for offset in range(max(2, len(by_id))):
        if (name := f"{_leader(chosen)}+{offset}") not in by_id:
            raise Unusable(f"it has no row for {name}, a component of the same heterogeneous job")


def _overlaps(row: Row, start: datetime, end: datetime) -> bool:
    own_start = _span(row)[0]
    return own_start is not None and (start <= own_start <= end or _holds(row, start))
