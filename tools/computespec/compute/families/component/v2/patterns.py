"""The patterns that a value schema may hold: ECMA-262, less all that can backtrack for long."""

import re
from collections.abc import Callable

from computespec.rules import pattern_tokens

_MOST_REPEATS = 1024
_SURROGATES = range(0xD800, 0xE000)


def pattern_fault(pattern: str) -> str | None:
    """Why a pattern lies outside the profile."""
    # Slow to import, and most components have no pattern.
    import regress

    if not re.fullmatch("[ -~]*", pattern):
        return r"holds a character that is not printable ASCII; write it as an escape like \u00e9"
    tokens = pattern_tokens(pattern)
    for kind, text, _, point in tokens:
        if re.match(r"\\[1-9kpPbB]", text):
            return f"holds {text}, and backreferences, properties and boundaries are not allowed"
        # regress would accept a malformed `\u`.
        if text == r"\u" or point in _SURROGATES:
            return f"holds {text}, which names no character"
        if kind == "bar" or (kind != "character" and text.startswith("(")):
            return 'holds a group or a "|"; list alternatives in "enum" instead'
    quantifiers = [token.text for token in tokens if token.kind == "quantifier"]
    if len(quantifiers) > 1:
        return f"has {len(quantifiers)} quantifiers, and may have one"
    for quantifier in quantifiers:
        if quantifier[1:].endswith("?"):
            return f'has the lazy quantifier {quantifier}; leave out its "?"'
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
