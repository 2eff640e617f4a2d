"""`mention_pattern`: the syntax that RE2 and Python share, run by RE2 in linear time."""

import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

# Python's `\s`, and all else. RE2's own is ASCII, and would miss a name with a no-break space.
_CLASSES = {
    r"\s": r"\t-\r\x1c-\x20\x85\xa0\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}"
    r"\x{3000}-\x{3000}",
    r"\S": r"\x00-\x08\x0e-\x1b!-\x84\x86-\x9f\xa1-\x{167f}\x{1681}-\x{1fff}\x{200b}-\x{2027}"
    r"\x{202a}-\x{202e}\x{2030}-\x{205e}\x{2060}-\x{2fff}\x{3001}-\x{10ffff}",
}
# Python's `$` also matches before a final line break.
_END = r"(?:$|\n\z)"
_TOKEN = r"(?s)\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?(?:<?[=!]|P=)|\{,[0-9]*\}|."
_REFUSED = (
    (r"\(\?[=!]", "a lookahead, {}, and lookaround cannot be matched in linear time"),
    (r"\(\?<[=!]", "a lookbehind, {}, and lookaround cannot be matched in linear time"),
    (r"\\[1-9]|\(\?P=", "a backreference, {}, which cannot be matched in linear time"),
    (r"\{,[0-9]*\}", "{}, which RE2 reads as plain text; give the lower bound too"),
    (r"\[.*\[:\^?[a-z]+:\]", "a POSIX class, {}, which Python reads differently"),
    (r"\\[zZ]", "{}, which only one of Python and RE2 knows; use $"),
)


class PatternError(ValueError):
    """Its text completes a sentence about the pattern."""


@lru_cache(maxsize=256)
def compile_pattern(source: str) -> Any:
    """A case-insensitive RE2 pattern that searches UTF-8 bytes."""
    import re2

    translated = "".join(_translate(source))
    try:
        with warnings.catch_warnings(action="ignore"):
            re.compile(source)
    except (re.error, OverflowError, ValueError) as error:
        raise PatternError(f"is not a regular expression: {error}") from None
    options = re2.Options()
    options.case_sensitive = options.log_errors = False
    # Without groups to fill in, RE2 keeps to its fast engine.
    options.never_capture = True
    try:
        return re2.compile(translated.encode(), options)
    except re2.error as error:
        reason = error.args[0].decode(errors="replace")
        raise PatternError(f"is outside the syntax that Python and RE2 share: {reason}") from None


def _translate(source: str) -> Iterator[str]:
    for token in re.findall(_TOKEN, source):
        for form, what in _REFUSED:
            if re.fullmatch(form, token):
                raise PatternError(f"uses {what.format(token)}")
        if token in _CLASSES:
            yield f"[{_CLASSES[token]}]"
        elif token.startswith("["):
            yield re.sub(r"\\.", lambda escape: _CLASSES.get(escape[0], escape[0]), token)
        else:
            yield _END if token == "$" else token
