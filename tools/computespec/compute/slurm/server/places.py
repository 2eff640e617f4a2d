"""A pending job's place, counted in tasks without listing them."""

from typing import Any

from computespec.compute.families.slurm_read.queue import MOST_AHEAD
from computespec.compute.slurm.server.controller import Waiting


def place_in(queue: list[Waiting], ids: list[str]) -> dict[str, Any] | None:
    """The place of whichever of these jobs comes first, if any is there."""
    wanted = [each.partition("_") for each in ids]
    for index, entry in enumerate(queue):
        for number, _, task in wanted:
            if entry.number != number:
                continue
            if entry.tasks is None:
                return _place(queue, queue[:index])
            if task and int(task) in entry.tasks:
                earlier = entry._replace(tasks=entry.tasks[: entry.tasks.index(int(task))])
                return _place(queue, [*queue[:index], earlier])
    return None


def _place(queue: list[Waiting], before: list[Waiting]) -> dict[str, Any]:
    # The last entry may be an empty part of the job's own array.
    nearest = [
        {"id": each, "reason": entry.reason}
        for entry in before[-MOST_AHEAD - 1 :]
        for each in _last_ids(entry)
    ]
    ahead = _count(before)
    return {
        "position": ahead + 1,
        "total": _count(queue),
        "ahead": nearest[-MOST_AHEAD:],
        "ahead_total": ahead,
    }


def _last_ids(entry: Waiting) -> list[str]:
    if entry.tasks is None:
        return [entry.number]
    return [f"{entry.number}_{task}" for task in entry.tasks[-MOST_AHEAD:]]


def _count(entries: list[Waiting]) -> int:
    return sum(1 if each.tasks is None else len(each.tasks) for each in entries)
