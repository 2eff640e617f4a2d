"""Reads the facts that a sentence or a cell states: bounds, patterns, names, choices and types."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from computespec.kit.authoring.agreement.bounds import DIGITS, bounds_in, hidden, number
from computespec.kit.authoring.prose import CODE_SPAN, ID

TYPE_WORDS = {
    "string": {"string"},
    "integer": {"integer"},
    "whole number": {"integer"},
    "number": {"integer", "fraction"},
    "boolean": {"boolean"},
    "null": {"null"},
    **{word: {"array"} for word in ("list", "array", "sequence")},
    **{word: {"object"} for word in ("object", "map", "mapping")},
}

KEY_WORD = re.compile(r"\b(?:MUST|SHALL)( NOT)?\b")
_OPPOSITES = {"at least": "less than", "at most": "more than"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_UNIQUE = re.compile(
    r"\b(?:[Uu]nique\b|[Dd]istinct\b|twice|[Nn]o (?:two|repeats)|duplicates|repeat an)"
)
_TYPE = re.compile(
    rf"\b(?:an?|of|more|the(?= \w+ \0)) (?:non-empty |unique )?({'|'.join(TYPE_WORDS)})s?\b"
)
_NULL = re.compile(r"(?:(?<=\bor )|(?<=\bthan )|(?<=\bbe ))null\b|\bnull(?= or\b)")
_PRESENCE = re.compile(r"\b[Tt]he (required|optional) (?:[a-z]+ ){0,2}`([^`.]+)`")
_PLAIN_VALUE = re.compile(r'"([^"\0]+)"|\b(true|false)\b')
_REFERENCE = re.compile(
    rf"§[0-9.]+|{ID}|\]\([^)]*\)|<!--.*?-->|U\+[0-9A-F]+|\b(?:form|format) \0+"
    r"|\b(?:[Vv]ersion|[Ss]ection|RFC|ISO|IEC|IEEE|BCP) [0-9][0-9.-]*"
)
# Each of these ends where a value starts.
_VALUES = r"(?:\0+(?:, |,? or |,? and ))*$"
_EXAMPLES = re.compile(rf"\b(?:such as|e\.g\.|[Ff]or example|like),? {_VALUES}")
_PREDICATE = re.compile(
    rf" (?:be|equal|(?:start|begin) with) (?:one of |either |the \w+ )?{_VALUES}"
)

Kind = Literal[
    "bound",
    "number",
    "unique",
    "pattern",
    "piece",
    "prefix",
    "word",
    "example",
    "null",
    "type",
    "presence",
]


class Fact(NamedTuple):
    """A `piece` is part of a pattern, and a `word` is anything else in backticks or quotes."""

    kind: Kind
    value: Any
    # As it is written, and where.
    text: str
    place: str
    # Of a bound, such as `at least`.
    relation: str = ""
    # After a MUST NOT.
    is_negated: bool = False
    # The very thing that a value MUST be or MUST NOT be, and no condition or mention.
    is_predicate: bool = False


@lru_cache(maxsize=8192)
def facts_in(text: str, place: str) -> tuple[Fact, ...]:
    """A term's definition is asked for at each use, and a core's rows for each family."""
    return tuple(_facts_in(text, place))


def _facts_in(text: str, place: str) -> Iterator[Fact]:
    spans = list(CODE_SPAN.finditer(text))
    numbers = [span for span in spans if re.fullmatch(DIGITS, span[2])]
    words = hidden(text, *(span for span in spans if span not in numbers))
    references = list(_REFERENCE.finditer(words))
    words = hidden(words, *references)
    key_words = list(KEY_WORD.finditer(words))
    bounds = list(bounds_in(words))
    read = [*references, *(each.found for each in bounds if each.found.groups())]
    words = hidden(words, *read, *numbers)
    plain_values = list(_PLAIN_VALUE.finditer(words))
    words = hidden(words, *plain_values)

    def fact(kind: Kind, value: Any, found: re.Match[str], relation: str = "") -> Fact:
        key = next((each for each in reversed(key_words) if each.end() <= found.start()), None)
        is_negated = bool(key and key[1])
        is_predicate = bool(key and _PREDICATE.match(words, key.end(), found.start()))
        relation = _OPPOSITES.get(relation, relation) if is_negated else relation
        return Fact(kind, value, found[0], place, relation, is_negated, is_predicate)

    for found in (*spans, *plain_values):
        if not any(each.start() <= found.start() < each.end() for each in read):
            code = found[2] or found[1]
            kind = _kind_of_code(code, words[: found.start()])
            yield fact(kind, None if kind == "null" else code, found)
    yield from (fact("bound", limit, found, relation) for relation, limit, found in bounds)
    yield from (fact("number", number(each[0]), each) for each in re.finditer(DIGITS, words))
    yield from (fact("unique", True, each) for each in _UNIQUE.finditer(words))
    yield from (fact("null", None, each) for each in _NULL.finditer(words))
    for found in _PRESENCE.finditer(text):
        yield fact("presence", (found[2], found[1] == "required"), found)
    for found in _TYPE.finditer(words, key_words[0].end() if key_words else len(words)):
        yield fact("type", TYPE_WORDS[found[1]], found)


def _kind_of_code(code: str, before: str) -> Kind:
    if code == "null":
        return "null"
    if code.startswith("^") or (code.endswith("$") and len(code) > 1):
        return "pattern"
    if _EXAMPLES.search(before):
        return "example"
    if re.search(r"\[.+\]", code) or re.search(r"\bmatch(?:es)? $", before):
        return "piece"
    return "prefix" if re.search(r"\b(?:[Ss]tart|[Bb]egin)s? with $", before) else "word"
