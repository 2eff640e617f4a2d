"""Case folding by Unicode 15.1.0. `str.casefold` and RE2 each follow a version of their own."""

import os
from functools import cache

_TABLE = os.path.join(os.path.dirname(__file__), "case_folding.txt")
_COMMON, _FULL, _SIMPLE = "C", "F", "S"


def fold(text: str) -> str:
    """Full case folding."""
    return text.lower() if text.isascii() else text.translate(_foldings(_FULL))


@cache
def other_cases() -> dict[str, str]:
    """Map each character that has a case to all that share its simple folding, itself too."""
    groups: dict[str, str] = {}
    for code, folded in _foldings(_SIMPLE).items():
        groups[folded] = groups.get(folded, folded) + chr(code)
    return {char: group for group in groups.values() for char in group}


@cache
def _foldings(kind: str) -> dict[int, str]:
    with open(_TABLE, encoding="ascii") as table:
        rows = [line.split("; ") for line in table if not line.startswith("#")]
    return {
        int(code, 16): "".join(chr(int(each, 16)) for each in mapping.split())
        for code, status, mapping in rows
        if status in (_COMMON, kind)
    }
