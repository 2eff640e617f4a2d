"""Values at native speed, for documents that plainly have no fault. It never gives a verdict."""

import codecs
import importlib
import json
import math
import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import jiter

from computespec.kit.reading.decoding import decode, terminated
from computespec.kit.reading.model import (
    DEEPEST,
    JSON,
    LARGEST_SAFE_NUMBER,
    LONGEST_SCALAR,
    MOST_VALUES,
    OPEN,
    STRICT,
    YAML,
    Profile,
)

_LONGEST_INTEGER = 100
# Of the numbers that `is_ordinary` lets through, only such a fraction can be rounded.
_LONG_FRACTION = r"\.(?:[0-9]{8}|(?<=[0-9]{8}\.)[0-9])"
# `"<<"` in any spelling, which the strict profile refuses as a key.
_MERGE_KEY = rb'"(?:<|\\u003[cC]){2}"'
# Turns each character of a number into `0` or `e`, and each that can follow one into `,`.
_SHAPES = bytes.maketrans(b"123456789.+-E]} \t\r\n", b"000000000000e,,,,,,")
_EXPONENT = re.compile(rb"e(?<=0e)0++,")
_SQUARE = bytes.maketrans(b"{}", b"[]")
_NO_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))

# The value of text that `is_plain_json`. Raises `ValueError` for any fault.
plain_json = partial(
    jiter.from_json, allow_inf_nan=False, catch_duplicate_keys=True, cache_mode="keys"
)


def read_quickly(data: bytes, profile: Profile, *, exact_numbers: bool = False) -> Any:
    """The collection that the exact reader would give with no fault, or None if in any doubt."""
    # A value takes at least two bytes, so a smaller file cannot hold too many.
    if len(data) > (2 * MOST_VALUES - 2 if profile in (OPEN, YAML) else profile.largest):
        return None
    try:
        if is_json(data):
            if profile == STRICT and re.search(_MERGE_KEY, data):
                return None
            value = _json(data.removeprefix(codecs.BOM_UTF8), exact_numbers)
        elif profile.name == JSON.name:
            return None
        else:
            value = _yaml(data, exact_numbers)
    except ValueError:
        return None
    # An escape is never shorter than its character, so a small file holds no long scalar.
    if profile == STRICT and len(data) > LONGEST_SCALAR and _has_long_scalar(value):
        return None
    return value


def is_json(data: bytes) -> bool:
    """Whether a file that `read_quickly` has accepted is JSON, and not YAML."""
    return data.removeprefix(codecs.BOM_UTF8).lstrip(b" \t\r\n").startswith((b"{", b"["))


def is_plain_json(data: bytes) -> bool:
    """Whether JSON text surely nests within the limit, and has no number that a float rounds."""
    return _has_short_numbers(data + b"\n") and _is_shallow(data)


def _has_short_numbers(data: bytes) -> bool:
    shapes = data.translate(_SHAPES)
    return b"0000000000000000," not in shapes and not _EXPONENT.search(shapes)


def _is_shallow(data: bytes) -> bool:
    if data.count(b"{") + data.count(b"[") <= DEEPEST:
        return True
    marks = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(_SQUARE, _NO_STRUCTURE)
    brackets = b"".join(marks.replace(b'""', b"").split(b'"')[::2])
    # Each turn takes away the innermost collections.
    for _ in range(DEEPEST):
        brackets = brackets.replace(b"[]", b"")
    return not brackets


def _json(data: bytes, exact_numbers: bool) -> Any:
    value = plain_json(data)
    if not _is_shallow(data):
        return None
    if _has_short_numbers(data):
        return value
    return (_EXACT_DECODER if exact_numbers else _DECODER).decode(data.decode())


def _yaml(data: bytes, exact_numbers: bool) -> Any:
    yaml_rs, is_ordinary = _yaml_reader()
    text = terminated(decode(data))
    if (exact_numbers and re.search(_LONG_FRACTION, text)) or not is_ordinary(data, text):
        return None
    value = yaml_rs.loads(text, parse_datetime=False)
    # Several documents come as a list too.
    return value if isinstance(value, dict if "\n---" in text else dict | list) else None


@cache
def _yaml_reader() -> tuple[Any, Callable[[bytes, str], bool]]:
    """Loaded on first use, so that a run over JSON does not wait for it."""
    import threading

    from computespec.kit.reading.ordinary import is_ordinary

    def load_and_stay() -> None:
        try:
            importlib.import_module("yaml_rs")
        finally:
            loaded.set()
        threading.Event().wait()

    # Its allocator, mimalloc 3.3, crashes the process once the thread that loaded it has ended.
    if threading.current_thread() is not threading.main_thread():
        loaded = threading.Event()
        threading.Thread(target=load_and_stay, name="yaml_rs", daemon=True).start()
        loaded.wait()
    return importlib.import_module("yaml_rs"), is_ordinary


def _has_long_scalar(root: Any) -> bool:
    values = [root]
    for value in values:
        if isinstance(value, dict | list):
            values += [*value, *value.values()] if isinstance(value, dict) else value
        elif isinstance(value, str) and len(value.encode()) > LONGEST_SCALAR:
            return True
    return False


def _integer(text: str) -> int:
    if len(text) > _LONGEST_INTEGER:
        raise ValueError
    return int(text)


def _float(text: str) -> float:
    if len(text) > LONGEST_SCALAR or not math.isfinite(number := float(text)):
        raise ValueError
    return number


def exact_float(text: str) -> Any:
    """The number that `text` spells, unrounded. Raises `ValueError` if that is too long."""
    number = float(text)
    # A float keeps 15 digits, unless its exponent is extreme, and all that a program printed of it.
    is_kept = (len(text) < 16 and "e" not in text.lower()) or repr(number) == text
    if is_kept and not abs(number) > LARGEST_SAFE_NUMBER:
        return number
    from computespec.kit.reading.resolution import unrounded

    if len(text) > LONGEST_SCALAR or (exact := unrounded(text, number)) is None:
        raise ValueError
    return exact


_DECODER, _EXACT_DECODER = (
    json.JSONDecoder(parse_int=_integer, parse_float=fraction) for fraction in (_float, exact_float)
)
