"""The phrases in which prose sets a bound."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_NUMBER_WORDS += ["ten", "eleven", "twelve"]
DIGITS = r"(?<![\w.,/+-])[-\u2212]?[0-9]+(?:[, ][0-9]{3}\b)*(?:\.[0-9]+)?(?![\w/]|-\w)"
_N = rf"([`*]*{DIGITS}[`*]*|\b(?:{'|'.join(_NUMBER_WORDS)})\b(?! of\b))"
_WITH_UNIT = rf"{_N}(?: [a-z]+s(?: long)?)?"
_MORE, _LESS = "more|greater|longer|larger|higher|older", "less|fewer|shorter|smaller|lower"
_LEAST, _MOST, _BOTH = ("at least",), ("at most",), ("at least", "at most")
# Each phrase, and how a value relates to each of its numbers. The first phrase that fits is taken.
_PHRASES = {
    rf"between {_N} and {_N}": _BOTH,
    rf"\[{_N}, {_N}\]": _BOTH,
    rf"{_N} ?(?:to|through|\u2013) ?{_N}": _BOTH,
    r"(?<![\w.-])([0-9]+)(?:-|\.\.)([1-9][0-9]*)(?![\w-])": _BOTH,
    rf"exactly (?={_N}){_N}": _BOTH,
    r"(one|two|three) or (?:more|both)": _LEAST,
    rf"(?:at least|minimum(?: \w+)??(?: of)?|≥|>=|not? (?:{_LESS}) than) ?{_N}": _LEAST,
    rf"(?:at most|maximum(?: \w+)??(?: of)?|up to|≤|<=|not? (?:{_MORE}) than) ?{_N}": _MOST,
    rf"(?:{_MORE}) than or equal to {_N}": _LEAST,
    rf"(?:{_LESS}) than or equal to {_N}": _MOST,
    rf"{_WITH_UNIT} (?:up\b|at least\b|or (?:{_MORE}|above))": _LEAST,
    rf"{_WITH_UNIT} (?:at most\b|or (?:{_LESS}|below))": _MOST,
    rf"(?:(?:{_MORE}) than|\b(?:above|over|exceed)|(?<= )>) {_N}": ("more than",),
    rf"(?:(?:{_LESS}) than|\b(?:below|under)|(?<= )<) {_N}": ("less than",),
    rf"multiple of {_N}": ("a multiple of",),
    rf"(?<= (?:be|of) )(?={_N}){_N} characters": _BOTH,
}
_UNNUMBERED = {
    r"(?<!MUST )\b(?:not |non-?)empty": ("at least", 1),
    r"(?<=MUST NOT be )(?:an |the )?empty": ("less than", 1),
    r"\b(?:not |non-?)negative": ("at least", 0),
    r"(?<=MUST NOT be )negative": ("less than", 0),
    r"\bpositive": ("more than", 0),
}


class Bound(NamedTuple):
    relation: str
    limit: float
    found: re.Match[str]


def bounds_in(words: str) -> Iterator[Bound]:
    for phrase, relations in _PHRASES.items():
        for found in re.finditer(phrase, words, re.IGNORECASE):
            words = hidden(words, found)
            for written, relation in zip(found.groups(), relations, strict=True):
                yield Bound(relation, number(written), found)
    for phrase, (relation, limit) in _UNNUMBERED.items():
        for found in re.finditer(phrase, words, re.IGNORECASE):
            yield Bound(relation, limit, found)


def number(written: str) -> float:
    if written.lower() in _NUMBER_WORDS:
        return _NUMBER_WORDS.index(written.lower())
    digits = re.sub("[, `*]", "", written).replace("\u2212", "-")
    return float(digits) if "." in digits else int(digits)


def hidden(words: str, *matches: re.Match[str]) -> str:
    """Hide what has been read, and keep every offset."""
    for found in matches:
        words = words[: found.start()] + "\0" * len(found[0]) + words[found.end() :]
    return words
