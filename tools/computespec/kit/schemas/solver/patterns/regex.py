"""Reads an ECMA-262 pattern into a tree whose leaves are sets of code points."""

from functools import cache
from typing import Any

import regress

from computespec.kit.base.text import quote
from computespec.kit.schemas.matching import as_ecma
from computespec.kit.schemas.pattern_tokens import (
    CLASSES,
    LAST_CODE_POINT,
    LINE_BREAKS,
    Characters,
    Kind,
    Token,
    ecma_tokens,
    tokens,
)
from computespec.kit.schemas.solver.limits import Undecided

# ("set", characters), ("sequence", trees), ("choice", trees), ("repeat", tree, least, most),
# ("ahead" or "behind", tree, wanted), or an assertion: ("^",), ("$",), ("b",), ("B",).
Tree = tuple[Any, ...]

_BLOCK = 0x800
_SHORT_REPEATS = {"*": (0, None), "+": (1, None), "?": (0, 1)}


def in_ecma_spelling(pattern: str) -> str:
    """Drop another dialect's flags and names. What is left matches much the same strings."""
    if as_ecma(pattern)[0] is not None:
        return pattern
    own = (each.text for each in tokens(pattern) if each.kind != "foreign")
    return "".join("(" if text.startswith("(?P<") else text for text in own)


def parse(pattern: str, loosely: bool = False) -> Tree:
    """Read a pattern. Raises `Undecided` for what no automaton here can stand for.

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
    """Builds the tree of a pattern that an engine has accepted, and so is well formed."""

    def __init__(self, pattern: str, loosely: bool) -> None:
        self._loosely = loosely
        self._pattern = pattern
        self._tokens = ecma_tokens(pattern)[::-1]
        if as_ecma(pattern)[0] is None:
            raise self._refusal("syntax that is not ECMA-262")

    def choice(self) -> Tree:
        options: list[list[Tree]] = [[]]
        while self._tokens and not self._take("end-group"):
            if self._take("bar"):
                options.append([])
            else:
                options[-1].append(self._repeated(self._atom(self._tokens.pop())))
        return "choice", [("sequence", option) for option in options]

    def _take(self, kind: Kind) -> Token | None:
        return self._tokens.pop() if self._tokens and self._tokens[-1].kind == kind else None

    def _refusal(self, what: str) -> Undecided:
        return Undecided(f"the pattern {quote(self._pattern)} has {what}")

    def _repeated(self, tree: Tree) -> Tree:
        if not (quantifier := self._take("quantifier")):
            return tree
        if short := _SHORT_REPEATS.get(quantifier.text[0]):
            return "repeat", tree, *short
        least, comma, most = quantifier.text.strip("{}?").partition(",")
        return "repeat", tree, int(least), int(most) if most else None if comma else int(least)

    def _atom(self, token: Token) -> Tree:
        if token.kind == "anchor":
            return (token.text[-1],)
        if token.kind == "group":
            return self._group(token.text)
        if token.kind == "backreference" and self._loosely:
            return "repeat", ("set", ((0, LAST_CODE_POINT),)), 0, None
        if token.kind == "class":
            outside = complement(self._class())
            return "set", outside if token.text == "[^" else complement(outside)
        return "set", self._characters(token)

    def _group(self, opening: str) -> Tree:
        inner = self.choice()
        if opening[-1] not in "=!":
            if opening not in ("(", "(?:") and not opening.startswith("(?<"):
                raise self._refusal("a modifier")
            return inner
        if self._loosely:
            return "sequence", []
        if "<" in opening and _looks_ahead(inner):
            raise self._refusal("a lookbehind that also looks ahead")
        return "behind" if "<" in opening else "ahead", inner, opening[-1] == "="

    def _class(self) -> Characters:
        members: list[tuple[int, int]] = []
        while not self._take("end-class"):
            first = self._characters(self._tokens.pop())
            if not self._take("dash"):
                members += first
                continue
            last = self._characters(self._tokens.pop())
            if all(len(end) == 1 and end[0][0] == end[0][1] for end in (first, last)):
                members.append((first[0][0], last[0][0]))
            else:
                members += (*first, (ord("-"), ord("-")), *last)
        return tuple(members)

    def _characters(self, token: Token) -> Characters:
        kind, text, _, point = token
        if kind == "character":
            return ((point, point),)
        if kind != "set":
            raise self._refusal("a backreference")
        if text == ".":
            return complement(LINE_BREAKS)
        if members := CLASSES.get(text[1].lower()):
            return members if text[1].islower() else complement(members)
        if not as_ecma(text)[1]:
            raise self._refusal("a property that ECMA-262 does not have")
        return _property(text)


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
