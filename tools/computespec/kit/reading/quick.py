"""Values at native speed, for documents that plainly have no fault. It never gives a verdict."""

import json
import math
import re
from typing import Any

import yaml_rs

from computespec.kit.reading.decoding import decode, terminated
from computespec.kit.reading.model import (
    DEEPEST,
    JSON,
    LONGEST_SCALAR,
    MOST_VALUES,
    OPEN,
    STRICT,
    Profile,
)
from computespec.kit.reading.ordinary import is_ordinary

_LONGEST_INTEGER = 100
# Of the numbers that `is_ordinary` lets through, only such a fraction can be rounded.
_LONG_FRACTION = r"\.(?:[0-9]{8}|(?<=[0-9]{8}\.)[0-9])"


def read_quickly(data: bytes, profile: Profile, *, exact_numbers: bool = False) -> Any:
    """The collection that the exact reader would give with no fault, or None if in any doubt."""
    # A value takes at least two bytes, so a smaller file cannot hold too many.
    if len(data) > (2 * MOST_VALUES - 2 if profile == OPEN else profile.largest):
        return None
    try:
        text = decode(data)
        if is_json(text):
            value = _json(text, _EXACT_DECODER if exact_numbers else _DECODER)
        elif exact_numbers and re.search(_LONG_FRACTION, text):
            return None
        elif profile.name != JSON.name and is_ordinary(data, text := terminated(text)):
            value = yaml_rs.loads(text, parse_datetime=False)
            # Several documents come as a list too.
            if not isinstance(value, dict if "\n---" in text else dict | list):
                return None
        else:
            return None
    except (ValueError, RecursionError):
        return None
    # An escape is never shorter than its character, so a small file holds no long scalar.
    if profile == STRICT and len(data) > LONGEST_SCALAR and _has_long_scalar(value):
        return None
    return value


def is_json(text: str) -> bool:
    """Whether text that `read_quickly` has accepted is JSON, and not YAML."""
    return text.lstrip(" \t\n").startswith(("{", "["))


def _json(text: str, decoder: json.JSONDecoder) -> Any:
    value = decoder.decode(text)
    if "\\ud" in text or "\\uD" in text:
        # Python lets half of a surrogate pair through, until it is encoded.
        json.dumps(value, ensure_ascii=False, default=str).encode()
    may_be_deep = text.count("{") + text.count("[") > DEEPEST
    return None if may_be_deep and len(_levels(value)) > DEEPEST + 1 else value


def _levels(root: Any) -> list[list[Any]]:
    """Every value, grouped by depth."""
    levels = []
    level = [root]
    while level:
        levels.append(level)
        level = [
            child
            for value in level
            if isinstance(value, dict | list)
            for child in (value.values() if isinstance(value, dict) else value)
        ]
    return levels


def _has_long_scalar(root: Any) -> bool:
    return any(
        isinstance(text, str) and len(text.encode()) > LONGEST_SCALAR
        for level in _levels(root)
        for value in level
        for text in (value if isinstance(value, dict) else (value,))
    )


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs) or "<<" in mapping:
        raise ValueError
    return mapping


def _integer(text: str) -> int:
    if len(text) > _LONGEST_INTEGER:
        raise ValueError
    return int(text)


def _float(text: str) -> float:
    if len(text) > LONGEST_SCALAR or not math.isfinite(number := float(text)):
        raise ValueError
    return number


def _exact_float(text: str) -> Any:
    # A float keeps 15 digits, unless its exponent is extreme, and all that a program printed of it.
    if (len(text) < 16 and "e" not in text.lower()) or repr(_float(text)) == text:
        return _float(text)
    from computespec.kit.reading.resolution import unrounded

    if (number := unrounded(text, _float(text))) is None:
        raise ValueError
    return number


_DECODER, _EXACT_DECODER = (
    json.JSONDecoder(
        object_pairs_hook=_mapping, parse_int=_integer, parse_float=fraction, parse_constant=_float
    )
    for fraction in (_float, _exact_float)
)
