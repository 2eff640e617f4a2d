"""What an engine makes of a pattern: as ECMA-262 has it, or else as jsonschema-rs does."""

from functools import lru_cache
from typing import Any

import regress

from computespec.kit.base.errors import ToolError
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


def is_pattern(pattern: str) -> bool:
    if as_ecma(pattern)[0] is None:
        try:
            compiled_test({"pattern": pattern})
        except ToolError:
            return False
    return True


def matches_by_engine(pattern: str, text: str) -> bool:
    if compiled := as_ecma(pattern)[0]:
        return compiled.find(text) is not None
    # Such as `(?i)` or `(?P<name>…)`, which authors bring from Go and Python.
    return compiled_test({"pattern": pattern})(text)
