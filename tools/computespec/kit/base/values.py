"""Comparing JSON values."""

from typing import Any


def same_json(left: Any, right: Any) -> bool:
    """Equality as JSON has it: 1.0 is 1, and true is not."""
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(same_json(left[k], right[k]) for k in left)
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(same_json, left, right))
    return bool(left == right) and isinstance(left, bool) == isinstance(right, bool)
