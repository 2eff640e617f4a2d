"""The parts of a SARIF 2.1.0 log that are the same whatever it reports."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from computespec.kit.base.output.annotations import Annotation, Location, Rule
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


def sarif_log(annotations: Iterable[Annotation], *, complete: bool = True, url: str = "") -> Json:
    """`complete` says that the whole job was done. `url` leads to what the rules come from."""
    annotations = list(annotations)
    rules = {each.rule.id: each.rule for each in annotations if each.rule}
    positions = {name: position for position, name in enumerate(sorted(rules))}
    driver: Json = {"rules": [_descriptor(rules[name]) for name in positions]}
    if url:
        driver["informationUri"] = url
    results = [
        {"ruleId": each.rule.id, "ruleIndex": positions[each.rule.id], **_result(each)}
        for each in annotations
        if each.rule
    ]
    notifications = [_notification(each) for each in annotations if not each.rule]
    return log(driver, results, notifications, complete=complete)


def _descriptor(rule: Rule) -> Json:
    full = {"text": braces(rule.details or rule.summary)}
    descriptor: Json = {
        "id": rule.id,
        "shortDescription": {"text": braces(rule.summary)},
        "fullDescription": full,
        "help": {**full, "markdown": braces(rule.markdown)} if rule.markdown else full,
    }
    if rule.url:
        descriptor["helpUri"] = rule.url
    if rule.level:
        descriptor["defaultConfiguration"] = {"level": rule.level}
    return descriptor


def _result(annotation: Annotation) -> Json:
    details = f" ({'; '.join(annotation.details)})" if annotation.details else ""
    result: Json = {"level": annotation.level, "message": message(annotation.message + details)}
    if location := annotation.location:
        # Code scanning refuses a result that has no line.
        result["locations"] = [_location(location._replace(line=location.line or 1))]
    if annotation.related:
        result["relatedLocations"] = [
            {**_location(where), "message": message(words)} for where, words in annotation.related
        ]
    if annotation.accepted is not None:
        result["suppressions"] = [{"kind": "external", "justification": annotation.accepted}]
    if annotation.properties:
        result["properties"] = dict(annotation.properties)
    return result


def _notification(annotation: Annotation) -> Json:
    location = annotation.location
    text = f"{location}: {annotation.message}" if location else annotation.message
    notification: Json = {"level": annotation.level, "message": message(text)}
    return {**notification, "locations": [_location(location)]} if location else notification


def _location(location: Location) -> Json:
    if path := location.in_checkout():
        place = artifact(path)
    else:
        description = "standard input" if location.file == "-" else "a pipe"
        place = {"artifactLocation": {"uri": "-", "description": {"text": description}}}
    if location.line:
        place["region"] = region(location.line, location.column or 1, location.source)
    return {"physicalLocation": place}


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
