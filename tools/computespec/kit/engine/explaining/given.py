"""The end of a message: what the author wrote, and what they may have meant."""

import re
from bisect import bisect
from collections.abc import Container, Iterable
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from computespec.kit.base.text import LONGEST_QUOTE, nearest, quote
from computespec.kit.base.values import same_json
from computespec.kit.engine.explaining.demands import SIZES, demand, types_of
from computespec.kit.engine.explaining.violations import Violation
from computespec.kit.schemas.kubernetes import UNIQUE_BY, repeated_item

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
# More choices are searched through an index.
_MOST_SCANNED = 100
_MOST_SLIPS = 20


class Given(NamedTuple):
    """What the author wrote."""

    value: Any
    secret: bool = False

    def __str__(self) -> str:
        hidden = self.secret and type(self.value) in _KINDS
        return "the value given" if hidden else quote(self.value)


class Choices:
    """The values or the names that would do, ready to be searched for the one that was meant."""

    def __init__(self, values: Iterable[Any]) -> None:
        values = list(values)
        self.types = set(map(type, values))
        self.words = dict.fromkeys(each for each in values if isinstance(each, str))

    def nearest(self, word: str, taken: Container[str] = ()) -> str | None:
        """The choice that `word` is most likely a slip for, if any that is not `taken` is close."""
        words = self.words if len(self.words) <= _MOST_SCANNED else self._likely(word.casefold())
        return nearest(word, (each for each in words if each not in taken))

    def _likely(self, folded: str) -> list[str]:
        """Those that are one slip away, and those that start most like it."""
        place = bisect(self._sorted, folded, key=str.casefold)
        slips = (each for key in _less_a_letter(folded) for each in self._by_slip.get(key, ()))
        return [*self._sorted[max(place - 3, 0) : place + 3], *islice(slips, _MOST_SLIPS)]

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self.words, key=str.casefold)

    @cached_property
    def _by_slip(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for word in self.words:
            for key in _less_a_letter(word.casefold()):
                found.setdefault(key, []).append(word)
        return found


def _less_a_letter(word: str) -> list[str]:
    """The word, and it without each letter in turn. Two that are one slip apart share one."""
    word = word[:LONGEST_QUOTE]
    return [word, *(word[:index] + word[index + 1 :] for index in range(len(word)))]


def instead_and_hint(
    violations: list[Violation], choices: Choices, given: Given
) -> tuple[str, str]:
    """What the author wrote in place of what is asked, and a hint at mending it."""
    value, keywords = given.value, {each.keyword for each in violations}
    if keywords == {UNIQUE_BY}:
        pair = repeated_item(violations[0].at.value, violations[0].node[UNIQUE_BY])
        return "", "; items {} and {} do".format(*pair) if pair else ""
    if keywords == {"uniqueItems"}:
        return "", _repeated(violations[0].at.value)
    if all(keyword[3:] in SIZES for keyword in keywords):
        first = violations[0]
        is_plain = "empty" in (demand(first.keyword, first.node[first.keyword]) or "")
        return ("" if is_plain else f", not {len(first.at.value):,}"), ""
    typed = [each for each in violations if each.keyword == "type" and "enum" not in each.node]
    if types := [name for each in typed for name in types_of(each.node["type"])]:
        if value is None and any(each.node.get("nullable") is True for each in typed):
            return ", not null", '; its schema says "nullable", which needs --dialect openapi-3.0'
        return _wrong_type(types, given)
    is_alike = isinstance(value, dict | list) and type(value) in choices.types
    if is_alike or (not choices.types and keywords & _SAY_IT_ALL):
        return "", ""
    guessable = isinstance(value, str) and not given.secret and len(choices.words) > 1
    near = choices.nearest(value) if guessable else None
    return f", not {given}", "" if near is None else f"; did you mean {quote(near)}?"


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
