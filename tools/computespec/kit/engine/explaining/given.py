"""What the author wrote, as the end of a message shows it."""

import re
from decimal import Decimal
from typing import Any, NamedTuple

from computespec.kit.base.text import quote, suggestion
from computespec.kit.base.values import same_json
from computespec.kit.engine.explaining.demands import SIZES, demand, types_of
from computespec.kit.engine.explaining.violations import Violation

_KINDS: dict[type, str] = {str: "a string", int: "a number", float: "a number", bool: "a boolean"}
_UNQUOTED = {"integer": "-?[0-9]+", "number": r"-?[0-9]+(\.[0-9]+)?", "boolean": "true|false"}
# YAML 1.1 took the other words for booleans, so people still write them.
_TRUTHS = dict.fromkeys(("true", "yes", "on"), "true") | dict.fromkeys(
    ("false", "no", "off"), "false"
)
# Quoting the value would add nothing to what these ask.
_SAY_IT_ALL = {"not", "contains", "required", "oneOf", "false", "unexplained"}
# The search for a repeated item compares each pair.
_MOST_COMPARED = 500


class Given(NamedTuple):
    """What the author wrote."""

    value: Any
    secret: bool = False

    def __str__(self) -> str:
        hidden = self.secret and type(self.value) in _KINDS
        return "the value given" if hidden else quote(self.value)


def instead_and_hint(violations: list[Violation], given: Given) -> tuple[str, str]:
    """What the author wrote in place of what is asked, and a hint at mending it."""
    value, keywords = given.value, {each.keyword for each in violations}
    choices = [
        choice for each in violations for choice in each.choices or each.node.get("enum", ())
    ]
    if keywords == {"uniqueItems"}:
        return "", _repeated(violations[0].at.value)
    if all(keyword[3:] in SIZES for keyword in keywords):
        first = violations[0]
        is_plain = "empty" in (demand(first.keyword, first.node[first.keyword]) or "")
        return ("" if is_plain else f", not {len(first.at.value):,}"), ""
    typed = [each for each in violations if each.keyword == "type" and "enum" not in each.node]
    if types := [name for each in typed for name in types_of(each.node["type"])]:
        return _wrong_type(types, given)
    is_alike = isinstance(value, dict | list) and type(value) in map(type, choices)
    if is_alike or (not choices and keywords & _SAY_IT_ALL):
        return "", ""
    words = [each for each in choices if isinstance(each, str)]
    guessable = isinstance(value, str) and not given.secret and len(set(words)) > 1
    return f", not {given}", suggestion(value, words) if guessable else ""


def _wrong_type(types: list[str], given: Given) -> tuple[str, str]:
    value = given.value
    got = f"the string {given}" if isinstance(value, str) else str(given)
    if given.secret:
        got = _KINDS.get(type(value), got)
    unquoted = (_UNQUOTED[each] for each in types if each in _UNQUOTED)
    if "string" in types and isinstance(value, int | float | Decimal):
        return f", not {got}", "; put it in quotes"
    if isinstance(value, str) and any(re.fullmatch(each, value) for each in unquoted):
        return f", not {got}", "; take off the quotes"
    if "boolean" in types and isinstance(value, str) and not given.secret:
        meant = _TRUTHS.get(value.lower())
        return f", not {got}", f"; write {meant}" if meant else ""
    return f", not {got}", ""


def _repeated(items: list[Any]) -> str:
    for later, item in enumerate(items[:_MOST_COMPARED]):
        for earlier in range(later):
            if same_json(items[earlier], item):
                return f"; items {earlier} and {later} are the same"
    return ""
