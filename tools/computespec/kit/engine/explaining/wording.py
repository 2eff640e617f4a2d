"""Structural faults in an author's terms. A schema's `title` and `description` supply the nouns."""

import re
from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.base.text import LONGEST_LIST, counted, listed, nearest, quote, suggestion
from computespec.kit.engine.definition import PatternMessage
from computespec.kit.engine.explaining.search import Violation

_TYPES = {
    "string": "a string",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "object": "a mapping",
    "array": "a list",
    "null": "null",
}
_KINDS: dict[type, str] = {str: "a string", int: "a number", float: "a number", bool: "a boolean"}
_UNQUOTED = {"integer": "-?[0-9]+", "number": r"-?[0-9]+(\.[0-9]+)?", "boolean": "true|false"}
_BOUNDS = {
    "minimum": "at least",
    "maximum": "at most",
    "exclusiveMinimum": "more than",
    "exclusiveMaximum": "less than",
    "multipleOf": "a multiple of",
}
_SIZES = {
    "Length": ("character", "characters"),
    "Items": ("item", "items"),
    "Properties": ("entry", "entries"),
}


class Given(NamedTuple):
    """What the author wrote."""

    value: Any
    secret: bool = False

    def __str__(self) -> str:
        hidden = self.secret and type(self.value) in _KINDS
        return "the value given" if hidden else quote(self.value)


def describe(
    group: list[Violation],
    given: Given,
    missing: list[str],
    pattern_message: PatternMessage | None,
) -> str:
    """One message for all the violations that share a code and a pointer."""
    # A condition says most, then a list of choices or a pattern, then a length.
    first = min(
        group, key=lambda b: (not b.at.reason, b.keyword not in ("enum", "const", "pattern"))
    )
    subject = _subject(first.at.pointer)
    keys = list(dict.fromkeys(each.key for each in group if each.key is not None))
    if first.keyword == "additionalProperties":
        return _unknown(first, keys, missing)
    if first.cause:
        others = f" (also {listed(map(quote, keys[1:]), 'and')})" if keys[1:] else ""
        name = f"the name {quote(first.key)}{others} in {subject}"
        cause = first.cause
        if cause.keyword == "pattern":
            return _mismatch(cause, name)
        message = _value(cause, name, Given(first.key))
        reason = _reason(cause) if cause.keyword == "not" else None
        return f"{message}. {reason}" if reason else message
    if first.keyword == "pattern":
        if given.secret or "title" not in _keywords(first):
            return _mismatch(first, subject)
        if pattern_message:
            return pattern_message(given.value, _keywords(first)["pattern"])
        return _mismatch(first, str(given))
    if first.keyword == "required":
        message = f"{subject} lacks the required {_fields(keys)}"
    else:
        message = _value(first, subject, given)
    reasons = dict.fromkeys(filter(None, map(_reason, group)))
    return ". ".join([message, " ".join(reasons)]) if reasons else message


def _reason(violation: Violation) -> str | None:
    node = _keywords(violation)
    forbids = (
        violation.keyword in ("not", "contains", "oneOf") or node.get(violation.keyword) == "null"
    )
    return violation.at.reason or (node.get("description") if forbids else None)


def _subject(pointer: str) -> str:
    segments = pointers.split(pointer)
    if len(segments) > 1 and segments[-1].isdigit():
        return f"item {segments[-1]} of {quote(segments[-2])}"
    return quote(segments[-1]) if segments else "the document"


def _fields(names: list[str]) -> str:
    return f"{'field' if len(names) == 1 else 'fields'} {listed(map(quote, names), 'and')}"


def _unknown(violation: Violation, keys: list[str], missing: list[str]) -> str:
    known = _keywords(violation).get("properties", ())
    unused = [name for name in known if name not in violation.at.value]
    near = {key: nearest(key, missing) or nearest(key, unused) for key in keys[:LONGEST_LIST]}
    parts = (quote(k) + (f" (did you mean {quote(near[k])}?)" if near.get(k) else "") for k in keys)
    message = f"unknown {'field' if len(keys) == 1 else 'fields'} {listed(parts, 'and')}"
    # Under `unevaluatedProperties`, other subschemas may name more fields.
    if known and "additionalProperties" in _keywords(violation) and not any(near.values()):
        message += f"; {_subject(violation.at.pointer)} takes {listed(known, 'and')}"
    return message


def _mismatch(violation: Violation, what: str) -> str:
    node = _keywords(violation)
    advice = node.get("description") or f"It must match {node['pattern']}"
    verdict = f"a valid {node['title'].lower()}" if "title" in node else "valid"
    return f"{what} is not {verdict}. {advice}"


def _value(violation: Violation, subject: str, given: Given) -> str:
    node, keyword = _keywords(violation), violation.keyword
    limit = node.get(keyword)
    if keyword == "false" or (keyword, limit) == ("type", "null"):
        return f"{subject} must be left out here"
    if keyword in ("enum", "const") or (keyword == "type" and "enum" in node):
        choices = [each for each in node.get("enum", [limit]) if each is not None] or [None]
        words = [each for each in choices if isinstance(each, str)]
        guessable = isinstance(given.value, str) and not given.secret and len(words) > 1
        hint = suggestion(given.value, words) if guessable else ""
        return f"{subject} must be {listed(map(quote, choices))}, not {given}{hint}"
    if keyword == "type":
        return f"{subject} must be {_wrong_type(node, given)}"
    if keyword in _BOUNDS:
        return f"{subject} must be {_BOUNDS[keyword]} {limit}, not {given}"
    if keyword[3:] in _SIZES:
        if (keyword[:3], limit) in (("min", 1), ("max", 0)):
            return f"{subject} must {'not ' if limit else ''}be empty"
        bound = "at least" if keyword.startswith("min") else "at most"
        size = counted(node[keyword], *_SIZES[keyword[3:]])
        return f"{subject} must have {bound} {size}, not {len(violation.at.value):,}"
    if keyword == "uniqueItems":
        return f"{subject} must not repeat an item"
    return f"{subject} is not acceptable"


def _wrong_type(node: dict[str, Any], given: Given) -> str:
    types = node["type"] if isinstance(node["type"], list) else [node["type"]]
    wanted = listed(_TYPES[each] for each in types if each != "null") or "null"
    if "object" in types and node.get("required"):
        wanted += f" with the {_fields(node['required'])}"
    value = given.value
    got = f"the string {given}" if isinstance(value, str) else str(given)
    if given.secret:
        got = _KINDS.get(type(value), got)
    if "string" in types and isinstance(value, int | float):
        got += "; put it in quotes"
    elif isinstance(value, str) and any(
        re.fullmatch(_UNQUOTED.get(t, "(?!)"), value) for t in types
    ):
        got += "; take off the quotes"
    return f"{wanted}, not {got}"


def _keywords(violation: Violation) -> dict[str, Any]:
    return violation.at.node if isinstance(violation.at.node, dict) else {}
