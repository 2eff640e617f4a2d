"""Keeps a status answer small enough that its record is a document of the family."""

import json
from typing import Any

from computespec.kit.reading import OPEN

# Indenting a record can more than double it.
LARGEST_ANSWER = OPEN.largest // 3
# For the parts of an answer that are never cut.
_RESERVED = 4096


def json_size(value: Any) -> int:
    """The length of a value in JSON, with an escape for everything outside ASCII."""
    return len(json.dumps(value))


def within_limit(status: dict[str, Any]) -> dict[str, Any]:
    """Cut a status to fit a record. The queue, which can be any length, gets the room left."""
    if json_size(status) <= LARGEST_ANSWER:
        return {**status, "truncated": False}
    users, nodes, queue = status["usage"]["users"], status["nodes"], status["queue"]
    room = LARGEST_ANSWER - _RESERVED
    kept_users = dict(_fitting(list(users.items()), room // 8))
    room -= json_size(kept_users)
    kept_nodes = dict(_fitting(list(nodes.items()), room * 3 // 4))
    kept_queue = _fitting(queue, room - json_size(kept_nodes))
    return {
        **status,
        "nodes": kept_nodes,
        "queue": kept_queue,
        "usage": {**status["usage"], "users": kept_users},
        "truncated": True,
        "omitted": {
            "nodes": len(nodes) - len(kept_nodes),
            "queue": len(queue) - len(kept_queue),
            "users": len(users) - len(kept_users),
        },
    }


def _fitting(entries: list[Any], room: int) -> list[Any]:
    for count, entry in enumerate(entries):
        room -= json_size(entry) + len(", ")
        if room < 0:
            return entries[:count]
    return entries
