"""Reads a file of no specification as its own tools do: as JSON, YAML or TOML, by its suffix."""

import codecs
import os
import re
from collections.abc import Iterator

from computespec.kit.reading.model import ANY, JSON, OPEN, Reading, Span
from computespec.kit.reading.reader import read

SUFFIXES = (".json", ".yaml", ".yml", ".toml")
_LARGE_JSON = JSON._replace(largest=ANY.largest)
# YAML forbids these at the start of a line within any scalar, so no parse is needed to find them.
_MARKER = re.compile(rb"(?:---|\.\.\.)(?![^ \t\r\n])")
_NO_CONTENT = re.compile(rb"(?:%s)?[ \t]*+(?:#.*+)?\s*+|%%.*+\s*+" % _MARKER.pattern)


def read_by_suffix(data: bytes, name: str) -> Reading:
    """Never raises. A caller may cut `data` to one byte more than `ANY.largest`."""
    suffix = os.path.splitext(name)[1].lower()
    if suffix.startswith(".json"):
        reading = read(data, _LARGE_JSON, exact_numbers=True)
    elif suffix == ".toml":
        reading = _toml(data)
    elif suffix in SUFFIXES and len(data) <= OPEN.largest and _is_empty(data):
        # Most tools read a YAML file with nothing in it as null, and some schemas admit that.
        reading = read(b"null", OPEN)
    else:
        reading = _yaml(data)
        # With no suffix to go by: YAML takes TOML for one long string, or for no YAML at all.
        if suffix not in SUFFIXES and (reading.faults or isinstance(reading.value, str)):
            toml = _toml(data)
            reading = toml if toml.value else reading
    return reading._replace(data=data, profile=ANY)


def suffix_of(data: bytes) -> str:
    """The suffix under which to save a document that came with no name."""
    return ".yaml" if read(data, _LARGE_JSON).faults else ".json"


def _toml(data: bytes) -> Reading:
    from computespec.kit.reading.toml import read_toml

    return read_toml(data)


def _yaml(data: bytes) -> Reading:
    may_hold_several = len(data) <= OPEN.largest and re.search(rb"[\r\n](?:---|\.\.\.)", data)
    readings = []
    for lines_before, text in _documents(data) if may_hold_several else ():
        reading = read(text, OPEN, exact_numbers=True)
        if reading.faults:
            # A message may name lines, so they have to be those of the file.
            return read(b"\n" * lines_before + text, OPEN, exact_numbers=True)
        readings.append(_moved_down(reading, lines_before))
    if not readings:
        return read(data, OPEN, exact_numbers=True)
    return readings[0]._replace(following=tuple(readings[1:]))


def _is_empty(data: bytes) -> bool:
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines()
    return all(map(_NO_CONTENT.fullmatch, lines))


def _documents(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each document that is not empty, with the number of lines before it."""
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
    start, is_open, has_content = 0, False, False
    for number, line in enumerate(lines):
        if is_open and _MARKER.match(line):
            if has_content:
                yield start, b"".join(lines[start:number])
            start, is_open, has_content = number, False, False
        has_content = has_content or not _NO_CONTENT.fullmatch(line)
        is_open = is_open or has_content or line.startswith(b"---")
    if has_content:
        yield start, b"".join(lines[start:])


def _moved_down(reading: Reading, lines: int) -> Reading:
    def locate(pointer: str, key: str | None) -> Span:
        span = reading.locate(pointer, key)
        return Span(span.line + lines, span.column, span.last_line + lines)

    return reading._replace(locate=locate)
