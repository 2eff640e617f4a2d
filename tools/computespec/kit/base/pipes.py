"""Standard input and pipes, which can be read only once."""

import errno
import io
import os
import stat
import sys
from typing import Any

STANDARD_INPUT = "-"
# A FIFO on disk may never get a writer, and must not hang the run.
_SECONDS_FOR_A_WRITER = 0.5


def is_pipe(name: str) -> bool:
    """Whether a name is `-`, a FIFO, or what a shell puts in place of `<(…)`."""
    try:
        return name == STANDARD_INPUT or stat.S_ISFIFO(os.stat(name).st_mode)
    except (OSError, ValueError):
        return False


def open_pipe(name: str) -> io.BufferedReader:
    """A stream of a pipe's bytes. Raises `OSError`."""
    if name == STANDARD_INPUT:
        if sys.stdin is None:
            raise OSError(errno.EBADF, "standard input is closed")
        return io.BufferedReader(_Borrowed(sys.stdin.buffer))
    import select

    stream = open(os.open(name, os.O_RDONLY | os.O_NONBLOCK), "rb")  # noqa: SIM115
    ready, _, _ = select.select([stream], [], [], _SECONDS_FOR_A_WRITER)
    # From here a read waits as long as a writer takes, and ends at once if there is none.
    os.set_blocking(stream.fileno(), True)
    if not (ready or stream.peek(1)):
        stream.close()
        raise OSError(errno.ENXIO, "it is not a regular file, but a pipe that nothing writes to")
    return stream


class _Borrowed(io.RawIOBase):
    """Reads a stream of the host program's, and leaves it open."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count: int = self._stream.readinto(buffer)
        return count
