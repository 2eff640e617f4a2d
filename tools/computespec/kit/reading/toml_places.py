"""From a pointer to its place in sound TOML, since `tomli` keeps no places."""

import re
from functools import cached_property
from typing import NamedTuple

import tomli

from computespec.kit.base import pointers
from computespec.kit.reading.decoding import Lines
from computespec.kit.reading.model import Span

_ONE_LINE = r""""(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+'"""
STRING = rf"""\"{{3}}(?:[^"\\]++|\\.|"(?!""))*+"{{3,5}}|'{{3}}.*?'{{3,5}}|{_ONE_LINE}"""
_KEY = re.compile(rf"[-\w]++|{_ONE_LINE}")
_SCALAR = re.compile(rf"{STRING}|[^\s,\]}}#]++(?: [0-9]{{2}}:[^\s,\]}}#]++)?", re.DOTALL)
# The text is known to be TOML, so its punctuation can be passed over as comments are.
_BLANK = re.compile(r"(?:[\s,=]++|#[^\n]*+)*+")


class _Extent(NamedTuple):
    key: int
    # A table or an array is known by its key, as in YAML.
    start: int
    end: int


class TomlPlaces:
    """For text that `tomli` has accepted."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._lines = Lines(text)
        self._at = 0
        self._found = {"": _Extent(0, 0, 0)}

    def locate(self, pointer: str, key: str | None) -> Span:
        wanted = pointer if key is None else pointers.join(pointer, key)
        place = next(self._all[each] for each in pointers.lineage(wanted) if each in self._all)
        line, column = self._lines.place(place.start if key is None else place.key)
        return Span(line, column, self._lines.place(place.end)[0])

    def written(self, pointer: str) -> str:
        return self._text[self._all[pointer].start : self._all[pointer].end]

    @cached_property
    def _all(self) -> dict[str, _Extent]:
        table = ""
        # The index of the newest table in each array of tables.
        newest: dict[str, int] = {}
        while following := self._next():
            if following != "[":
                self._entry(table)
                continue
            brackets = 2 if self._text.startswith("[[", self._at) else 1
            self._at += brackets
            table, start = self._dotted_key("", newest)
            self._at += brackets
            if brackets == 2:
                newest[table] = newest.get(table, -1) + 1
                table = f"{table}/{newest[table]}"
            self._found[table] = _Extent(start, start, start)
        return self._found

    def _next(self) -> str:
        """The next character that matters, or nothing at the end."""
        self._take(_BLANK)
        return self._text[self._at : self._at + 1]

    def _take(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self._text, self._at)
        assert found, "tomli has accepted the text"
        self._at = found.end()
        return found[0]

    def _dotted_key(self, pointer: str, newest: dict[str, int]) -> tuple[str, int]:
        while True:
            self._next()
            start, key = self._at, self._take(_KEY)
            if key[0] in "\"'":
                key = tomli.loads(f"key = {key}")["key"]
            pointer = pointers.join(pointer, key)
            self._found.setdefault(pointer, _Extent(start, start, start))
            if self._next() != ".":
                return pointer, start
            self._at += 1
            if pointer in newest:
                pointer = f"{pointer}/{newest[pointer]}"

    def _entry(self, table: str) -> None:
        self._value(*self._dotted_key(table, {}))

    def _value(self, pointer: str, key: int) -> None:
        opener, start = self._next(), self._at
        if opener in "[{":
            self._at += 1
            start, index = key, 0
            while self._next() not in "]}":
                if opener == "{":
                    self._entry(pointer)
                else:
                    self._value(f"{pointer}/{index}", self._at)
                index += 1
            self._at += 1
        else:
            self._take(_SCALAR)
        self._found[pointer] = _Extent(key, start, self._at)
