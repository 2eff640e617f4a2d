"""Standard streams that give a CI runner no command, and that fail once and say why."""

import io
import os
import sys
from typing import Any, TextIO

from computespec.kit.base.errors import ToolError
from computespec.kit.base.output.workflow import WorkflowCommand, inert_line


class _Sink(io.FileIO):
    """After a failure it drops what it is given, so that Python has nothing to add as it exits."""

    _has_failed = False

    def write(self, data: Any) -> int:
        if not self._has_failed:
            try:
                # None means that a pipe which was left non-blocking is full for now.
                while (written := super().write(data)) is None:
                    import select

                    select.select([], [self], [])
                return written
            except OSError as error:
                self._has_failed = True
                self._report(error)
        return len(data)

    def _report(self, error: OSError) -> None:
        """Do nothing: a failure of standard error cannot be reported anywhere."""


class _Output(_Sink):
    def _report(self, error: OSError) -> None:
        if isinstance(error, BrokenPipeError):
            raise error
        raise ToolError(f"standard output: cannot write: {error.strerror}") from None


class _InertText(io.TextIOWrapper):
    """Whatever a command prints may quote a stranger's file, and may end in a CI job's log."""

    def write(self, text: str) -> int:
        super().write(text if isinstance(text, WorkflowCommand) else inert_line(text))
        return len(text)


def guard_standard_streams() -> None:
    """Replace this process's streams. Raises `ToolError` if there is no standard output."""
    sys.stderr = _buffered(sys.stderr, _Sink) if sys.stderr else open(os.devnull, "w")  # noqa: SIM115
    if sys.stdout is None:
        raise ToolError("standard output: cannot write: it is closed")
    sys.stdout = _buffered(sys.stdout, _Output)


def _buffered(stream: TextIO, sink: type[_Sink]) -> TextIO:
    # Under PYTHONUNBUFFERED there is no buffer, and only a buffer finishes a short write.
    is_prompt = stream.line_buffering or getattr(stream, "write_through", False)
    buffer = io.BufferedWriter(sink(stream.fileno(), "w", closefd=False))
    return _InertText(buffer, stream.encoding, line_buffering=bool(is_prompt))
