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
# GitHub's limits.
_LONGEST_DESCRIPTION = 1024
_MOST_RESULTS = 25_000
_LEVELS = ("error", "warning", "note", "none")


def log(driver: Json, results: list[Json], notifications: list[Json], *, complete: bool) -> Json:
    """`driver` holds the rules, and whatever else there is to say of the tool."""
    driver = {**driver, "rules": [_as_github_wants(rule) for rule in driver["rules"]]}
    if len(results) > _MOST_RESULTS:
        text = f"only the {_MOST_RESULTS:,} gravest of {len(results):,} results are given"
        notifications = [*notifications, {"level": "warning", "message": message(text)}]
        results = sorted(results, key=lambda each: _LEVELS.index(each["level"]))[:_MOST_RESULTS]
    run = {
        "tool": {"driver": {"name": "computespec", "version": VERSION, **driver}},
        "invocations": [
            {"executionSuccessful": complete, "toolExecutionNotifications": notifications}
        ],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _as_github_wants(rule: Json) -> Json:
    """With both descriptions, neither too long, and a help text, which has no limit."""
    short = rule["shortDescription"]
    full = rule.get("fullDescription") or short
    return {"help": full, **rule, "shortDescription": _cut(short), "fullDescription": _cut(full)}


def _cut(description: Json) -> Json:
    if len(text := description["text"]) <= _LONGEST_DESCRIPTION:
        return description
    # Half of a doubled brace would open a placeholder.
    return {"text": text[: _LONGEST_DESCRIPTION - 3].rstrip("{} \n") + "..."}


def region(line: int, column: int, source: str | None = None) -> Json:
    """To the end of the line, if its text is known, or else one character."""
    end = max(column, len((source or "").rstrip())) + 1
    return {"startLine": line, "startColumn": column, "endLine": line, "endColumn": end}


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
