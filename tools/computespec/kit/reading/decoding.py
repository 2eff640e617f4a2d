"""Bytes to text, and an offset in that text to a line and column."""

import codecs
import re
from bisect import bisect_right
from functools import cached_property

UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_OTHER_ENCODINGS = {
    "UTF-32": rb"\xff\xfe\0\0|\0\0\xfe\xff|(?:\0\0\0[\t-~]){2}|(?:[\t-~]\0\0\0){2}",
    "UTF-16": rb"\xff\xfe|\xfe\xff|(?:\0[\t-~]){2}|(?:[\t-~]\0){2}",
}


def decode(data: bytes) -> str:
    """The text with no byte order mark and LF for every line break. Raises `UnicodeDecodeError`."""
    text = data.removeprefix(codecs.BOM_UTF8).decode()
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def terminated(text: str) -> str:
    return text if text.endswith("\n") else text + "\n"


def encoding_fault(data: bytes) -> tuple[str, int, int] | None:
    """Why the bytes are not UTF-8 text, with the line and column."""
    for name, pattern in _OTHER_ENCODINGS.items():
        if re.match(pattern, data):
            return f"the file is {name} and must be saved as UTF-8", 1, 1
    try:
        data.decode()
    except UnicodeDecodeError as error:
        if b"\0" in data:
            return "the file is binary data, not UTF-8 text", 1, 1
        before = decode(data[: error.start])
        message = "the bytes here are not UTF-8; the file must be saved as UTF-8"
        return message, *Lines(before).place(len(before))
    return None


class Lines:
    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self._text))]

    def place(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1

    def offset(self, line: int, column: int) -> int:
        return self._starts[line - 1] + column - 1
