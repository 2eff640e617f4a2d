"""Whether text is JSON. What it means, and where its values are, is the YAML parser's to say."""

import json
import re

from computespec.kit.reading.syntax.nodes import IllFormed

# Python's reader takes these words for numbers.
_UP_TO_CONSTANT = re.compile(r'(?>[^-"NI]++|-(?!I)|"(?>[^"\\]++|\\.)*+")*+(?=NaN|-?Infinity)')
_MESSAGES = {
    "Expecting value": "expected a JSON value here",
    "Expecting property name": "expected a key in double quotes; JSON has no comments, and no "
    "comma after the last entry",
    "Expecting ':'": 'expected ":" after the key',
    "Expecting ','": 'expected "," or a closing bracket',
    "Extra data": "nothing may follow the one JSON value of a file",
    "Unterminated string": "this quote is never closed",
    "Invalid control": "a line break, tab or control character in a JSON string must be escaped",
    "Invalid \\": "this backslash starts no JSON escape; double it",
    "Illegal trailing comma": "JSON allows no comma after the last entry",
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
        known = (ours for theirs, ours in _MESSAGES.items() if error.msg.startswith(theirs))
        raise IllFormed(next(known, "this is not JSON"), error.pos) from None
    except RecursionError:
        return
    if constant := _UP_TO_CONSTANT.match(text):
        raise IllFormed("JSON has no NaN or Infinity", constant.end())
