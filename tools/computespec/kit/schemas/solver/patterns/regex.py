"""Reads an ECMA-262 pattern into a tree whose leaves are sets of code points."""

import re
from functools import cache
from typing import Any

import regress

from computespec.kit.base.text import quote
from computespec.kit.schemas.matching import as_ecma
from computespec.kit.schemas.solver.limits import Undecided

# Sorted, inclusive ranges of code points.
Characters = tuple[tuple[int, int], ...]
# ("set", characters), ("sequence", trees), ("choice", trees), ("repeat", tree, least, most),
# ("ahead" or "behind", tree, wanted), or an assertion: ("^",), ("$",), ("b",), ("B",).
Tree = tuple[Any, ...]

LAST_CODE_POINT = 0x10FFFF
WORD: Characters = ((48, 57), (65, 90), (95, 95), (97, 122))
_LINE_BREAKS: Characters = ((10, 10), (13, 13), (0x2028, 0x2029))
_SPACE: Characters = (
    *((9, 13), (32, 32), (0xA0, 0xA0), (0x1680, 0x1680), (0x2000, 0x200A), (0x2028, 0x2029)),
    *((0x202F, 0x202F), (0x205F, 0x205F), (0x3000, 0x3000), (0xFEFF, 0xFEFF)),
)
_CLASSES: dict[str, Characters] = {"d": ((48, 57),), "w": WORD, "s": _SPACE}
_CONTROLS = {"t": 9, "n": 10, "v": 11, "f": 12, "r": 13, "b": 8}
_BLOCK = 0x800
_SHORT_REPEATS = {"*": (0, None), "+": (1, None), "?": (0, 1)}


def in_ecma_spelling(pattern: str) -> str:
    """Without another dialect's flags and names. It matches much the same, so it gives guesses."""
    if as_ecma(pattern)[0] is not None:
        return pattern
    return re.sub(r"\(\?[-a-zU]+\)|(?<=\()\?P<\w+>|\\[AzZ]", "", pattern)


def parse(pattern: str, loosely: bool = False) -> Tree:
    """Raises `Undecided` for what no automaton here can stand for.

    Read `loosely` it may match more: a lookaround asks nothing, and a backreference is any text.
    """
    return _Parser(pattern, loosely).choice()


def complement(characters: Characters) -> Characters:
    gaps, start = [], 0
    for low, high in (*sorted(characters), (LAST_CODE_POINT + 1, 0)):
        if low > start:
            gaps.append((start, low - 1))
        start = max(start, high + 1)
    return tuple(gaps)


def _looks_ahead(tree: Tree) -> bool:
    if tree[0] in ("sequence", "choice"):
        return any(map(_looks_ahead, tree[1]))
    if tree[0] in ("repeat", "behind"):
        return _looks_ahead(tree[1])
    return tree[0] not in ("set", "^")


class _Parser:
    """An engine has accepted the pattern, so it is taken to be well formed."""

    def __init__(self, pattern: str, loosely: bool) -> None:
        self._loosely = loosely
        self._pattern = pattern
        self._position = 0
        compiled, self._unicode = as_ecma(pattern)
        if compiled is None:
            raise self._refusal("syntax that is not ECMA-262")

    def choice(self) -> Tree:
        options: list[list[Tree]] = [[]]
        while not self._take(r"\)|\Z"):
            if self._take(r"\|"):
                options.append([])
            else:
                options[-1].append(self._repeated(self._atom()))
        return "choice", [("sequence", option) for option in options]

    def _take(self, expression: str) -> re.Match[str] | None:
        found = re.compile(expression, re.DOTALL).match(self._pattern, self._position)
        if found:
            self._position = found.end()
        return found

    def _refusal(self, what: str) -> Undecided:
        return Undecided(f"the pattern {quote(self._pattern)} has {what}")

    def _repeated(self, tree: Tree) -> Tree:
        if short := self._take(r"([*+?])\??"):
            return "repeat", tree, *_SHORT_REPEATS[short[1]]
        if counted := self._take(r"\{([0-9]+)(,?)([0-9]*)\}\??"):
            least, comma, most = counted.groups()
            return "repeat", tree, int(least), int(most) if most else None if comma else int(least)
        return tree

    def _atom(self) -> Tree:
        if anchor := self._take(r"[$^]|\\[bB]"):
            return (anchor[0][-1],)
        if self._loosely and self._take(r"\(\?<?[=!]"):
            self.choice()
            return "sequence", []
        if self._loosely and self._take(r"\\([1-9][0-9]*|k<\w+>)"):
            return "repeat", ("set", ((0, LAST_CODE_POINT),)), 0, None
        if ahead := self._take(r"\(\?([=!])"):
            return "ahead", self.choice(), ahead[1] == "="
        if behind := self._take(r"\(\?<([=!])"):
            if _looks_ahead(inner := self.choice()):
                raise self._refusal("a lookbehind that also looks ahead")
            return "behind", inner, behind[1] == "="
        if self._take(r"\((\?:|\?<[^>]+>|(?!\?))"):
            return self.choice()
        if self._take(r"\(|\{,"):
            raise self._refusal("a modifier, or a count that engines read differently")
        if opening := self._take(r"\[\^?"):
            outside = complement(self._class())
            return "set", outside if opening[0] == "[^" else complement(outside)
        return "set", complement(_LINE_BREAKS) if self._take(r"\.") else self._characters()

    def _class(self) -> Characters:
        members: list[tuple[int, int]] = []
        while not self._take(r"\]"):
            first = self._characters()
            if not self._take(r"-(?!\])"):
                members += first
                continue
            last = self._characters()
            if all(len(end) == 1 and end[0][0] == end[0][1] for end in (first, last)):
                members.append((first[0][0], last[0][0]))
            else:
                members += (*first, (ord("-"), ord("-")), *last)
        return tuple(members)

    def _characters(self) -> Characters:
        if named := self._take(r"\\([dwsDWS])"):
            members = _CLASSES[named[1].lower()]
            return members if named[1].islower() else complement(members)
        if self._unicode and (named := self._take(r"\\[pP]\{[^}]+\}")):
            return _property(named[0])
        point = self._code_point()
        if 0xD800 <= point <= 0xDFFF or (point > 0xFFFF and not self._unicode):
            raise self._refusal("a surrogate, which engines read differently")
        return ((point, point),)

    def _code_point(self) -> int:
        if control := self._take(r"\\([tnvfrb])"):
            return _CONTROLS[control[1]]
        if control := self._take(r"\\c([A-Za-z])"):
            return ord(control[1]) % 32
        if self._take(r"\\0(?![0-9])"):
            return 0
        if number := self._take(r"\\x([0-9A-Fa-f]{2})|\\u([0-9A-Fa-f]{4})"):
            return int(number[1] or number[2], 16)
        if self._unicode and (number := self._take(r"\\u\{([0-9A-Fa-f]+)\}")):
            return int(number[1], 16)
        if literal := self._take(r"\\[^A-Za-z0-9]|[^\\]"):
            return ord(literal[0][-1])
        raise self._refusal("a backreference or an unknown escape")


@cache
def _property(escape: str) -> Characters:
    """The members of a Unicode property, as the engine has them."""
    ranges = []
    runs = regress.Regex(f"{escape}+", "u")
    # In blocks, since the engine goes over the whole text for each match.
    for start in (*range(0, 0xD800, _BLOCK), *range(0xE000, LAST_CODE_POINT, _BLOCK)):
        text = "".join(map(chr, range(start, start + _BLOCK)))
        encoded = text.encode()
        for found in runs.find_iter(text) or ():
            run = encoded[found.range()].decode()
            ranges.append((ord(run[0]), ord(run[-1])))
    return complement(complement(tuple(ranges)))
