"""Rules about a job's place in the queue, which `job` and `queue` both give."""

from collections.abc import Iterator
from typing import Any

from computespec.compute.families.slurm_read.calls import answer_to
from computespec.rules import Document, Finding, counted, quote

MOST_AHEAD = 5


def _queue_entry(document: Document) -> dict[str, Any] | None:
    return (answer_to(document, "job", "queue") or {}).get("queue")


def queued_exactly_while_pending(document: Document) -> Iterator[Finding]:
    if (answer := answer_to(document, "job", "queue")) is None:
        return
    state = (answer["job"] if document.value["arguments"]["action"] == "job" else answer)["state"]
    has_place = answer.get("queue") is not None
    if state == "pending" and not has_place and not isinstance(answer.get("queue_note"), str):
        message = (
            'the job is "pending", so "queue" must give its place, or "queue_note" say why not'
        )
        yield Finding("SLURM-QUEUE-002", "/answer/queue", message)
    elif state != "pending" and has_place:
        message = f'the job is {quote(state)}, so "queue" must be null'
        yield Finding("SLURM-QUEUE-002", "/answer/queue", message)


def position_is_within_the_total(document: Document) -> Iterator[Finding]:
    if (place := _queue_entry(document)) and place["position"] > place["total"]:
        yield Finding(
            "SLURM-QUEUE-003",
            "/answer/queue/position",
            f"position {quote(place['position'])} is past the end of a queue "
            f'whose "total" is {quote(place["total"])}',
        )


def ahead_total_follows_position(document: Document) -> Iterator[Finding]:
    if (place := _queue_entry(document)) and place["ahead_total"] != int(place["position"]) - 1:
        yield Finding(
            "SLURM-QUEUE-004",
            "/answer/queue/ahead_total",
            f'at position {quote(place["position"])}, "ahead_total" must be '
            f"{quote(int(place['position']) - 1)}, not {quote(place['ahead_total'])}",
        )


def ahead_lists_the_nearest(document: Document) -> Iterator[Finding]:
    if place := _queue_entry(document):
        wanted = int(min(place["ahead_total"], MOST_AHEAD))
        if len(place["ahead"]) != wanted:
            yield Finding(
                "SLURM-QUEUE-005",
                "/answer/queue/ahead",
                f'"ahead_total" is {quote(place["ahead_total"])}, so "ahead" must list '
                f"{counted(wanted, 'job')}, not {len(place['ahead']):,}",
            )


RULES = (
    queued_exactly_while_pending,
    position_is_within_the_total,
    ahead_total_follows_position,
    ahead_lists_the_nearest,
)
