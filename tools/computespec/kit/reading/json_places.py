"""From a pointer to its place in sound JSON, passing over all else at native speed."""

import json
import re
from typing import NamedTuple

from computespec.kit.base import pointers
from computespec.kit.reading.decoding import Lines
from computespec.kit.reading.model import Span

_BETWEEN_VALUES = re.compile(r"[ \t\n,:]*+")
_decode = json.JSONDecoder().raw_decode


class _Member(NamedTuple):
    # A list's item is its own key.
    key: int
    start: int
    end: int


class JsonPlaces:
    """Locates values as `Places` does, without building a node for each."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._lines = Lines(text)
        self._root = _Member(self._skip(0), self._skip(0), len(text.rstrip()))
        self._members: dict[int, dict[str, _Member]] = {}

    def locate(self, pointer: str, key: str | None) -> Span:
        member, by_key = self._root, key is not None
        for segment in pointers.split(pointer if key is None else pointers.join(pointer, key)):
            found = self._members_at(member.start).get(segment)
            if found is None:
                by_key = False
                break
            member = found
        by_key = by_key or self._text[member.start] in "[{"
        line, column = self._lines.place(member.key if by_key else member.start)
        return Span(line, column, self._lines.place(member.end - 1)[0])

    def _members_at(self, opener: int) -> dict[str, _Member]:
        if opener not in self._members:
            members = self._members[opener] = {}
            at = self._skip(opener + 1)
            while self._text[opener] in "[{" and self._text[at] not in "]}":
                name, start = str(len(members)), at
                if self._text[opener] == "{":
                    name, after = _decode(self._text, at)
                    start = self._skip(after)
                members[name] = _Member(at, start, _decode(self._text, start)[1])
                at = self._skip(members[name].end)
        return self._members[opener]

    def _skip(self, at: int) -> int:
        between = _BETWEEN_VALUES.match(self._text, at)
        return between.end() if between else at
