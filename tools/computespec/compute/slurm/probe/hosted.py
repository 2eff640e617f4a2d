"""Carries the SDK's messages to and from a hosted server, over Streamable HTTP.

The SDK follows a redirect only within the address's own scheme, host and port, so the token goes
nowhere else.
"""

import contextlib
import ipaddress
import logging
import re
from collections.abc import AsyncIterator
from typing import Any

import anyio
import httpx2
from mcp.client.streamable_http import streamable_http_client

from computespec.compute.slurm.probe.stdio import LONGEST_LINE
from computespec.kit.base.errors import ToolError

_CONCEALED = "***"
# How long the server has to acknowledge the end of a session.
_GRACE = 2.0


class Hosted:
    stderr = b""

    def __init__(self, url: str, token: str | None = None) -> None:
        self._token = token.strip() if token else None
        self._url = _checked(url, self._token)
        # A query may hold a key.
        self.name = self.description = self.conceal(str(self._url.copy_with(query=None)))
        self.ending = "closed the connection"
        # What HTTP said of the last request, where that was a failure of its own.
        self.failure: str | None = None

    def conceal(self, value: Any) -> Any:
        """Without the token, which a server may repeat in anything that it says."""
        if self._token is None:
            return value
        if isinstance(value, str):
            return value.replace(self._token, _CONCEALED)
        if isinstance(value, dict):
            return {self.conceal(key): self.conceal(each) for key, each in value.items()}
        return [self.conceal(each) for each in value] if isinstance(value, list) else value

    @contextlib.asynccontextmanager
    async def streams(self) -> AsyncIterator[tuple[Any, Any]]:
        # With no handler the SDK's log goes to standard error, and it quotes the server.
        logging.basicConfig(handlers=[logging.NullHandler()])
        # Uncompressed, so that the limit on a reply is one on memory.
        headers = {"Accept-Encoding": "identity"}
        if self._token:
            headers["Authorization"] = f"Bearer {self._token}"
        http = httpx2.AsyncClient(
            headers=headers,
            timeout=None,
            event_hooks={"response": [self._inspect]},
            # A proxy could read a token that is not under TLS.
            trust_env=self._url.scheme == "https",
        )
        connection = streamable_http_client(
            str(self._url),
            http_client=http,
            max_sse_event_size=LONGEST_LINE,
            keep_open_on_network_error=True,
        )
        with anyio.CancelScope() as closing:
            async with http, connection as (incoming, outgoing):
                yield incoming, outgoing
                closing.deadline = anyio.current_time() + _GRACE

    async def _inspect(self, response: httpx2.Response) -> None:
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _Limited(response.stream)
        if response.request.method != "POST":
            return
        status = response.status_code
        # MCP sends its own errors with 400, and a redirect is explained by the SDK.
        self.failure = None if status <= 400 else f"HTTP {status}"
        if status in (401, 403):
            sent = "it did not accept the token" if self._token else "it needs a token"
            self.failure = f"HTTP {status}; {sent} (see --token-env)"


class _Limited(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            size += len(chunk)
            if size > LONGEST_LINE:
                raise httpx2.ReadError(f"its reply is over the limit of {LONGEST_LINE:,} bytes")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


def _checked(text: str, token: str | None) -> httpx2.URL:
    """No message repeats the address or the token, since either may be the secret."""
    try:
        url = httpx2.URL(text)
    except (httpx2.InvalidURL, UnicodeError):
        url = httpx2.URL()
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
        raise ToolError("--url must be an address such as https://hpc.example.org/mcp")
    if url.userinfo:
        raise ToolError("--url must hold no user or password; put a token in the environment")
    if token and not re.fullmatch("[!-~]+", token):
        raise ToolError("the token must be printable ASCII with no space, and without `Bearer`")
    if token and url.scheme == "http" and not _is_loopback(url.host):
        raise ToolError("--url must be https, or on this machine: http would expose the token")
    return url


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
