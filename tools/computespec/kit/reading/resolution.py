"""The core schema of YAML 1.2: the value of a plain scalar."""

import math
import re
from typing import Any

from computespec.kit.reading.model import LARGEST_SAFE_NUMBER, MOST_EXACT_DIGITS

_WORDS: dict[str, Any] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys((".nan", ".NaN", ".NAN"), math.nan),
    **{
        sign + word: -math.inf if sign == "-" else math.inf
        for sign in ("", "+", "-")
        for word in (".inf", ".Inf", ".INF")
    },
}
_NUMBER = re.compile(
    r"(?P<decimal>[-+]?[0-9]++)|(?P<prefixed>0o[0-7]++|0x[0-9a-fA-F]++)"
    r"|[-+]?(?:\.[0-9]++|[0-9]++(?:\.[0-9]*+)?)(?:[eE][-+]?[0-9]++)?"
)
# The lowest limit that Python can be set to put on `int(text)`.
_SAFE_DIGITS = 640


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def resolve(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    number = _NUMBER.fullmatch(text)
    if not number:
        return text
    if number.lastgroup == "decimal":
        return -_integer(text[1:]) if text[0] == "-" else _integer(text)
    return int(text, 0) if number.lastgroup else float(text)


def unrounded(text: str, value: int | float) -> Any:
    """The number that `text` spells, given what `resolve` made of it. None if it is too long."""
    from decimal import Decimal, InvalidOperation

    if isinstance(value, int):
        return value if abs(value) < 10**MOST_EXACT_DIGITS else None
    try:
        number = Decimal(text)
    except InvalidOperation:
        return None
    # Past the safe numbers, a float prints as 1e+23 and is not: it compares as what it is.
    if number == Decimal(repr(value)) and abs(value) <= LARGEST_SAFE_NUMBER:
        return value
    if max(abs(number.adjusted()), len(text)) >= MOST_EXACT_DIGITS:
        return None
    return int(number) if number == int(number) else number


def _integer(digits: str) -> int:
    if len(digits) <= _SAFE_DIGITS:
        return int(digits)
    half = len(digits) // 2
    scale: int = 10**half
    return _integer(digits[:-half]) * scale + _integer(digits[-half:])
