"""One MCP session with the server under test, behind calls that block and always come back."""

import contextlib
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

import anyio
from anyio.from_thread import start_blocking_portal
from mcp import ClientSession, types
from mcp.shared.exceptions import ConnectionClosedError, MCPError, SessionNotFoundError
from pydantic import ValidationError

from computespec.compute.slurm.probe.hosted import Hosted
from computespec.compute.slurm.probe.stdio import Stdio
from computespec.kit.base.version import VERSION

T = TypeVar("T")

# A server of an older revision may never answer a method that it does not know.
DISCOVERY_SECONDS = 10
# For one step, before the server is blamed.
MOST_SESSIONS = 3


class Broken(Exception):
    """The session cannot go on. The message is a predicate of "the server"."""


class Silent(Broken):
    """The time-out passed."""


class Throttled(Broken):
    """The server asks for more waiting than the probe allows."""


class Expired(Broken):
    """The server has ended the session, which it may do at any time."""


class Reply(NamedTuple):
    refused: bool
    # The structured content, or for want of any what the text holds.
    content: Any
    # What went wrong, when the server or its gateway failed rather than refused.
    failure: str | None = None


class Client:
    """A session that runs from `start`. `close` leaves no process, and `start` may follow it."""

    def __init__(self, transport: Stdio | Hosted, timeout: float) -> None:
        self._transport, self._timeout = transport, timeout
        self._stack = contextlib.ExitStack()
        self._discovers = True
        self._running = False
        self.name, self.version = transport.name, ""
        self.tools: set[str] = set()

    def start(self) -> None:
        self._renewing(lambda: None)

    def call(self, tool: str, arguments: dict[str, Any]) -> Reply:
        """Call a tool, in a new session if there is none."""
        reply = self._renewing(
            lambda: self._run("the call", lambda: self._call(tool, arguments), self._timeout)
        )
        try:
            return Reply(*map(self._transport.conceal, reply))
        except RecursionError:
            raise Broken("gave a reply that is nested too deeply") from None

    def take_stderr(self) -> str:
        said, self._transport.stderr = self._transport.stderr, b""
        return said.decode("utf-8", "backslashreplace")

    def close(self) -> None:
        self._running = False
        self._stack.close()

    def _renewing(self, step: Callable[[], T]) -> T:
        """Take a step in a session. MCP has a client start a new one when its own has expired."""
        for _ in range(MOST_SESSIONS):
            try:
                if not self._running:
                    self._open_session()
                return step()
            except Expired:
                self.close()
        raise Broken(f"lost {MOST_SESSIONS} sessions in a row (HTTP 404)")

    def _open_session(self) -> None:
        """MCP opens with `server/discover` since 2026-07-28, and with `initialize` before."""
        self._connect()
        if self._discovers:
            try:
                patience = min(self._timeout, DISCOVERY_SECONDS)
                self._discovers = self._run("the handshake", self._discover, patience)
            except Throttled:
                raise
            except Broken:
                # The question ended or stalled it, so it is started afresh and not asked again.
                self._discovers = False
                self.close()
                self._connect()
        self._run("the handshake", self._greet, self._timeout)
        self._running = True

    def _connect(self) -> None:
        self._portal = self._stack.enter_context(start_blocking_portal())
        try:
            opening = self._portal.wrap_async_context_manager(self._open())
            self._session: ClientSession = self._stack.enter_context(opening)
        except OSError as error:
            raise Broken(f"cannot be started: {error.strerror}") from None

    @contextlib.asynccontextmanager
    async def _open(self) -> AsyncIterator[ClientSession]:
        info = types.Implementation(name="computespec-probe", version=VERSION)
        async with (
            self._transport.streams() as (incoming, outgoing),
            # The family judges an answer, not the output schema that the server gives for it.
            ClientSession(
                incoming, outgoing, client_info=info, validate_tool_results=False
            ) as session,
        ):
            yield session

    def _run(self, what: str, step: Callable[[], Awaitable[T]], seconds: float) -> T:
        async def in_time() -> T:
            with anyio.fail_after(seconds) as self._transport.time_out:
                try:
                    return await step()
                finally:
                    if self._transport.throttled:
                        raise Throttled(self._transport.throttled)

        future = self._portal.start_task_soon(in_time)
        try:
            return future.result()
        except TimeoutError:
            raise Silent(f"did not answer {what} within {seconds:g} s") from None
        except SessionNotFoundError:
            raise Expired from None
        except (MCPError, RuntimeError, ValidationError) as error:
            raise Broken(self._transport.conceal(self._breakdown(what, error))) from None
        finally:
            # After Ctrl-C the step is still waiting, and would hold up `close`.
            future.cancel()

    def _breakdown(self, what: str, error: Exception) -> str:
        if isinstance(error, ConnectionClosedError):
            if cause := error.__cause__:
                said = str(cause) or type(cause).__name__
                return f"was out of reach{self._transport.route} during {what}: {said}"
            return f"{self._transport.ending} during {what}"
        if isinstance(error, ValidationError):
            flaw = error.errors()[0]
            place = ".".join(map(str, flaw["loc"]))
            return f"broke MCP in its reply to {what}: {place}: {flaw['msg']}"
        return f"failed {what}: {self._failure(error)}"

    def _failure(self, error: Exception) -> str:
        if not isinstance(error, MCPError):
            return str(error)
        # The SDK's message for this holds scraps of the reply, which may be scraps of the token.
        said = "a message is no JSON-RPC" if error.code == types.PARSE_ERROR else error.message
        return self._transport.failure or f"{said} (error {error.code})"

    async def _discover(self) -> bool:
        try:
            await self._session.discover()
        except ConnectionClosedError:
            raise
        except (MCPError, RuntimeError, ValidationError):
            return False
        return True

    async def _greet(self) -> None:
        try:
            if not self._discovers:
                await self._session.initialize()
        except MCPError as error:
            if error.code not in (types.UNSUPPORTED_PROTOCOL_VERSION, types.METHOD_NOT_FOUND):
                raise
            # It has only the newer handshake after all, and was slow to start.
            await self._session.discover()
        conceal = self._transport.conceal
        if info := self._session.server_info:
            self.name, self.version = conceal(info.name), conceal(info.version)
        await self._list_tools()

    async def _list_tools(self) -> None:
        """Follow every cursor, even an empty one, until there is none or it comes round again."""
        page = None
        followed: set[str | None] = {None}
        while True:
            try:
                listing = await self._session.list_tools(params=page)
            except MCPError as error:
                # Some servers mean "no more" by an empty cursor, and refuse it.
                if page and page.cursor == "" and error.code == types.INVALID_PARAMS:
                    return
                raise
            self.tools |= {self._transport.conceal(tool.name) for tool in listing.tools}
            if listing.next_cursor in followed:
                return
            followed.add(listing.next_cursor)
            page = types.PaginatedRequestParams(cursor=listing.next_cursor)

    async def _call(self, tool: str, arguments: dict[str, Any]) -> Reply:
        try:
            result = await self._session.call_tool(tool, arguments)
        except (ConnectionClosedError, SessionNotFoundError):
            raise
        except MCPError as error:
            # Of the protocol's errors, only this one says that the request was at fault.
            refused = error.code == types.INVALID_PARAMS and not self._transport.failure
            return Reply(True, error.message, None if refused else self._failure(error))
        if result.structured_content is not None:
            return Reply(result.is_error, result.structured_content)
        content = "".join(part.text for part in result.content if part.type == "text")
        with contextlib.suppress(ValueError, RecursionError):
            content = json.loads(content)
        return Reply(result.is_error, content)
