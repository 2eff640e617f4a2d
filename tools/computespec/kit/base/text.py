"""Wording shared by messages, and the escaping that keeps users' text inert."""

import json
import math
from collections.abc import Iterable
from typing import Any

LONGEST_QUOTE = 80
LONGEST_LIST = 12
_spell = json.JSONEncoder(ensure_ascii=False).encode


def printable(text: str) -> str:
    """Text for one line of a terminal: controls, line breaks and direction marks are spelt out."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]}..."


def quote(value: Any) -> str:
    """A value as a message shows it: a scalar in JSON spelling, cut when long."""
    if isinstance(value, dict):
        return "a mapping"
    if isinstance(value, list):
        return "a list"
    if isinstance(value, int) and value.bit_length() > 4 * LONGEST_QUOTE:
        return "a very large number"
    if isinstance(value, float) and not math.isfinite(value):
        return str(value).replace("inf", ".inf").replace("nan", ".nan")
    if isinstance(value, str):
        value = shortened(value, LONGEST_QUOTE)
    elif not isinstance(value, int | float | None):
        # A Decimal, which stands for a number that a float would round.
        return shortened(str(value), LONGEST_QUOTE)
    return printable(_spell(value))


def listed(items: Iterable[str], conjunction: str = "or") -> str:
    """`a, b or c`, cut when long."""
    words = list(items)
    if len(words) > LONGEST_LIST:
        words[LONGEST_LIST - 1 :] = [f"{len(words) - LONGEST_LIST + 1} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is most likely a slip for, if any is close."""
    import difflib

    by_folded = {choice.casefold(): choice for choice in choices}
    close = difflib.get_close_matches(word[:LONGEST_QUOTE].casefold(), by_folded, n=1, cutoff=0.7)
    return by_folded[close[0]] if close else None


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A clause to end a message with, or nothing when no choice is close."""
    near = nearest(word, choices)
    return "" if near is None else f"; did you mean {quote(near)}?"
