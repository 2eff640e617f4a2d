"""Carries the SDK's messages to and from a server that may misbehave in any way.

The SDK's own stdio transport buffers a line of any length, hides the exit status, and leaves a
server's children running when the server itself exits.
"""

import contextlib
import shlex
from collections.abc import AsyncIterator, Sequence
from typing import Any

import anyio
from anyio.abc import Process
from anyio.streams.buffered import BufferedByteReceiveStream
from anyio.streams.memory import MemoryObjectReceiveStream, MemoryObjectSendStream
from mcp import types
from mcp.shared.message import SessionMessage

from computespec.compute.slurm.processes import process_group
from computespec.kit.base.processes import KEPT_STDERR, describe_exit, kill_group, require_program
from computespec.kit.base.text import quote

# Room for the largest record, given both as structured content and as text.
LONGEST_LINE = 32 * 1024 * 1024
# How long a server has to finish once its input has ended.
_GRACE = 1.0
_TICK = 0.02
_CLOSED = "closed its standard output"

Incoming = MemoryObjectReceiveStream[SessionMessage | Exception]
Outgoing = MemoryObjectSendStream[SessionMessage]


class Stdio:
    # Only HTTP has failures, rate limits and proxies.
    failure = throttled = None
    route = ""
    time_out: anyio.CancelScope | None = None

    def __init__(self, words: Sequence[str]) -> None:
        require_program(words[0])
        self._words = words
        self.name, self.description = words[0], shlex.join(words)
        self.stderr = b""
        # Why the connection ended, as a predicate of "the server".
        self.ending = _CLOSED

    def conceal(self, value: Any) -> Any:
        """The probe gives this server no secret."""
        return value

    @contextlib.asynccontextmanager
    async def streams(self) -> AsyncIterator[tuple[Incoming, Outgoing]]:
        """Start the server. When the block ends, so does its whole process group."""
        self.stderr, self.ending = b"", _CLOSED
        deliver, incoming = anyio.create_memory_object_stream[SessionMessage | Exception]()
        outgoing, collect = anyio.create_memory_object_stream[SessionMessage]()
        async with process_group(self._words) as process, anyio.create_task_group() as tasks:
            tasks.start_soon(self._read, process, deliver)
            tasks.start_soon(self._write, process, collect)
            tasks.start_soon(self._keep_stderr, process)
            tasks.start_soon(_end_group_with_leader, process)
            yield incoming, outgoing
            outgoing.close()
            await _exit_of(process, _GRACE)
            tasks.cancel_scope.cancel()

    async def _read(
        self, process: Process, deliver: MemoryObjectSendStream[SessionMessage | Exception]
    ) -> None:
        assert process.stdout is not None
        lines, line = BufferedByteReceiveStream(process.stdout), b""
        with deliver, contextlib.suppress(anyio.BrokenResourceError):
            try:
                while True:
                    if (line := await lines.receive_until(b"\n", LONGEST_LINE)).strip():
                        message = types.jsonrpc_message_adapter.validate_json(line, by_name=False)
                        await deliver.send(SessionMessage(message))
            except anyio.DelimiterNotFound:
                self.ending = f"wrote a line longer than the limit of {LONGEST_LINE:,} bytes"
            except ValueError:
                shown = quote(line[:400].decode(errors="replace"))
                self.ending = f"wrote {shown}, which is no MCP message; logs go to standard error"
            except anyio.IncompleteRead:
                if (status := await _exit_of(process, _GRACE)) is not None:
                    self.ending = describe_exit(status)

    async def _write(
        self, process: Process, collect: MemoryObjectReceiveStream[SessionMessage]
    ) -> None:
        assert process.stdin is not None
        with collect:
            async for each in collect:
                text = each.message.model_dump_json(by_alias=True, exclude_unset=True)
                # The reader finds out why a server has gone.
                with contextlib.suppress(anyio.BrokenResourceError, OSError):
                    await process.stdin.send(text.encode() + b"\n")
        with contextlib.suppress(anyio.BrokenResourceError, OSError):
            await process.stdin.aclose()

    async def _keep_stderr(self, process: Process) -> None:
        assert process.stderr is not None
        async for chunk in process.stderr:
            self.stderr = (self.stderr + chunk)[-KEPT_STDERR:]


async def _exit_of(process: Process, seconds: float | None) -> int | None:
    """Polls, because `wait` also waits for pipes that a descendant may hold open."""
    with anyio.move_on_after(seconds):
        while True:
            await anyio.sleep(_TICK)
            if process.returncode is not None:
                break
    return process.returncode


async def _end_group_with_leader(process: Process) -> None:
    await _exit_of(process, None)
    kill_group(process.pid)
