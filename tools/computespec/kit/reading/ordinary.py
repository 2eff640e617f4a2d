"""Recognises the everyday subset of YAML that the native reader is known to read as we do.

That reader expands aliases and tags without a word, takes `1_000` and `0b1` for numbers, and
crashes the process on deep nesting. So every line has to match a pattern that allows none of these.
Whether the lines fit together is left to it. Text that is not recognised is only slower to read.
"""

import re
from functools import cache

# Each column can open two collections, a mapping and a list, so these keep within the depth limit.
_INDENT = " {0,26}+"
_DEEPEST_FLOW = 6
_KEY = (
    r"(?:(?!(?:null|Null|NULL|true|True|TRUE|false|False|FALSE):)[A-Za-z][-A-Za-z0-9_./]{0,200}+"
    r"""|"[^\n"\\<]{0,200}+"|'[^\n'<]{0,200}+'):"""
)
_QUOTED = r"""'(?>[^\n']++|'')*+'|"(?>[^\n"\\]++|\\["\\/nt])*+\""""
_NUMBER = r"-?[0-9]{1,18}+(?:\.[0-9]{1,18}+)?"
# How plain text may start: with something that no reader takes for a number or an indicator.
_TEXT = (
    r"(?:[A-Za-z/$(~^]|[^\x00-\xa0]|\.\.?/|--?[A-Za-z]"
    r"|[0-9][0-9.]*+[g-np-wyzG-NP-WYZ/%]|[0-9]++(?:\.[0-9]++\.|[-: ][0-9]| [A-Za-z*])"
    r"|(?!0b)[0-9][0-9e]*+[a-df])"
)
# Groups 1 and 2 together reach the column of the key or, with no key, of the dash.
_BEFORE_VALUE = rf"({_INDENT})(?:(- )?{_KEY} ++|- )"
_END = r"(?:\n| ++(?:#[^\n]*+)?\n)"
_AFTER_ENTRY = r" *+(?:, *+|(?=[\]}]))"

_PLAIN = rf"{_TEXT}[^\n:#]*+(?:(?=\n)|(?>:(?![ \n])[^\n:#]*+|(?<! )#[^\n:#]*+)*+)"

# `(?:x|)` means `(?:x)?` and matches much faster.
_LINES = re.compile(
    rf"(?>{_INDENT}(?:#[^\n]*+\n|(?:- |-(?=\n)|)(?:{_KEY}(?: ++|(?=\n))|)"
    rf"(?:\n|(?:{_PLAIN}|{_NUMBER}|{_QUOTED}|)(?:\n| *+(?<= )(?:#[^\n]*+|)\n))))*+"
)
_UNPRINTABLE = bytes([*range(0x0A), 0x0B, 0x0C, *range(0x0E, 0x20), 0x7F])


@cache
def _block_scalar() -> re.Pattern[str]:
    """Its text is whatever is indented as far as its first line, which is further than its key."""
    return re.compile(
        rf"{_BEFORE_VALUE}[|>][-+]?{_END}"
        r"(\1(?(2)  ) ++)[^\n]++\n(?>\3[^\n]*+\n|\n)*+"
    )


@cache
def _long_quote() -> re.Pattern[str]:
    """A quoted value as programs write it: with any escape, over lines indented past its key."""
    fold = r"\n++\1(?(2)  ) ++(?!\n)"
    escape = r'["\\/nrt ]|x[0-9A-Fa-f]{2}|u(?![Dd])[0-9A-Fa-f]{4}|U0001[0-9A-Fa-f]{4}'
    return re.compile(
        rf"{_BEFORE_VALUE}(?:'(?>[^\n']++|''|{fold})*+'"
        rf'|"(?>[^\n"\\]++|{fold}|\\(?:{escape}|(?!\n\n){fold}))*+"){_END}'
    )


@cache
def _flow_entries(opening: str) -> re.Pattern[str]:
    """A collection's scalar entries, as far as its end or the next collection inside it."""
    key, closing = (f"{_KEY} ++", r"\}") if opening == "{" else ("", r"\]")
    scalar = rf"(?:{_TEXT}(?>[^\n:#,\[\]{{}}]++|:(?=[A-Za-z0-9/]))*+|{_NUMBER}|{_QUOTED})"
    return re.compile(
        rf" *+(?>{key}{scalar}{_AFTER_ENTRY})*+(?:(?P<closing>{closing})|{key}(?=[\[{{]))"
    )


def _flow_end(text: str, at: int, depth: int) -> int | None:
    """Where the collection that opens at `at` ends, if that is on the same line."""
    entries, at = _flow_entries(text[at]), at + 1
    while depth <= _DEEPEST_FLOW and (found := entries.match(text, at)):
        if found["closing"]:
            return found.end()
        inner_end = _flow_end(text, found.end(), depth + 1)
        if inner_end is None or not (after := re.compile(_AFTER_ENTRY).match(text, inner_end)):
            return None
        at = after.end()
    return None


def _value_end(text: str, at: int) -> int | None:
    """The end of the line or lines that start at `at` and hold more than a short scalar."""
    before = re.compile(_BEFORE_VALUE).match(text, at)
    if before is None:
        return None
    if text.startswith(("[", "{"), before.end()):
        end = _flow_end(text, before.end(), 1)
        found = None if end is None else re.compile(_END).match(text, end)
    elif text.startswith(("|", ">"), before.end()):
        found = _block_scalar().match(text, at)
    else:
        found = _long_quote().match(text, at)
    return found.end() if found else None


@cache
def _unusual_character() -> re.Pattern[str]:
    return re.compile(r"[\x80-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def is_ordinary(data: bytes, text: str) -> bool:
    """`text` is `data` decoded, and ends in a line break."""
    if len(data.translate(None, _UNPRINTABLE)) != len(data):
        return False
    if not text.isascii() and _unusual_character().search(text):
        return False
    at = 0
    opened = False
    while (lines := _LINES.match(text, at)) and (at := lines.end()) < len(text):
        if not opened and text.startswith("---\n", at):
            # Were this to start a second document, the reader would give a list, not a mapping.
            opened, at = True, at + 4
        elif end := _value_end(text, at):
            at = end
        else:
            return False
    return True
