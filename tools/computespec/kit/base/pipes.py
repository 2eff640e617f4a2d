"""Standard input and pipes, which can be read only once."""

import errno
import os
import stat
import sys

STANDARD_INPUT = "-"
# A FIFO on disk may never get a writer, and must not hang the run.
_SECONDS_FOR_A_WRITER = 0.5


def is_pipe(name: str) -> bool:
    """Whether a name is `-`, a FIFO, or what a shell puts in place of `<(…)`."""
    try:
        return name == STANDARD_INPUT or stat.S_ISFIFO(os.stat(name).st_mode)
    except (OSError, ValueError):
        return False


def drain(name: str, most: int) -> bytes:
    """Read a pipe to its end, or up to `most` bytes. Raises `OSError`."""
    if name == STANDARD_INPUT:
        if sys.stdin is None:
            raise OSError(errno.EBADF, "standard input is closed")
        return sys.stdin.buffer.read(most)
    import select

    with open(os.open(name, os.O_RDONLY | os.O_NONBLOCK), "rb") as stream:
        ready, _, _ = select.select([stream], [], [], _SECONDS_FOR_A_WRITER)
        # From here a read waits as long as a writer takes, and ends at once if there is none.
        os.set_blocking(stream.fileno(), True)
        data = stream.read(most)
    if not (data or ready):
        raise OSError(errno.ENXIO, "it is not a regular file, but a pipe that nothing writes to")
    return data
