"""Says how to install an optional extra, when an import shows that it is missing."""

import contextlib
import json
import shlex
import sys
from collections.abc import Iterator
from importlib import metadata
from urllib.parse import unquote

from computespec.kit.base.errors import ToolError
from computespec.kit.engine.locating import installed


@contextlib.contextmanager
def needing_extra(extra: str, command: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        if (error.name or "").startswith("computespec"):
            raise
        pip = shlex.join([sys.executable, "-m", "pip", "install", *_what_to_install(extra)])
        raise ToolError(
            f"`{command}` needs the optional extra computespec[{extra}]. Install it with: {pip}"
        ) from None


def _what_to_install(extra: str) -> list[str]:
    """By path, never by name: the project is on no index, where that name could be anybody's."""
    root = installed().root
    if (root / "pyproject.toml").is_file():
        return ["--editable", f"{root}[{extra}]"]
    source = "path/to/computespec"
    with contextlib.suppress(metadata.PackageNotFoundError, ValueError, KeyError):
        origin = json.loads(metadata.distribution("computespec").read_text("direct_url.json") or "")
        if origin["url"].startswith("file://"):
            source = unquote(origin["url"].removeprefix("file://"))
    return [f"{source}[{extra}]"]
