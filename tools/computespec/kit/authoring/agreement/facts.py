"""Reads the facts that a sentence or a cell states: bounds, patterns, names, choices and types."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple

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

_NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_NUMBER_WORDS += ["ten", "eleven", "twelve"]
_DIGITS = r"(?<![\w.,/+-])-?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?(?![\w/]|-\w)"
_NUMBER = rf"(?:{_DIGITS}|\b(?:{'|'.join(_NUMBER_WORDS)})\b(?! of\b))"
# Each phrase, and how a value relates to each of its numbers. The first phrase that fits is taken.
_PHRASES = {
    rf"(?:between )({_NUMBER}) and ({_NUMBER})": ("at least", "at most"),
    rf"({_NUMBER}) ?(?:to|through|\u2013) ?({_NUMBER})": ("at least", "at most"),
    rf"exactly (?=({_NUMBER}))({_NUMBER})": ("at least", "at most"),
    r"(one|two|three) or (?:more|both)": ("at least",),
    rf"({_NUMBER}) (?:up\b|or (?:more|greater|above|higher))": ("at least",),
    rf"({_NUMBER}) or (?:less|fewer|below|lower)": ("at most",),
    rf"(?:at least|minimum(?: of)?|≥|>=|not? (?:less|fewer|shorter) than) ?({_NUMBER})": (
        "at least",
    ),
    rf"(?:at most|maximum(?: of)?|up to|≤|<=|not? (?:more|greater|longer) than) ?({_NUMBER})": (
        "at most",
    ),
    rf"(?:(?:more|greater|longer|larger) than|above|exceed) ({_NUMBER})": ("more than",),
    rf"(?:(?:less|fewer|shorter|smaller) than|below) ({_NUMBER})": ("less than",),
    rf"multiple of ({_NUMBER})": ("a multiple of",),
}
_UNNUMBERED = {
    r"(?<!MUST )\b(?:not |non-?)empty": ("at least", 1),
    r"(?<=MUST NOT be )empty": ("less than", 1),
    r"\b(?:not |non-?)negative": ("at least", 0),
    r"(?<=MUST NOT be )negative": ("less than", 0),
    r"\bpositive": ("more than", 0),
}
_OPPOSITES = {"at least": "less than", "at most": "more than"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_UNIQUE = re.compile(r"\b(?:[Uu]nique\b|twice|[Nn]o (?:two|repeats|duplicates)|repeat an)")
_TYPE = re.compile(rf"\b(?:an?|the|of|more) (?:non-empty )?({'|'.join(TYPE_WORDS)})s?\b")
_NULL = re.compile(r"(?:(?<=\bor )|(?<=\bthan ))null\b|\bnull(?= or\b)")
_PRESENCE = re.compile(r"\b[Tt]he (required|optional) (?:[a-z]+ ){0,2}`([^`.]+)`")
KEY_WORD = re.compile(r"\b(?:MUST|SHALL)( NOT)?\b")
_REFERENCE = re.compile(rf"§[0-9.]+|{ID}|\]\([^)]*\)|<!--.*?-->|U\+[0-9A-F]+|\b[Vv]ersion [0-9.]+")


Kind = Literal[
    "bound", "number", "unique", "pattern", "piece", "prefix", "word", "null", "type", "presence"
]


class Fact(NamedTuple):
    """A `piece` is part of a pattern, and a `word` is anything else in backticks."""

    kind: Kind
    value: Any
    # As it is written, and where.
    text: str
    place: str
    # Of a bound, such as `at least`.
    relation: str = ""
    # After a MUST NOT.
    is_negated: bool = False


@lru_cache(maxsize=8192)
def facts_in(text: str, place: str) -> tuple[Fact, ...]:
    """A term's definition is asked for at each use, and a core's rows for each family."""
    return tuple(_facts_in(text, place))


def _facts_in(text: str, place: str) -> Iterator[Fact]:
    words = _REFERENCE.sub(_blank, CODE_SPAN.sub(_blank, text))
    key_words = list(KEY_WORD.finditer(words))

    def fact(kind: Kind, value: Any, found: re.Match[str], relation: str = "") -> Fact:
        is_negated = any(
            each[1] for each in [e for e in key_words if e.end() <= found.start()][-1:]
        )
        relation = _OPPOSITES.get(relation, relation) if is_negated else relation
        return Fact(kind, value, found[0], place, relation, is_negated)

    for span in CODE_SPAN.finditer(text):
        yield fact(_kind_of_code(span[2], text[: span.start()]), span[2], span)
    for phrase, relations in _PHRASES.items():
        for found in re.finditer(phrase, words, re.IGNORECASE):
            for number, relation in zip(found.groups(), relations, strict=True):
                yield fact("bound", _number(number), found, relation)
        words = re.sub(phrase, _blank, words, flags=re.IGNORECASE)
    for phrase, (relation, limit) in _UNNUMBERED.items():
        for found in re.finditer(phrase, words, re.IGNORECASE):
            yield fact("bound", limit, found, relation)
    yield from (fact("number", _number(each[0]), each) for each in re.finditer(_DIGITS, words))
    yield from (fact("unique", True, each) for each in _UNIQUE.finditer(words))
    yield from (fact("null", None, each) for each in _NULL.finditer(words))
    for found in _PRESENCE.finditer(text):
        yield fact("presence", (found[2], found[1] == "required"), found)
    for found in _TYPE.finditer(words, key_words[0].end() if key_words else len(words)):
        yield fact("type", TYPE_WORDS[found[1]], found)


def _kind_of_code(code: str, before: str) -> Kind:
    if code.startswith("^") or (code.endswith("$") and len(code) > 1):
        return "pattern"
    if re.search(r"\[.+\]", code) or re.search(r"\bmatch(?:es)? $", before):
        return "piece"
    return "prefix" if re.search(r"\b(?:[Ss]tart|[Bb]egin)s? with $", before) else "word"


def _number(text: str) -> float:
    if text.lower() in _NUMBER_WORDS:
        return _NUMBER_WORDS.index(text.lower())
    digits = text.replace(",", "")
    return float(digits) if "." in digits else int(digits)


def _blank(found: re.Match[str]) -> str:
    """Hide what has been read, and keep every offset."""
    return "\0" * len(found[0])
