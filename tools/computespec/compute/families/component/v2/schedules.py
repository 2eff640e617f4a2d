"""Cron expressions, and the shortest wait between two runs."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from computespec.compute.families.component.contract import WORKLOAD, workload
from computespec.rules import Document, Finding, counted, quote

_DAY = 24 * 60 * 60
_RANGES = {
    "minute": range(60),
    "hour": range(24),
    "day of month": range(1, 32),
    "month": range(1, 13),
    "day of week": range(7),
}
_ELEMENT = re.compile(r"(?:\*|(?P<first>[0-9]+)(?:-(?P<last>[0-9]+))?)(?:/(?P<step>[0-9]+))?")
# These years hold every kind of year and of turn of the year, so every wait that is short enough
# for a time limit to reach.
_EVERY_CALENDAR = range(date(2001, 1, 1).toordinal(), date(2030, 1, 1).toordinal())


class _BadField(Exception):
    pass


class _Schedule(NamedTuple):
    minutes: set[int]
    hours: set[int]
    days: set[int]
    months: set[int]
    weekdays: set[int]
    # With neither day field written as `*`, one match of the two is enough.
    either_day: bool

    def is_due_on(self, day: date) -> bool:
        matches = (day.day in self.days, day.isoweekday() % 7 in self.weekdays)
        return day.month in self.months and (any(matches) if self.either_day else all(matches))


def runs_fit_their_schedule(document: Document) -> Iterator[Finding]:
    job = workload(document.value)
    if "schedule" not in job:
        return
    try:
        schedule = _parse(job["schedule"]["cron"])
    except _BadField as error:
        yield Finding("COMP-JOB-002", f"{WORKLOAD}/schedule/cron", str(error))
        return
    limit = job.get("timeLimitSeconds")
    if limit and (period := _period_within(schedule, limit)):
        yield Finding(
            "COMP-JOB-006",
            f"{WORKLOAD}/timeLimitSeconds",
            f"two runs can fall due {counted(period, 'second')} apart, "
            f"so the time limit must be less than that, not {quote(limit)}",
        )


def _parse(cron: str) -> _Schedule:
    fields = re.split("[ \t]+", cron)
    minutes, hours, days, months, weekdays = map(_values, fields, _RANGES)
    return _Schedule(minutes, hours, days, months, weekdays, "*" not in (fields[2], fields[4]))


def _values(field: str, name: str) -> set[int]:
    allowed = _RANGES[name]
    values: set[int] = set()
    for element in field.split(","):
        subject = f"the {name} {quote(element)}"
        match = _ELEMENT.fullmatch(element)
        if match is None:
            raise _BadField(f'{subject} is not "*", a number or a range, with or without a "/step"')
        first = int(match["first"] or allowed[0])
        is_one_value = match["first"] and not match["step"]
        last = int(match["last"] or (first if is_one_value else allowed[-1]))
        step = int(match["step"] or 1)
        if first not in allowed or last not in allowed:
            advice = "; Sunday is 0" if name == "day of week" else ""
            raise _BadField(f"{subject} is outside {allowed[0]} to {allowed[-1]}{advice}")
        if first > last:
            raise _BadField(f"{subject} runs backwards; write it as two ranges")
        if step == 0:
            raise _BadField(f"{subject} has a step of 0")
        values.update(range(first, last + 1, step))
    return values


def _period_within(schedule: _Schedule, limit: float) -> int | None:
    """The schedule's period in seconds, if it has one that is no longer than `limit`."""
    times = sorted(3600 * hour + 60 * m for hour in schedule.hours for m in schedule.minutes)
    span = times[-1] - times[0]
    waits = [later - earlier for earlier, later in pairwise(times)]
    # The calendar is slow to walk, and most limits are too short for it to matter.
    if min([*waits, _DAY - span]) > limit:
        return None
    days = [day for day in _EVERY_CALENDAR if schedule.is_due_on(date.fromordinal(day))]
    waits += [(later - earlier) * _DAY - span for earlier, later in pairwise(days)]
    return min(waits) if days and min(waits) <= limit else None
