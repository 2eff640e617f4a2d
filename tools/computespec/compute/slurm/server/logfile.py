"""The tail of a file and the search of a whole one, in memory that does not grow with the file."""

import os
import re
from collections import deque
from threading import Event
from typing import NamedTuple

from computespec.compute.families.case_folding import other_cases
from computespec.compute.families.slurm_read.logs import CUT_MARK, MOST_MATCHES
from computespec.compute.slurm.server.size import json_size
from computespec.kit.reading import OPEN

WINDOW_LINES = 1000
WINDOW_BYTES = 512 * 1024
# Bytes kept on each side of the match in a line that is too long to return whole.
CONTEXT = 2048
# JSON spells a byte of binary output in six. So many such lines must still fit in one record.
_LARGEST_LINE = OPEN.largest * 3 // 4 // MOST_MATCHES
BLOCK = 1024 * 1024


class Window(NamedTuple):
    lines: list[str]
    truncated: bool


class Matches(NamedTuple):
    # The number and text of the last matching lines.
    last: list[tuple[int, str]]
    total: int


def tail(descriptor: int) -> Window:
    size = os.fstat(descriptor).st_size
    start = max(0, size - WINDOW_BYTES)
    # The byte before the window tells whether the window opens on a whole line.
    before = os.pread(descriptor, 1, start - 1) if start else b"\n"
    lines = os.pread(descriptor, size - start, start).split(b"\n")
    if not lines[-1]:
        lines.pop()
    if before != b"\n" and len(lines) == 1:
        return Window([_text(lines[0], cut_before=True)], True)
    whole = lines if before == b"\n" else lines[1:]
    kept = [_text(line) for line in whole[-WINDOW_LINES:]]
    return Window(kept, start > 0 or len(whole) > WINDOW_LINES)


def search(descriptor: int, query: str, abandoned: Event) -> Matches:
    """Search the file as far as it reached when the search began, or until `abandoned`."""
    if "\n" in query:
        return Matches([], 0)
    pattern = _rest_of_line_from(query)
    overlap = 4 * len(query)
    size = os.fstat(descriptor).st_size
    places: deque[tuple[int, int, int]] = deque(maxlen=MOST_MATCHES)
    total, line, offset = 0, 1, 0
    # The end of the unfinished line, and whether that line has matched already.
    carried, matched = b"", False
    while offset < size and not abandoned.is_set():
        if not (block := os.pread(descriptor, min(BLOCK, size - offset), offset)):
            break
        data, base = carried + block.lower(), offset - len(carried)
        offset += len(block)
        start = data.find(b"\n") if matched else 0
        if start < 0:
            continue
        found = deque(enumerate(pattern.finditer(data, start), 1), maxlen=MOST_MATCHES)
        counted = 0
        for _, match in found:
            line += data.count(b"\n", counted, match.start())
            counted = match.start()
            places.append((line, base + match.start(), base + match.end(1)))
        line += data.count(b"\n", counted)
        total += found[-1][0] if found else 0
        matched = bool(found) and found[-1][1].end() == len(data)
        carried = b"" if matched else data[-overlap:].rpartition(b"\n")[2]
    last = [(line, _excerpt(descriptor, start, end, size)) for line, start, end in places]
    return Matches(last, total)


def _rest_of_line_from(query: str) -> re.Pattern[bytes]:
    """A pattern for the query in any case and the rest of its line, in bytes with lower ASCII."""
    parts = []
    for char in query:
        others = char if char.isascii() else other_cases().get(char, char)
        cases = {each.lower() if each.isascii() else each for each in others}
        spellings = [re.escape(each.encode(errors="surrogatepass")) for each in sorted(cases)]
        parts.append(spellings[0] if len(cases) == 1 else b"(?:%b)" % b"|".join(spellings))
    return re.compile(b"(%b)[^\n]*" % b"".join(parts))


def _excerpt(descriptor: int, start: int, end: int, size: int) -> str:
    """The line around a match, so that even a cut one shows the query."""
    first, last = max(0, start - CONTEXT - 1), min(size, end + CONTEXT + 1)
    data = os.pread(descriptor, last - first, first)
    before = data[: start - first].rpartition(b"\n")[2]
    after = data[end - first :].partition(b"\n")[0]
    context = CONTEXT
    while True:
        kept = before[-context:] + data[start - first : end - first] + after[:context]
        text = _text(kept, cut_before=len(before) > context, cut_after=len(after) > context)
        if json_size(text) <= _LARGEST_LINE:
            return text
        context //= 2


def _text(line: bytes, cut_before: bool = False, cut_after: bool = False) -> str:
    text = line.decode(errors="replace")
    # A cut may fall inside a character.
    if cut_before:
        text = CUT_MARK + text[:3].lstrip("\ufffd") + text[3:]
    return text.removesuffix("\ufffd") + CUT_MARK if cut_after else text
