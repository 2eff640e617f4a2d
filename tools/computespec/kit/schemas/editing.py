"""Which places of a schema in the normal form may mean something else than in an earlier one."""

import marshal
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.schemas.compiled import target_pointer
from computespec.kit.schemas.subschemas import subschemas

# Later versions also record which equal values are one object.
_BY_VALUE = 2


def edited_places(old: Any, new: Any) -> set[str]:
    """Of the places that both have, those that differ or lead by references to one that does.

    Any other place that both have is written the same and means the same.
    """
    edited: set[str] = set()
    differing = [] if _is_written_the_same(old, new) else [("", old, new)]
    for place, before, after in differing:
        edited.add(place)
        had = _entries(before)
        for key, now in _entries(after).items():
            if key in had and not _is_written_the_same(had[key], now):
                differing.append((pointers.join(place, key), had[key], now))
    users: dict[str, list[str]] = {}
    for place, node in subschemas(new, having={"$ref"}) if edited else ():
        users.setdefault(target_pointer(node), []).append(place)
    targets = list(edited.intersection(users))
    for target in targets:
        for user in users[target]:
            for place in pointers.lineage(user):
                if place in users and place not in edited:
                    targets.append(place)
                edited.add(place)
    return edited


def _entries(value: Any) -> dict[str, Any]:
    if isinstance(value, list):
        return {str(index): each for index, each in enumerate(value)}
    return value if isinstance(value, dict) else {}


def _is_written_the_same(before: Any, after: Any) -> bool:
    """Compare strictly: `==` takes true for 1, and a float for the decimal that it rounds."""
    if before != after:
        return False
    try:
        return marshal.dumps(before, _BY_VALUE) == marshal.dumps(after, _BY_VALUE)
    except ValueError:
        # There is a `Decimal`. A collection that holds one is compared entry by entry.
        return type(before) is type(after) and not isinstance(before, dict | list)
