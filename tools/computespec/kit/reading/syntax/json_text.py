"""Whether text is JSON. What it means, and where its values are, is the YAML parser's to say."""

import json
import re

from computespec.kit.reading.syntax.nodes import IllFormed

# Python's reader takes these words for numbers.
_UP_TO_CONSTANT = re.compile(r'(?>[^-"NI]++|-(?!I)|"(?>[^"\\]++|\\.)*+")*+(?=NaN|-?Infinity)')
_TRAILING_COMMA = "JSON allows no comma after the last entry"
_MESSAGES = {
    "Expecting value": "expected a JSON value here",
    "Expecting property name": "expected a key in double quotes",
    "Expecting ':'": 'expected ":" after the key',
    "Expecting ','": 'expected "," or a closing bracket',
    "Extra data": "nothing may follow the one JSON value of a file",
    "Unterminated string": "this quote is never closed",
    "Invalid control": "a line break, tab or control character in a JSON string must be escaped",
    "Invalid \\": "this backslash starts no JSON escape; double it",
    "Illegal trailing comma": _TRAILING_COMMA,
}
# What other languages allow, by how it starts.
_HABITS = {
    ("/*", "#"): "JSON has no comments",
    ("'",): "JSON has no single quotes",
    ("True", "False", "None"): "JSON writes true, false and null",
}


def require_json(text: str) -> None:
    """Raises `IllFormed`. Text that nests too deeply to judge is left for the parser to refuse."""
    if not text.strip(" \t\n"):
        raise IllFormed("the file is empty", 0)
    try:
        # The numbers are not wanted, and converting a very long one takes quadratic time.
        json.JSONDecoder(parse_int=len).decode(text)
    except json.JSONDecodeError as error:
        if error.pos >= len(text):
            raise IllFormed("the file ends before its JSON does", len(text.rstrip())) from None
        raise _explained(error.msg, text, error.pos) from None
    except RecursionError:
        return
    if constant := _UP_TO_CONSTANT.match(text):
        raise IllFormed("JSON has no NaN or Infinity", constant.end())


def _explained(complaint: str, text: str, at: int) -> IllFormed:
    before = text[:at].rstrip()
    if complaint.startswith("Expecting") and before.endswith(",") and text[at] in "]}":
        # Where Python 3.13 puts it too.
        return IllFormed(_TRAILING_COMMA, len(before) - 1)
    known = (ours for theirs, ours in _MESSAGES.items() if complaint.startswith(theirs))
    habits = [habit for starts, habit in _HABITS.items() if text.startswith(starts, at)]
    return IllFormed("; ".join([next(known, "this is not JSON"), *habits]), at)
