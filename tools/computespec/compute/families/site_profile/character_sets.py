"""The sets of characters that the pieces of a `mention_pattern` match."""

import sys

from computespec.compute.families.case_folding import other_cases

# Each is a first and a last character. They may overlap.
Ranges = list[tuple[str, str]]

_NAMED: dict[str, Ranges] = {
    "d": [("0", "9")],
    "w": [("0", "9"), ("A", "Z"), ("a", "z"), ("_", "_")],
    "s": [
        ("\t", "\r"),
        ("\x1c", " "),
        ("\u2000", "\u200a"),
        *((char, char) for char in "\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000"),
    ],
}


def named_set(letter: str, ignore_case: bool) -> Ranges:
    """The characters of `\\d`, `\\s` or `\\w`; for a capital letter, all the others."""
    ranges = _NAMED[letter.lower()]
    if ignore_case:
        ranges = in_any_case(ranges)
    return complement(ranges) if letter.isupper() else ranges


def in_any_case(ranges: Ranges) -> Ranges:
    cases = other_cases()
    added = ""
    for first, last in ranges:
        if first == last:
            added += cases.get(first, "")
        else:
            added += "".join(group for char, group in cases.items() if first <= char <= last)
    return [*ranges, *((char, char) for char in set(added))]


def complement(ranges: Ranges) -> Ranges:
    gaps, start = [], 0
    for first, last in sorted(ranges):
        if start < ord(first):
            gaps.append((chr(start), chr(ord(first) - 1)))
        start = max(start, ord(last) + 1)
    if start <= sys.maxunicode:
        gaps.append((chr(start), chr(sys.maxunicode)))
    return gaps


def in_re2(ranges: Ranges) -> str:
    spans = (rf"\x{{{ord(first):x}}}-\x{{{ord(last):x}}}" for first, last in ranges)
    # No text holds a surrogate. With one, the class is never empty, and RE2 does not take `[Kk]`
    # for a letter whose case it may fold by its own tables.
    return rf"[\x{{d800}}{''.join(spans)}]"
