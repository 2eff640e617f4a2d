"""Structural faults in an author's terms. A schema's `title` and `description` supply the nouns."""

from collections.abc import Callable
from typing import Any

from computespec.base import pointers
from computespec.base.text import LONGEST_LIST, counted, listed, nearest, quote, suggestion
from computespec.engine.breaches import Breach

_TYPES = {
    "string": "a string",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "object": "a mapping",
    "array": "a list",
    "null": "null",
}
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


def describe(
    group: list[Breach],
    value: Any,
    *,
    secret: bool,
    missing: list[str],
    pattern_message: Callable[[str], str] | None,
) -> str:
    """One message for all the breaches that share a code and a pointer."""
    # A list of choices says more than a type, and a pattern more than a length.
    first = min(group, key=lambda each: each.keyword not in ("enum", "const", "pattern"))
    keyword, subject = first.keyword, _subject(first.at.pointer)
    keys = list(dict.fromkeys(each.key for each in group if each.key is not None))
    if keyword == "required":
        fields = "field" if len(keys) == 1 else "fields"
        return f"{subject} lacks the required {fields} {listed(map(quote, keys), 'and')}"
    if keyword == "additionalProperties":
        return _unknown(first, keys, missing)
    if first.cause:
        others = f" (also {listed(map(quote, keys[1:]), 'and')})" if keys[1:] else ""
        name = f"the name {quote(first.key)}{others} in {subject}"
        return _value(first.cause, name, first.key, name, None)
    if secret:
        return _value(first, subject, None, subject, None, "the value given")
    return _value(first, subject, value, quote(value), pattern_message)


def _subject(pointer: str) -> str:
    segments = pointers.split(pointer)
    if len(segments) > 1 and segments[-1].isdigit():
        return f"item {segments[-1]} of {quote(segments[-2])}"
    return quote(segments[-1]) if segments else "the document"


def _unknown(breach: Breach, keys: list[str], missing: list[str]) -> str:
    node = _keywords(breach)
    unused = [name for name in node.get("properties", ()) if name not in breach.at.value]
    parts = []
    for key in keys[:LONGEST_LIST]:
        near = nearest(key, missing) or nearest(key, unused)
        parts.append(quote(key) + (f" (did you mean {quote(near)}?)" if near else ""))
    named = listed([*parts, *keys[LONGEST_LIST:]], "and")
    message = f"unknown {'field' if len(keys) == 1 else 'fields'} {named}"
    if parts == [quote(key) for key in keys[:LONGEST_LIST]] and node.get("properties"):
        message += f"; {_subject(breach.at.pointer)} takes {listed(node['properties'], 'and')}"
    return message


def _value(
    breach: Breach,
    subject: str,
    value: Any,
    shown: str,
    pattern_message: Callable[[str], str] | None,
    given: str | None = None,
) -> str:
    node, keyword = _keywords(breach), breach.keyword
    given = given or quote(value)
    limit = node.get(keyword)
    if keyword == "type":
        return _wrong_type(node, subject, value, given)
    if keyword in ("enum", "const"):
        choices = [each for each in node.get("enum", [limit]) if each is not None]
        words = [each for each in choices if isinstance(each, str)]
        hint = suggestion(value, words) if isinstance(value, str) and len(words) > 1 else ""
        return f"{subject} must be {listed(map(quote, choices))}, not {given}{hint}"
    if keyword == "pattern":
        if pattern_message:
            return pattern_message(value)
        reason = node.get("description") or f"It must match {limit}"
        return f"{shown} is not a valid {node.get('title', 'value').lower()}. {reason}"
    if keyword in _BOUNDS:
        return f"{subject} must be {_BOUNDS[keyword]} {limit}, not {given}"
    if keyword[3:] in _SIZES:
        if (keyword[:3], limit) in (("min", 1), ("max", 0)):
            return f"{subject} must {'not ' if limit else ''}be empty{_because(node, not limit)}"
        bound = "at least" if keyword.startswith("min") else "at most"
        size = counted(node[keyword], *_SIZES[keyword[3:]])
        return f"{subject} must have {bound} {size}, not {len(breach.at.value):,}"
    if keyword == "uniqueItems":
        return f"{subject} must not repeat an item"
    if keyword == "false":
        return f"{subject} is not allowed here"
    return f"{subject} is not acceptable{_because(node, True)}"


def _wrong_type(node: dict[str, Any], subject: str, value: Any, given: str) -> str:
    types = node["type"] if isinstance(node["type"], list) else [node["type"]]
    if types == ["null"]:
        return f"{subject} must be left out here{_because(node, True)}"
    wanted = listed(_TYPES[each] for each in types if each != "null")
    if isinstance(value, str):
        given = f"the string {given}"
    elif "string" in types and isinstance(value, int | float):
        given += "; put it in quotes"
    return f"{subject} must be {wanted}, not {given}"


def _because(node: dict[str, Any], wanted: bool) -> str:
    return f". {node['description']}" if wanted and "description" in node else ""


def _keywords(breach: Breach) -> dict[str, Any]:
    return breach.at.node if isinstance(breach.at.node, dict) else {}
