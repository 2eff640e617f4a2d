"""Splits an ECMA-262 pattern into tokens. Any text splits; whether it compiles is not judged."""

import re
from typing import Literal, NamedTuple

Kind = Literal[
    # One code point, however it is spelt.
    "character",
    # `.`, `\d`, `\W`, `\p{L}` and the like.
    "set",
    # `[` or `[^`, the `-` between two members, and `]`.
    "class",
    "dash",
    "end-class",
    # `(`, `(?:`, `(?=`, `(?<name>` and the like, `|`, and `)`.
    "group",
    "bar",
    "end-group",
    # `^`, `$`, `\b` and `\B`.
    "anchor",
    "quantifier",
    "backreference",
    # What other dialects give a meaning: `(?i)`, `\A`, `\z`, and any other escaped letter.
    "foreign",
]


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int
    # Of a character. An escaped pair of surrogates is one character.
    point: int = -1

    @property
    def end(self) -> int:
        return self.start + len(self.text)


_HEX = "[0-9A-Fa-f]"
_SET = r"\\[dwsDWS]|\\[pP]\{[^}]+\}"
_OCTAL = r"\\[0-3][0-7]{0,2}|\\[4-7][0-7]?"
_CHARACTER = (
    rf"\\u[dD][89abAB]{_HEX}{{2}}\\u[dD][c-fC-F]{_HEX}{{2}}|\\u{_HEX}{{4}}|\\u\{{{_HEX}+\}}"
    rf"|\\x{_HEX}{{2}}|\\c[A-Za-z]|{_OCTAL}|\\[btnvfr]|\\[^A-Za-z]|[^\\]"
)
_OUTSIDE: tuple[tuple[Kind, str], ...] = (
    ("anchor", r"[$^]|\\[bB]"),
    ("class", r"\[\^?"),
    ("foreign", r"\(\?[-a-zU]+\)"),
    ("group", r"\((?:\?(?:<?[=!]|P?<[^>]+>|[-a-zU]*:|>))?"),
    ("end-group", r"\)"),
    ("bar", r"\|"),
    ("quantifier", r"(?:[*+?]|\{[0-9]+(?:,[0-9]*)?\})\??"),
    ("backreference", r"\\[1-9][0-9]*|\\k<[^>]+>"),
    ("set", rf"\.|{_SET}"),
    ("character", _CHARACTER),
    ("foreign", r"\\.?"),
)
_INSIDE: tuple[tuple[Kind, str], ...] = (
    ("end-class", r"\]"),
    ("set", _SET),
    ("character", _CHARACTER),
    ("foreign", r"\\.?"),
)
# Sorted, inclusive ranges of code points.
Characters = tuple[tuple[int, int], ...]
LAST_CODE_POINT = 0x10FFFF
WORD: Characters = ((48, 57), (65, 90), (95, 95), (97, 122))
LINE_BREAKS: Characters = ((10, 10), (13, 13), (0x2028, 0x2029))
_SPACE: Characters = (
    *((9, 13), (32, 32), (0xA0, 0xA0), (0x1680, 0x1680), (0x2000, 0x200A), (0x2028, 0x2029)),
    *((0x202F, 0x202F), (0x205F, 0x205F), (0x3000, 0x3000), (0xFEFF, 0xFEFF)),
)
# What `\d`, `\w` and `\s` stand for.
CLASSES: dict[str, Characters] = {"d": ((48, 57),), "w": WORD, "s": _SPACE}
_CONTROLS = {"b": 8, "t": 9, "n": 10, "v": 11, "f": 12, "r": 13}


def tokens(pattern: str) -> list[Token]:
    """The tokens' texts, joined, are the pattern."""
    outside, inside = (
        re.compile("|".join(f"({each})" for _, each in rules), re.DOTALL)
        for rules in (_OUTSIDE, _INSIDE)
    )
    found: list[Token] = []
    position, in_class = 0, False
    while match := (inside if in_class else outside).match(pattern, position):
        kind = (_INSIDE if in_class else _OUTSIDE)[(match.lastindex or 0) - 1][0]
        text, position = match[0], match.end()
        if in_class and text == "-" and pattern[position : position + 1] != "]":
            # After the end of a range, or with no member before it, a dash is itself.
            is_first_end = found[-1].kind not in ("class", "dash") and found[-2].kind != "dash"
            kind = "dash" if is_first_end else kind
        found.append(Token(kind, text, match.start(), _point(text) if kind == "character" else -1))
        in_class = kind == "class" or (in_class and kind != "end-class")
    return found


def _point(text: str) -> int:
    letter, rest = text[1:2], text[2:]
    if letter == "u" and "\\" in rest:
        return 0x10000 + (int(rest[:4], 16) - 0xD800) * 0x400 + int(rest[6:], 16) - 0xDC00
    if letter in ("u", "x"):
        return int(rest.strip("{}"), 16)
    if letter == "c":
        return ord(rest) % 32
    if "0" <= letter <= "7":
        return int(text[1:], 8)
    return _CONTROLS.get(letter, ord(text[-1]))


def is_foreign(found: list[Token]) -> bool:
    """Whether a pattern is of another dialect, by a construct that ECMA-262 cannot read at all."""
    return any(
        each.text.startswith(("(?P<", "(?>")) or (each.kind == "foreign" and each.text[0] == "(")
        for each in found
    )


def ecma_tokens(pattern: str) -> list[Token]:
    """The tokens, with each escape that means nothing to ECMA-262 read as its Annex B says.

    So `\\A` is the letter, and `\\1` is an octal escape unless there is a first group.
    """
    found = tokens(pattern)
    if is_foreign(found):
        return found
    groups = [each.text for each in found if captures(each)]
    has_names = any(text != "(" for text in groups)
    read = []
    for token in found:
        if token.kind == "backreference" and token.text[1] == "k":
            is_plain = not has_names
        elif token.kind == "backreference":
            is_plain = float(token.text[1:]) > len(groups)
        else:
            is_plain = token.kind == "foreign" and token.text != "\\"
        read += _as_characters(token) if is_plain else [token]
    return read


def captures(token: Token) -> bool:
    return token.kind == "group" and (
        token.text == "(" or re.search(r"<.+>$", token.text) is not None
    )


def _as_characters(token: Token) -> list[Token]:
    octal = re.match(_OCTAL, token.text)
    # Before anything but a letter, `\\c` is a backslash and a "c".
    plain = token.text[octal.end() :] if octal else token.text[token.text != "\\c" :]
    points = ([_point(octal[0])] if octal else []) + list(map(ord, plain))
    return [Token("character", chr(point), token.start, point) for point in points]
