"""Patterns as regress, an engine for ECMA-262, reads them."""

import re
from functools import lru_cache
from typing import Any

import regress

from computespec.kit.schemas.compiled import compiled_test


@lru_cache(maxsize=4096)
def as_ecma(pattern: str) -> tuple[Any, bool]:
    """The compiled pattern, or None, and whether that is in Unicode mode."""
    # Many published schemas escape characters, such as `\-`, that Unicode mode refuses.
    for flags in ("u", ""):
        try:
            return regress.Regex(pattern, flags), bool(flags)
        except regress.RegressError:
            continue
    return None, False


def matches_by_engine(pattern: str, text: str) -> bool:
    """Match with another engine than jsonschema-rs's, where one reads the pattern as we do."""
    compiled, is_unicode = as_ecma(pattern)
    # Outside Unicode mode it would take `\\p{L}` for four characters.
    if compiled and (is_unicode or not re.search(r"\\[pPu]\{|\\u[dD]", pattern)):
        return compiled.find(text) is not None
    # Also for `(?i)` and `(?P<name>…)`, which authors bring from Go and Python.
    return compiled_test({"pattern": pattern})(text)
