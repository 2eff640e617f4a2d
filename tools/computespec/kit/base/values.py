"""Comparing JSON values, and reaching into them."""

import math
from collections.abc import Iterator
from typing import Any

from computespec.kit.base import pointers


def same_json(left: Any, right: Any) -> bool:
    """Equality as JSON has it: 1.0 is 1, and true is not. YAML's NaN is the same as itself."""
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(same_json(left[k], right[k]) for k in left)
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(same_json, left, right))
    if isinstance(left, float) and isinstance(right, float) and math.isnan(left):
        return math.isnan(right)
    return bool(left == right) and isinstance(left, bool) == isinstance(right, bool)


def differences(before: Any, after: Any, pointer: str = "") -> Iterator[tuple[str, Any]]:
    """Each value of `before` that `after` has changed or lost. A key that it adds is neither."""
    if isinstance(before, dict) and isinstance(after, dict):
        for key, value in before.items():
            if key in after:
                yield from differences(value, after[key], pointers.join(pointer, key))
            else:
                yield pointers.join(pointer, key), value
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for index, (was, now) in enumerate(zip(before, after, strict=True)):
            yield from differences(was, now, pointers.join(pointer, index))
    elif not same_json(before, after):
        yield pointer, before


def mapping_at(value: Any, *keys: str) -> dict[str, Any]:
    """The mapping that the keys lead to in a value of any shape, or else an empty one."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}
