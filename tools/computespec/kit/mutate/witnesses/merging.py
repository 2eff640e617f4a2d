"""Joins two documents into one that has what both have."""

from collections.abc import Iterator
from typing import Any


def mergers(first: Any, second: Any) -> Iterator[Any]:
    """The ways to add the second to the first, the most compact first. The first's scalars stay.

    An item joins the last item of the first's array, or, at one depth of arrays, comes after it.
    """
    for depth in range(_array_depth(second), -1, -1):
        yield _merged(first, second, depth)


def _merged(first: Any, second: Any, depth: int) -> Any:
    if isinstance(first, dict) and isinstance(second, dict):
        return first | {
            key: _merged(first[key], value, depth) if key in first else value
            for key, value in second.items()
        }
    if isinstance(first, list) and isinstance(second, list) and second:
        if depth == 0 or not first:
            return first + second
        return [*first[:-1], _merged(first[-1], second[0], depth - 1), *second[1:]]
    return first


def _array_depth(value: Any) -> int:
    if isinstance(value, dict):
        return max(map(_array_depth, value.values()), default=0)
    return 1 + _array_depth(value[0]) if isinstance(value, list) and value else 0
