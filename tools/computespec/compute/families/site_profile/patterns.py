"""`mention_pattern`: parsed by the grammar of the prose, and run by RE2 in linear time.

RE2 is handed nothing that it could read in a way of its own: every set of characters is spelt out.
"""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from computespec.compute.families.site_profile.character_sets import (
    Ranges,
    complement,
    in_any_case,
    in_re2,
    named_set,
)

MOST_REPEATS = 1000
_COUNT = "0|[1-9][0-9]*"
_REPEAT = rf"(?:[*+?]|\{{({_COUNT})(?:,({_COUNT})?)?\}})\??"
_NAME = r"[A-Za-z_\x80-\U0010ffff][0-9A-Za-z_\x80-\U0010ffff]*"
_CONTROLS = {"a": "\a", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
# What other syntaxes put where an atom belongs, and why this one does not.
_REFUSED = {
    r"\(\?[=!]": "uses a lookahead, {}, and lookaround cannot be matched in linear time",
    r"\(\?<[=!]": "uses a lookbehind, {}, and lookaround cannot be matched in linear time",
    r"\\[1-9]|\(\?P=": "uses a backreference, {}, which cannot be matched in linear time",
    r"\{,[0-9]*\}": "uses {}, which RE2 reads as plain text; give the lower bound too",
    r"\\[zZ]": "uses {}, which only one of Python and RE2 knows; use $",
    r"\(\?[ims]+\)": "has the flags {}, which belong at its very start",
    _REPEAT: "has the repeat {} with no character, class or group before it",
}
# RE2 searches bytes, so `\B` holds inside a character too. There, no whole character follows.
_BETWEEN_CHARACTERS = r"(?:(?s:.)|\z)"
# Enough for the largest pattern that the grammar allows.
_RE2_MEMORY = 256 * 1024 * 1024


class PatternError(ValueError):
    """A pattern outside the grammar. The message completes a sentence about the pattern."""


@lru_cache(maxsize=16)
def compile_pattern(source: str) -> Any:
    """An RE2 pattern that searches UTF-8 bytes. Of a match, only the start means anything."""
    import re2

    options = re2.Options()
    options.log_errors, options.max_mem = False, _RE2_MEMORY
    return re2.compile(f"{_Parser(source).pattern()}{_BETWEEN_CHARACTERS}".encode(), options)


class _Piece(NamedTuple):
    re2: str
    # The largest product of nested counts in it.
    weight: int = 1


class _Parser:
    """Translates a pattern, by one method for each rule. `flags` are the letters that are on."""

    def __init__(self, source: str) -> None:
        self._rest = source
        self._names: set[str] = set()

    def pattern(self) -> str:
        flags = {"i"}
        while setting := self._take(r"\(\?([ims]+)\)"):
            flags.update(setting[1])
        choice = self._choice(flags)
        if self._rest:
            raise PatternError("has a ) that closes no group; write \\) for the character")
        return choice.re2

    def _choice(self, flags: set[str]) -> _Piece:
        pieces = []
        while self._rest and not self._rest.startswith(")"):
            if mark := self._take(r"[|^$]|\\[AbB]"):
                pieces.append(_Piece(_mark_in_re2(mark[0], "m" in flags)))
            else:
                pieces.append(self._repeated(self._atom(flags)))
        weight = max((each.weight for each in pieces), default=1)
        return _Piece(f"(?:{''.join(each.re2 for each in pieces)})", weight)

    def _repeated(self, atom: _Piece) -> _Piece:
        repeat = self._take(_REPEAT)
        if repeat is None:
            return atom
        least = int(repeat[1] or 0)
        most = int(repeat[2] or least)
        if most < least:
            raise PatternError(f"has the repeat {repeat[0]}, whose counts are the wrong way round")
        weight = atom.weight * max(most, 1)
        if weight > MOST_REPEATS:
            raise PatternError(
                f"repeats something {weight:,} times at {repeat[0]}; the limit is "
                f"{MOST_REPEATS:,}, with the counts of nested repeats multiplied"
            )
        return _Piece(atom.re2 + repeat[0], weight)

    def _atom(self, flags: set[str]) -> _Piece:
        for form, why in _REFUSED.items():
            if refused := self._take(form):
                raise PatternError(why.format(refused[0]))
        if self._take(r"\("):
            return self._group(flags)
        if self._take(r"\."):
            return _Piece("(?s:.)" if "s" in flags else ".")
        if self._take(r"\["):
            return _Piece(in_re2(self._class("i" in flags)))
        return _Piece(in_re2(self._member("i" in flags)))

    def _group(self, flags: set[str]) -> _Piece:
        if named := self._take(rf"\?P<({_NAME})>"):
            if named[1] in self._names:
                raise PatternError(f"has two groups called {named[1]}")
            self._names.add(named[1])
        elif setting := self._take(r"\?([ims]*)(?:-([ims]+))?:"):
            on, off = set(setting[1]), set(setting[2] or "")
            if on & off:
                raise PatternError(f"turns one flag both on and off, in ({setting[0]}")
            flags = (flags | on) - off
        elif self._rest.startswith("?"):
            raise PatternError(
                "has a group that opens with none of (, (?:, (?P<name> and flags such as (?s-i:"
            )
        choice = self._choice(flags)
        if not self._take(r"\)"):
            raise PatternError("has a ( that is never closed; write \\( for the character")
        return choice

    def _class(self, ignore_case: bool) -> Ranges:
        negated = self._take(r"\^")
        ranges: Ranges = []
        while not (ranges and self._take(r"\]")):
            if posix := self._take(r"\[:(?:\\.|[^\]\\])*\\?:\]"):
                raise PatternError(
                    f"uses a POSIX class, {posix[0]}, which Python reads differently"
                )
            ranges += self._member(ignore_case, in_class=True)
        return complement(ranges) if negated else ranges

    def _member(self, ignore_case: bool, in_class: bool = False) -> Ranges:
        """A character or a named set, or in a class a range too."""
        if named := self._take(r"\\([dDsSwW])"):
            if in_class and self._take(r"-[^\]]"):
                raise PatternError(f"has a range that starts with {named[0]}; write \\- for a dash")
            return named_set(named[1], ignore_case)
        first = last = self._character()
        if in_class and self._take(r"-(?!\])"):
            last = self._character()
        if last < first:
            raise PatternError(f"has a range that runs backwards, from {first!r} to {last!r}")
        return in_any_case([(first, last)]) if ignore_case else [(first, last)]

    def _character(self) -> str:
        if hexadecimal := self._take(r"\\x([0-9A-Fa-f]{2})"):
            return chr(int(hexadecimal[1], 16))
        if octal := self._take(r"\\(0[0-7]{0,2})"):
            return chr(int(octal[1], 8))
        if control := self._take(r"\\([afnrtv])"):
            return _CONTROLS[control[1]]
        if literal := self._take(r"[^\\]|\\[\x00-/:-@\[-`{-\x7f]"):
            return literal[0][-1]
        if self._rest:
            raise PatternError(f"has {self._rest[:2]} where a character belongs, and that is none")
        raise PatternError("has a [ that is never closed; write \\[ for the character")

    def _take(self, form: str) -> re.Match[str] | None:
        match = re.match(form, self._rest)
        if match:
            self._rest = self._rest[match.end() :]
        return match


def _mark_in_re2(mark: str, multiline: bool) -> str:
    """An anchor, a boundary or the bar between choices, as RE2 spells it."""
    if mark == "$":
        # Python's `$` also holds before a final LF, which RE2 cannot look ahead to.
        return r"(?:(?m:$)|\n\z)" if multiline else r"(?:\n?\z)"
    return "(?m:^)" if mark == "^" and multiline else mark
