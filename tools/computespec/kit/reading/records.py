"""JSON Lines: one JSON value on each line. Blank lines are passed over."""

import codecs
import io
from collections.abc import Callable, Iterator
from typing import Any

from computespec.kit.base.trees import Unreadable
from computespec.kit.reading.decoding import UTF_16_MARKS
from computespec.kit.reading.model import ANY, LARGE_JSON, Fault, Reading, refusal
from computespec.kit.reading.quick import is_plain_json, plain_json
from computespec.kit.reading.reader import read

NO_RECORD = "the file holds no record"
# In characters. It bounds the memory that a file takes, however long that is.
_BLOCK = 256 * 1024


def read_record(line: bytes, number: int) -> Reading:
    """One record, as a document of one line. Only its messages know its number in the file."""
    reading = read(line, LARGE_JSON, exact_numbers=True)
    faults = (each._replace(message=_reworded(each.message, number)) for each in reading.faults)
    return reading._replace(profile=ANY, faults=tuple(faults))


def read_records(data: bytes) -> Reading:
    """A whole file in memory: its first record, with the others following."""
    readings = []
    for number, line in enumerate(data.splitlines(), 1):
        if _is_record(line):
            readings.append(read_record(line, number).moved_down(number - 1))
            if readings[-1].faults:
                return readings[-1]
    if not readings:
        return refusal(data, ANY, Fault("ill-formed-json", NO_RECORD, 1, 1))
    return readings[0]._replace(following=tuple(readings[1:]))


class RecordStream:
    """Goes through a file of any length, and stops only at the records that need a closer look."""

    def __init__(self, stream: io.BufferedReader, path: str, passes: Callable[[Any], bool]) -> None:
        self._stream = stream
        self._path = path
        # Its user may swap it on the way.
        self.passes = passes
        self.count = 0

    def __iter__(self) -> Iterator[tuple[int, Reading]]:
        """The number and the reading of each record that has a fault or does not pass."""
        number = 0
        for block in self._blocks():
            is_plain = is_plain_json(block)
            if not number and block.partition(b"\n")[0].strip() in (b"[", b"{"):
                raise Unreadable(self._path, "spreads a value over lines, as only .json may")
            for line in block.splitlines():
                number += 1
                try:
                    if is_plain and self.passes(plain_json(line)):
                        self.count += 1
                        continue
                except ValueError:
                    pass
                if _is_record(line):
                    self.count += 1
                    reading = read(line, LARGE_JSON, exact_numbers=True)
                    if reading.faults or not self.passes(reading.value):
                        yield number, read_record(line, number)

    def _blocks(self) -> Iterator[bytes]:
        """Whole lines, in UTF-8. Bytes that are not text are left for the record's reader."""
        try:
            is_utf_16 = self._stream.peek(2)[:2] in UTF_16_MARKS
            encoding = "utf-16" if is_utf_16 else "utf-8-sig"
            text = io.TextIOWrapper(self._stream, encoding, "surrogateescape")
            while block := text.read(_BLOCK):
                rest = text.readline(ANY.largest)
                if len(rest) == ANY.largest:
                    raise Unreadable(self._path, f"has a line longer than {ANY.largest:,} bytes")
                yield (block + rest).encode("utf-8", "surrogateescape")
        except UnicodeError:
            raise Unreadable(self._path, "starts as UTF-16, but is damaged") from None
        except OSError as error:
            raise Unreadable(self._path, f"cannot be read: {error.strerror}") from None


def _is_record(line: bytes) -> bool:
    return bool(line.removeprefix(codecs.BOM_UTF8).strip())


def _reworded(message: str, number: int) -> str:
    message = message.replace("line 1 ", f"line {number} ").replace("of a file", "of a line")
    return message.replace("the file ends", "the line ends")
