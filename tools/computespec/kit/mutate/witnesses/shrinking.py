"""Takes out of a document what it can do without."""

from collections.abc import Callable
from typing import Any

from computespec.kit.base import pointers

_MOST_TRIES = 400


def shrunk(document: Any, will_do: Callable[[Any], bool]) -> Any:
    """Each member is tried once, the outermost first."""
    pending = members(document, "")
    for _ in range(_MOST_TRIES):
        if not pending:
            break
        # From the end, so that taking an item out moves none that is still to be tried.
        pointer = pending.pop()
        if will_do(smaller := without(document, pointer)):
            document = smaller
        else:
            pending += members(document, pointer)
    return document


def members(document: Any, pointer: str) -> list[str]:
    """The pointer of each member or item of one value."""
    value = pointers.resolve(document, pointer)
    if isinstance(value, list):
        return [pointers.join(pointer, index) for index in range(len(value))]
    return [pointers.join(pointer, key) for key in value] if isinstance(value, dict) else []


def without(document: Any, pointer: str) -> Any:
    above, key = pointer.rpartition("/")[0], pointers.split(pointer)[-1]
    holder = pointers.resolve(document, above).copy()
    del holder[int(key) if isinstance(holder, list) else key]
    return pointers.replaced(document, above, holder)
