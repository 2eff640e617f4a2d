"""Annotations as a SARIF 2.1.0 log, within the limits of GitHub's code scanning."""

import os
from collections.abc import Iterable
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
_LEVELS = ("error", "warning", "note")


def sarif_log(annotations: Iterable[Annotation], *, complete: bool = True, url: str = "") -> Json:
    """`complete` says that the whole job was done. `url` leads to what the rules come from."""
    annotations = list(annotations)
    findings = [(each.rule, each) for each in annotations if each.rule]
    remarks = [each for each in annotations if not each.rule]
    if len(findings) > _MOST_RESULTS:
        text = f"only the {_MOST_RESULTS:,} gravest of {len(findings):,} results are given"
        remarks.append(Annotation("warning", "Cut", text))
        findings = sorted(findings, key=lambda each: _LEVELS.index(each[1].level))[:_MOST_RESULTS]
    rules = {rule.id: rule for rule, _ in findings}
    positions = {name: position for position, name in enumerate(sorted(rules))}
    driver: Json = {"name": "computespec", "version": VERSION}
    driver["rules"] = [_descriptor(rules[name]) for name in positions]
    if url:
        driver["informationUri"] = url
    notifications = list(map(_notification, remarks))
    run = {
        "tool": {"driver": driver},
        "invocations": [
            {"executionSuccessful": complete, "toolExecutionNotifications": notifications}
        ],
        "columnKind": "unicodeCodePoints",
        "results": [
            {"ruleId": rule.id, "ruleIndex": positions[rule.id], **_result(each)}
            for rule, each in findings
        ],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _descriptor(rule: Rule) -> Json:
    """GitHub wants both descriptions, neither too long, and a help text, which has no limit."""
    full = _braces(rule.details or rule.summary)
    descriptor: Json = {
        "id": rule.id,
        "shortDescription": {"text": _cut(_braces(rule.summary))},
        "fullDescription": {"text": _cut(full)},
        "help": {"text": full},
    }
    if rule.markdown:
        descriptor["help"]["markdown"] = _braces(rule.markdown)
    if rule.url:
        descriptor["helpUri"] = rule.url
    if rule.level:
        descriptor["defaultConfiguration"] = {"level": rule.level}
    return descriptor


def _result(annotation: Annotation) -> Json:
    details = f" ({'; '.join(annotation.details)})" if annotation.details else ""
    result: Json = {"level": annotation.level, "message": _message(annotation.message + details)}
    if location := annotation.location:
        # Code scanning refuses a result that has no line.
        result["locations"] = [_location(location._replace(line=location.line or 1))]
    if annotation.related:
        result["relatedLocations"] = [
            {**_location(where), "message": _message(words)} for where, words in annotation.related
        ]
    if annotation.accepted is not None:
        result["suppressions"] = [{"kind": "external", "justification": annotation.accepted}]
    if annotation.properties:
        result["properties"] = dict(annotation.properties)
    return result


def _notification(annotation: Annotation) -> Json:
    location = annotation.location
    text = f"{location}: {annotation.message}" if location else annotation.message
    notification: Json = {"level": annotation.level, "message": _message(text)}
    return {**notification, "locations": [_location(location)]} if location else notification


def _location(location: Location) -> Json:
    path = location.in_checkout()
    if path is None:
        description = "standard input" if location.file == "-" else "a pipe"
        artifact: Json = {"uri": "-", "description": {"text": description}}
    elif path.is_absolute():
        artifact = {"uri": path.as_uri()}
    else:
        artifact = {"uri": quote(os.fsencode(path.as_posix())), "uriBaseId": "%SRCROOT%"}
    place: Json = {"artifactLocation": artifact}
    if line := location.line:
        # To the end of the line, if its text is known, or else one character.
        start = location.column or 1
        end = max(start, len((location.source or "").rstrip())) + 1
        place["region"] = {
            "startLine": line,
            "startColumn": start,
            "endLine": line,
            "endColumn": end,
        }
    return {"physicalLocation": place}


def _message(text: str) -> Json:
    """Keep text plain: even there, a viewer makes a link of `[words](target)`."""
    text = printable(text)
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return {"text": _braces(text)}


def _braces(text: str) -> str:
    """Double each brace, since a single one opens a placeholder."""
    return text.replace("{", "{{").replace("}", "}}")


def _cut(description: str) -> str:
    if len(description) <= _LONGEST_DESCRIPTION:
        return description
    # Half of a doubled brace would open a placeholder.
    return description[: _LONGEST_DESCRIPTION - 3].rstrip("{} \n") + "..."
