"""One MCP session with the server under test, behind calls that block and always come back."""

import contextlib
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import anyio
from anyio.from_thread import start_blocking_portal
from mcp import ClientSession, types
from mcp.shared.exceptions import ConnectionClosedError, MCPError
from pydantic import ValidationError

from computespec.compute.slurm.probe.transport import Transport
from computespec.kit.base.version import VERSION

T = TypeVar("T")


class Broken(Exception):
    """The session cannot go on. The message is a predicate of "the server"."""


class Silent(Broken):
    """The time-out passed."""


class Reply(NamedTuple):
    refused: bool
    # The structured content, or for want of any what the text holds.
    content: Any
    structured: bool


class Client:
    """Nothing runs until `start`. `close` leaves no process, and `start` may follow it."""

    def __init__(self, words: Sequence[str], timeout: float) -> None:
        self._words, self._timeout = words, timeout
        self._stack = contextlib.ExitStack()
        self._transport = Transport(words)
        self.running = False
        self.name, self.version = words[0], ""
        self.tools: set[str] = set()

    def start(self) -> None:
        self._transport = Transport(self._words)
        self._portal = self._stack.enter_context(start_blocking_portal())
        try:
            opening = self._portal.wrap_async_context_manager(self._open())
            self._session: ClientSession = self._stack.enter_context(opening)
        except OSError as error:
            raise Broken(f"cannot be started: {error.strerror}") from None
        self._run("the handshake", self._greet)
        self.running = True

    def call(self, tool: str, arguments: dict[str, Any]) -> Reply:
        return self._run("the call", lambda: self._call(tool, arguments))

    def take_stderr(self) -> str:
        said, self._transport.stderr = self._transport.stderr, b""
        return said.decode("utf-8", "backslashreplace")

    def close(self) -> None:
        self.running = False
        self._stack.close()

    @contextlib.asynccontextmanager
    async def _open(self) -> AsyncIterator[ClientSession]:
        info = types.Implementation(name="computespec-probe", version=VERSION)
        async with (
            self._transport.streams() as streams,
            # The family judges an answer, not the output schema that the server gives for it.
            ClientSession(*streams, client_info=info, validate_tool_results=False) as session,
        ):
            yield session

    def _run(self, what: str, step: Callable[[], Awaitable[T]]) -> T:
        async def in_time() -> T:
            with anyio.fail_after(self._timeout):
                return await step()

        future = self._portal.start_task_soon(in_time)
        try:
            return future.result()
        except TimeoutError:
            raise Silent(f"did not answer {what} within {self._timeout:g} s") from None
        except ConnectionClosedError:
            raise Broken(f"{self._transport.ending} during {what}") from None
        except ValidationError as error:
            flaw = error.errors()[0]
            place = ".".join(map(str, flaw["loc"]))
            raise Broken(f"broke MCP in its reply to {what}: {place}: {flaw['msg']}") from None
        except (MCPError, RuntimeError) as error:
            raise Broken(f"failed {what}: {error}") from None
        finally:
            # After Ctrl-C the step is still waiting, and would hold up `close`.
            future.cancel()

    async def _greet(self) -> None:
        try:
            await self._session.initialize()
        except MCPError as error:
            if error.code not in (types.UNSUPPORTED_PROTOCOL_VERSION, types.METHOD_NOT_FOUND):
                raise
            # The newest revision of MCP has no `initialize`.
            await self._session.discover()
        if info := self._session.server_info:
            self.name, self.version = info.name, info.version
        page = None
        while True:
            listing = await self._session.list_tools(params=page)
            self.tools |= {tool.name for tool in listing.tools}
            if not listing.next_cursor:
                return
            page = types.PaginatedRequestParams(cursor=listing.next_cursor)

    async def _call(self, tool: str, arguments: dict[str, Any]) -> Reply:
        try:
            result = await self._session.call_tool(tool, arguments)
        except ConnectionClosedError:
            raise
        except MCPError as error:
            return Reply(refused=True, content=error.message, structured=False)
        if result.structured_content is not None:
            return Reply(result.is_error, result.structured_content, structured=True)
        content = "".join(part.text for part in result.content if part.type == "text")
        if not result.is_error:
            with contextlib.suppress(ValueError, RecursionError):
                content = json.loads(content)
        return Reply(result.is_error, content, structured=False)
