"""Finds the numbers that one language would round and another hold exactly."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.reading.model import LARGEST_SAFE_NUMBER, MOST_FAULTS, Fault, Reading

_MESSAGE = (
    f"a number must be finite and within {LARGEST_SAFE_NUMBER:,} of zero; quote it if it is text"
)


def unsafe_numbers(reading: Reading) -> tuple[Fault, ...]:
    """A fault for each number that a double cannot hold. The reading must have no other fault."""
    if _is_safe(reading.value):
        return ()
    found = islice(_unsafe_pointers(reading.value, ""), MOST_FAULTS)
    spans = (reading.locate(pointer, None) for pointer in found)
    return tuple(Fault("unsafe-number", _MESSAGE, span.line, span.column) for span in spans)


def _is_safe(root: Any) -> bool:
    """Builds no pointers, since every valid document pays for this walk."""
    values = [root]
    for value in values:
        kind = type(value)
        if kind is dict:
            values += value.values()
        elif kind is list:
            values += value
        # NaN fails every comparison.
        elif kind in (int, float) and not abs(value) <= LARGEST_SAFE_NUMBER:
            return False
    return True


def _unsafe_pointers(value: Any, pointer: str) -> Iterator[str]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _unsafe_pointers(item, pointers.join(pointer, key))
    elif not _is_safe(value):
        yield pointer
