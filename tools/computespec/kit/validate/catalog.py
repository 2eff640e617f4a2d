"""Loads what a catalog has on offer. This is the only code that uses the network."""

import re
from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.base.fence import require_inside
from computespec.kit.base.files import read_bytes
from computespec.kit.engine.specification import Specification
from computespec.kit.reading import JSON, read

LARGEST_CATALOG = 4 * 1024 * 1024
DEADLINE_SECONDS = 10.0


def load_offering(source: str, specification: Specification) -> frozenset[str]:
    """The names on offer in a file or at a URL. Any doubt is an error, never a shorter list."""
    read_catalog = specification.conventions.read_catalog
    if read_catalog is None:
        raise ToolError(f"{specification.name} has no rule that a catalog could decide")
    scheme = re.match(r"([A-Za-z][A-Za-z0-9+.-]*)://", source)
    if scheme and scheme[1].lower() not in ("http", "https"):
        raise ToolError(f"catalog {source}: give a file, or an http or https URL")
    try:
        if not scheme:
            require_inside(source)
        data = _download(source) if scheme else read_bytes(Path(source), LARGEST_CATALOG)
    except ToolError as error:
        raise ToolError(f"catalog {error}") from None
    reading = read(data, JSON)
    if reading.faults:
        fault = reading.faults[0]
        raise ToolError(f"catalog {source}:{fault.line}:{fault.column}: {fault.message}")
    try:
        return read_catalog(reading.value)
    except ToolError as error:
        raise ToolError(f"catalog {source}: {error}") from None


def _download(url: str) -> bytes:
    import threading

    # A socket's time-out is per read, so a server that drips bytes needs a deadline outside it.
    outcome: list[bytes | str] = []
    worker = threading.Thread(target=lambda: outcome.append(_get(url)), daemon=True)
    worker.start()
    worker.join(DEADLINE_SECONDS)
    answer = outcome[0] if outcome else f"no whole answer within {DEADLINE_SECONDS:g} seconds"
    if isinstance(answer, str):
        raise ToolError(f"{url}: {answer}")
    return answer


def _get(url: str) -> bytes | str:
    """The body, or why there is none."""
    from http.client import HTTPException
    from urllib.error import HTTPError, URLError
    from urllib.request import Request, urlopen

    try:
        request = Request(url, headers={"Accept": "application/json", "User-Agent": "computespec"})
        with urlopen(request, timeout=2 * DEADLINE_SECONDS) as response:
            data: bytes = response.read(LARGEST_CATALOG + 1)
    except HTTPError as error:
        error.close()
        return f"the server answered {error.code} {error.reason}"
    except URLError as error:
        return f"cannot be reached: {getattr(error.reason, 'strerror', None) or error.reason}"
    except (OSError, HTTPException, ValueError) as error:
        return f"cannot be fetched: {error}"
    if len(data) > LARGEST_CATALOG:
        return f"larger than the limit of {LARGEST_CATALOG:,} bytes"
    return data
