"""A program under test: in a process group of its own, and never able to block the runner."""

import contextlib
import errno
import os
import selectors
import shlex
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from typing import IO

from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import quote

KEPT_STDERR = 4096
# How soon an exit or Ctrl-C is noticed while the pipes are silent.
_TICK = 0.05
_CHUNK = 1 << 16


def split_command(text: str, flag: str) -> list[str]:
    """Words, quoted as in a POSIX shell. Nothing is expanded and no shell runs."""
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise ToolError(f"{flag} {quote(text)}: {str(error).lower()}") from None
    if not words:
        raise ToolError(f"{flag} needs a command to run")
    return words


def require_program(program: str) -> None:
    if shutil.which(program) is None:
        code = errno.EACCES if "/" in program and os.path.exists(program) else errno.ENOENT
        raise _cannot_start(program, OSError(code, os.strerror(code)))


class Child:
    """With `source`, that file is its input, and all that it prints counts as standard error."""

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
            raise _cannot_start(words[0], error) from None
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
        """End the whole group, whether or not its leader has exited."""
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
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


def describe_exit(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was ended by signal {-status} ({signal.strsignal(-status)})"


def _cannot_start(program: str, error: OSError) -> ToolError:
    exists = os.path.isfile(program)
    cause = error.strerror or "unknown cause"
    if error.errno == errno.EACCES:
        cause = "it is not executable; use chmod +x, or put its interpreter first"
    elif error.errno == errno.ENOEXEC:
        cause = "it has no #! line; add one, or put its interpreter first"
    elif error.errno == errno.ENOENT and "=" in program:
        cause = "no such command; no shell is used, so set a variable with `env NAME=VALUE ...`"
    elif error.errno == errno.ENOENT and "/" in program:
        cause = "the interpreter on its #! line was not found" if exists else "no such file"
    elif error.errno == errno.ENOENT:
        hint = f"write ./{program}" if exists else "check its spelling and that it is installed"
        cause = f"no such command on PATH; {hint}"
    return ToolError(f"cannot start {program}: {cause}")
