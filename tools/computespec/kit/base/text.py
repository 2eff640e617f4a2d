"""Wording shared by messages, and the escaping that keeps users' text inert."""

import json
import math
import os
import re
from collections.abc import Iterable
from typing import Any

LONGEST_QUOTE = 80
LONGEST_LIST = 12
# `json` cannot write a Decimal, so one goes in as a string between marks, and is then unquoted.
_MARK = os.urandom(8).hex()


def printable(text: str) -> str:
    """Text for one line of a terminal: controls, line breaks and direction marks are spelt out."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def unlinked(markdown: str) -> str:
    """A sentence of the prose without its links' targets and its bold marks. Code spans stay."""
    markup = r"(`[^`]*`)|\[([^\[\]]+)\]\([^()]+\)|\*\*"
    return re.sub(markup, lambda found: found[1] or found[2] or "", markdown)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]}..."


def spell_json(
    value: Any, *, indent: int | None = None, ascii_only: bool = False, sort_keys: bool = False
) -> str:
    """A value as JSON text. No number is rounded: a `Decimal` keeps every digit."""
    text = json.dumps(
        value, indent=indent, ensure_ascii=ascii_only, sort_keys=sort_keys, default=_marked_number
    )
    return text.replace(f'"{_MARK}', "").replace(f'{_MARK}"', "")


def _marked_number(value: Any) -> str:
    from decimal import Decimal

    if not isinstance(value, Decimal):
        raise TypeError(f"JSON has no way to write a {type(value).__name__}")
    return f"{_MARK}{str(value).lower()}{_MARK}"


def brief_json(value: Any, longest: int = LONGEST_QUOTE) -> str:
    """A value as one printable line of JSON, cut when long."""
    text = spell_json(value)
    return shortened(text if text.isprintable() else spell_json(value, ascii_only=True), longest)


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
        return printable(spell_json(shortened(value, LONGEST_QUOTE)))
    return spell_json(value) if isinstance(value, int) else brief_json(value)


def listed(items: Iterable[str], conjunction: str = "or", longest: int = LONGEST_LIST) -> str:
    """`a, b or c`, cut when long."""
    words = list(items)
    if len(words) > longest:
        words[longest - 1 :] = [f"{len(words) - longest + 1} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def nearest(word: str, choices: Iterable[str], closeness: float = 0.7) -> str | None:
    """The choice that `word` is most likely a slip for, if any is close."""
    import difflib

    by_folded = {choice.casefold(): choice for choice in choices}
    close = difflib.get_close_matches(word[:LONGEST_QUOTE].casefold(), by_folded, 1, closeness)
    return by_folded[close[0]] if close else None


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A clause to end a message with, or nothing when no choice is close."""
    near = nearest(word, choices)
    return "" if near is None else f"; did you mean {quote(near)}?"
