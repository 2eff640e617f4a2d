"""A program under test: in a process group of its own, and never able to block the runner."""

import contextlib
import os
import selectors
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from typing import IO

from computespec.kit.base.processes import KEPT_STDERR, cannot_start, kill_group

# How soon an exit or Ctrl-C is noticed while the pipes are silent.
_TICK = 0.05
_CHUNK = 1 << 16


class Child:
    """A running program. With `source` as its input, all its output counts as standard error."""

    def __init__(
        self, words: Sequence[str], called_off: threading.Event, source: IO[bytes] | None = None
    ) -> None:
        try:
            self._process = subprocess.Popen(
                words,
                bufsize=0,
                stdin=source or subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT if source else subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise cannot_start(words[0], error) from None
        self.output = bytearray()
        self.has_line = False
        self._stderr = bytearray()
        self._unsent = b""
        self._called_off = called_off
        self._selector = selectors.DefaultSelector()
        stdin, stdout, stderr = self._process.stdin, self._process.stdout, self._process.stderr
        for stream, sink in (
            (stdout, self.output if stderr else self._stderr),
            (stderr, self._stderr),
        ):
            if stream is not None:
                self._selector.register(stream, selectors.EVENT_READ, sink)
        if stdin is not None:
            os.set_blocking(stdin.fileno(), False)

    @property
    def status(self) -> int | None:
        return self._process.poll()

    def send(self, data: bytes) -> None:
        self._unsent += data
        self._write()

    def end_input(self) -> None:
        self._unsent = b""
        if self._process.stdin is not None:
            self._process.stdin.close()

    def wait(self, seconds: float, until: Callable[[], bool] = lambda: False) -> bool:
        """Serve the pipes until `until` holds or the program exits. False if time ran out first."""
        deadline = time.monotonic() + seconds
        while not until():
            left = deadline - time.monotonic()
            if left <= 0 or self._called_off.is_set():
                return False
            exited = self.status is not None
            self._write()
            if not self._selector.get_map():
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self._process.wait(min(left, _TICK))
            elif self._read(0 if exited else min(left, _TICK)):
                continue
            # A descendant may hold the pipes open, so an exit is told by the status, not by them.
            if exited:
                break
        return True

    def take_output(self) -> bytes:
        output = bytes(self.output)
        self.output.clear()
        self.has_line = False
        return output

    def take_stderr(self) -> str:
        text = self._stderr.decode("utf-8", "backslashreplace")
        self._stderr.clear()
        return text

    def kill(self) -> None:
        kill_group(self._process.pid)
        self._process.wait()
        self._read(0)
        self._selector.close()
        for stream in (self._process.stdin, self._process.stdout, self._process.stderr):
            if stream is not None:
                stream.close()

    def _write(self) -> None:
        if self._unsent and self._process.stdin is not None:
            try:
                sent = os.write(self._process.stdin.fileno(), self._unsent)
            except BlockingIOError:
                sent = 0
            except BrokenPipeError:
                sent = len(self._unsent)
            self._unsent = self._unsent[sent:]

    def _read(self, seconds: float) -> bool:
        ready = self._selector.select(seconds)
        for key, _ in ready:
            data = os.read(key.fd, _CHUNK)
            if not data:
                self._selector.unregister(key.fileobj)
            key.data.extend(data)
            self.has_line |= key.data is self.output and b"\n" in data
        if len(self._stderr) > KEPT_STDERR:
            self._stderr[:-KEPT_STDERR] = b"[cut]\n"
        return bool(ready)
