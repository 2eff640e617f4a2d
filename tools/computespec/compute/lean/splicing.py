"""Changes one member of a JSON object and no other byte, so that a diff shows only that."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

_GAP = re.compile(r"[ \t\r\n,:]*")
# Numbers stay text: Python refuses to convert a very long one.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str)


class _Member(NamedTuple):
    key: str
    start: int
    end: int


def with_member(data: bytes, key: str, value: Any) -> bytes:
    """`data` with `key` set, or removed if `value` is None. It holds an object with other keys."""
    text = data.decode()
    members = list(_members(text))
    opening = text[text.index("{") + 1 : members[0].start]
    place = next((index for index, each in enumerate(members) if each.key == key), None)
    if place is not None:
        # The comma before it goes too, or for the first member the one after.
        start = members[place - 1].end if place else members[0].start
        end = members[place].end if place else members[1].start
        text = text[:start] + text[end:]
        members = list(_members(text))
    if value is None:
        return text.encode()
    indent = opening.rpartition("\n")[2] if "\n" in opening else None
    newline = "\r\n" if "\r\n" in opening else "\n"
    written = json.dumps(value, indent=indent).replace("\n", f"{newline}{indent}")
    end = members[-1].end
    return f"{text[:end]},{opening}{json.dumps(key)}: {written}{text[end:]}".encode()


def _members(text: str) -> Iterator[_Member]:
    def skip(position: int) -> int:
        gap = _GAP.match(text, position)
        return gap.end() if gap else position

    start = skip(text.index("{") + 1)
    while text[start] != "}":
        key, after_key = _DECODER.raw_decode(text, start)
        end = _DECODER.raw_decode(text, skip(after_key))[1]
        yield _Member(key, start, end)
        start = skip(end)
