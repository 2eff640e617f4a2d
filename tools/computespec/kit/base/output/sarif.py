"""The parts of a SARIF 2.1.0 log that are the same whatever it reports."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from computespec.kit.base.text import printable
from computespec.kit.base.version import VERSION

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
Json = dict[str, Any]


def log(driver: Json, results: list[Json], notifications: list[Json], *, complete: bool) -> Json:
    """`driver` holds the rules, and whatever else there is to say of the tool."""
    run = {
        "tool": {"driver": {"name": "computespec", "version": VERSION, **driver}},
        "invocations": [
            {"executionSuccessful": complete, "toolExecutionNotifications": notifications}
        ],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def artifact(path: Path) -> Json:
    """A relative path is one in the checkout."""
    if path.is_absolute():
        return {"artifactLocation": {"uri": path.as_uri()}}
    uri = quote(os.fsencode(path.as_posix()))
    return {"artifactLocation": {"uri": uri, "uriBaseId": "%SRCROOT%"}}


def message(text: str) -> Json:
    """Even in plain text, a viewer makes a link of `[words](target)`."""
    text = printable(text)
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return {"text": braces(text)}


def braces(text: str) -> str:
    """A single brace opens a placeholder."""
    return text.replace("{", "{{").replace("}", "}}")
