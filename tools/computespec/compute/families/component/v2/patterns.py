"""The patterns that a value schema may hold: ECMA-262, less all that can backtrack for long."""

import re
from collections.abc import Callable

_MOST_REPEATS = 1024
_HEX = "[0-9a-fA-F]"
_SURROGATE_PAIR = rf"\\u[dD][89abAB]{_HEX}{{2}}\\u[dD][c-fC-F]{_HEX}{{2}}"
_ESCAPE = rf"{_SURROGATE_PAIR}|\\u{_HEX}{{4}}|\\u\{{{_HEX}+\}}|\\."
_ESCAPE_OR_CLASS = rf"{_ESCAPE}|\[(?:\\.|[^\]\\])*\]"
# A malformed `\u`, which regress would accept, or half of a surrogate pair.
_NO_CHARACTER = rf"\\u((\{{0*)?[dD][89a-fA-F]{_HEX}{{2}}\}}?)?"
_QUANTIFIER = r"[*+?]|\{[0-9]+(?:,[0-9]*)?\}"


def pattern_fault(pattern: str) -> str | None:
    """Why a pattern lies outside the profile."""
    # Slow to import, and most components have no pattern.
    import regress

    if not re.fullmatch("[ -~]*", pattern):
        return r"holds a character that is not printable ASCII; write it as an escape like \u00e9"
    for escape in re.findall(_ESCAPE, pattern):
        if escape[1] in "123456789kpPbB":
            return f"holds {escape}, and backreferences, properties and boundaries are not allowed"
        if re.fullmatch(_NO_CHARACTER, escape):
            return f"holds {escape}, which names no character"
    syntax = re.sub(_ESCAPE_OR_CLASS, ".", pattern)
    if re.search("[(|]", syntax):
        return 'holds a group or a "|"; list alternatives in "enum" instead'
    quantifiers = re.findall(_QUANTIFIER, syntax)
    if len(quantifiers) > 1:
        return f"has {len(quantifiers)} quantifiers, and may have one"
    for quantifier in quantifiers:
        if not pattern.startswith("^"):
            return 'has a quantifier, so it must start with "^"'
        if any(int(bound) > _MOST_REPEATS for bound in re.findall("[0-9]+", quantifier)):
            return f"has a bound over {_MOST_REPEATS}"
    try:
        regress.Regex(pattern, "u")
    except regress.RegressError as error:
        return f"is no ECMA-262 regular expression ({error})"
    return None


def matcher(pattern: str) -> Callable[[str], object]:
    """A function that searches a string for the pattern, and gives None if it is not there."""
    import regress

    find: Callable[[str], object] = regress.Regex(pattern, "u").find
    return find
