"""Carries the SDK's messages to and from a hosted server, over Streamable HTTP.

The SDK follows only a 307 or 308 within the address's own scheme, host and port, so the token goes
nowhere else.
"""

import contextlib
import ipaddress
import logging
import os
import re
import time
import urllib.request
from collections.abc import AsyncGenerator, AsyncIterator
from email.utils import mktime_tz, parsedate_tz
from typing import Any

import anyio
import httpx2
from anyio import sleep
from mcp.client.streamable_http import streamable_http_client

from computespec.compute.slurm.probe.stdio import LONGEST_LINE
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import quote

_CONCEALED = "***"
# How long the server has to acknowledge the end of a session.
_GRACE = 2.0
# How far HTTP 429 is obeyed: seconds at a time, times for one request, and seconds in all.
LONGEST_WAIT = 60
MOST_RETRIES = 5
MOST_WAITING = 600


class Hosted(httpx2.Auth):
    """It is the `Auth` of its own client, since that is where httpx lets a request be repeated."""

    stderr = b""

    def __init__(self, url: str, token: str | None = None) -> None:
        self._token = token.strip() if token else None
        self._url = _checked(url, self._token)
        # A query may hold a key.
        self.name = self.description = self.conceal(str(self._url.copy_with(query=None)))
        self.ending = "closed the connection"
        # What HTTP said of the last request, where that was a failure of its own.
        self.failure: str | None = None
        # Why HTTP 429 was not waited out, as a predicate of "the server".
        self.throttled: str | None = None
        # That of the step under way, which a wait that the server asks for does not count against.
        self.time_out: anyio.CancelScope | None = None
        self._waited = 0.0
        # A proxy could read a token that is not under TLS.
        self._obeys_environment = self._url.scheme == "https"
        self.route = _route_to(self._url) if self._obeys_environment else ""

    def conceal(self, value: Any) -> Any:
        """A value without the token, which a server may repeat in anything that it says."""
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
        http = self._client()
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

    async def async_auth_flow(
        self, request: httpx2.Request
    ) -> AsyncGenerator[httpx2.Request, httpx2.Response]:
        """Send a request, and again after each wait that HTTP 429 asks for, within the bounds."""
        retries = 0
        while (response := (yield request)).status_code == 429 and request.method == "POST":
            wait = _seconds_asked(response.headers.get("Retry-After", ""), otherwise=2**retries)
            if wait > LONGEST_WAIT or retries == MOST_RETRIES or self._waited + wait > MOST_WAITING:
                self.throttled = (
                    f"limits its rate (HTTP 429): it asked for a wait of {wait:,.0f} s, "
                    f"and the probe had waited {self._waited:,.0f} s already"
                )
                return
            retries, self._waited = retries + 1, self._waited + wait
            if self.time_out:
                self.time_out.deadline += wait
            await sleep(wait)

    def _client(self) -> httpx2.AsyncClient:
        # Uncompressed, so that the limit on a reply is one on memory.
        headers = {"Accept-Encoding": "identity"}
        if self._token:
            headers["Authorization"] = f"Bearer {self._token}"
        try:
            return httpx2.AsyncClient(
                auth=self,
                headers=headers,
                timeout=None,
                event_hooks={"response": [self._inspect]},
                trust_env=self._obeys_environment,
            )
        except OSError as error:
            file = os.environ.get("SSL_CERT_FILE", "")
            raise ToolError(
                f"SSL_CERT_FILE names {quote(file)}, which is no file of certificates: "
                f"{error.strerror}"
            ) from None
        except (ImportError, ValueError, httpx2.InvalidURL):
            # The address is not shown, since it may hold a password.
            raise ToolError(
                "HTTPS_PROXY, HTTP_PROXY or ALL_PROXY names a proxy that cannot be used; give an "
                "address that starts with http://, https:// or, with socksio installed, socks5://"
            ) from None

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


def _seconds_asked(retry_after: str, *, otherwise: float) -> float:
    """The wait that a `Retry-After` header gives, in seconds or as a date."""
    if re.fullmatch("[0-9]+", retry_after):
        return float(retry_after)
    with contextlib.suppress(ValueError, OverflowError):
        if date := parsedate_tz(retry_after):
            return max(0, mktime_tz(date) - time.time())
    return otherwise


def _route_to(url: httpx2.URL) -> str:
    """Words for a message, so that a proxy's failure is not taken for the server's."""
    has_proxy = not urllib.request.getproxies().keys().isdisjoint(("https", "all"))
    is_proxied = has_proxy and not urllib.request.proxy_bypass(url.host)
    return " through the environment's proxy" if is_proxied else ""


def _checked(text: str, token: str | None) -> httpx2.URL:
    """The address, if it and the token are usable. No message repeats either, being secret."""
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
