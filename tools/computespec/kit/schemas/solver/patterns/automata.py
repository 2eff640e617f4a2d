"""A pattern as a deterministic automaton, whose states are made as they are reached."""

from bisect import bisect_right
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from computespec.kit.base.text import quote
from computespec.kit.schemas.pattern_tokens import LAST_CODE_POINT, WORD, Characters
from computespec.kit.schemas.solver.limits import Undecided
from computespec.kit.schemas.solver.patterns.regex import Tree, parse

# A match is under way along any of some threads. A thread needs all of its members: positions in
# the pattern, and for each negative lookahead the threads that all have to fail.
_Threads = frozenset[frozenset[Any]]
_FAILED: _Threads = frozenset()
_MATCHED: _Threads = frozenset([frozenset()])
_END = -1
_MOST_POSITIONS = 50_000
FAILED, MATCHED, START = 0, 1, 2


def contains(characters: Characters, point: int) -> bool:
    index = bisect_right(characters, (point, LAST_CODE_POINT))
    return index > 0 and point <= characters[index - 1][1]


class _Before(NamedTuple):
    """What matters about the text so far."""

    # Its last character: "start", "word" or "other".
    last: str
    # The state of each lookbehind's automaton.
    behind: tuple[int, ...] = ()


_DECIDED = _Before("other")


class Automaton:
    """Accepts the strings in which the pattern is found."""

    def __init__(self, pattern: str, tree: Tree) -> None:
        self._pattern = pattern
        self._positions: list[tuple[Any, ...]] = [("match",)]
        # The sets of characters that it tells apart.
        self.sets: set[Characters] = set()
        self._lookbehinds: list[Automaton] = []
        # By the identity of its tree, since a count builds the same one many times.
        self._lookbehind_numbers: dict[int, int] = {}
        if not _anchored(tree):
            tree = "sequence", [("repeat", ("set", ((0, LAST_CODE_POINT),)), 0, None), tree]
        start = frozenset([frozenset([self._build(tree, 0)])])
        self._sees_words = any(position[0] in ("b", "B") for position in self._positions)
        at_start = _Before("start", (START,) * len(self._lookbehinds))
        self._states = [(_FAILED, _DECIDED), (_MATCHED, _DECIDED), (start, at_start)]
        self._numbers = {state: number for number, state in enumerate(self._states)}
        self._steps: dict[tuple[int, int], int] = {}
        self._moves: dict[tuple[int, _Before, int], _Threads] = {}

    def step(self, state: int, point: int) -> int:
        if state < START:
            return state
        if (state, point) not in self._steps:
            threads, before = self._states[state]
            threads = self._advance(threads, before, point)
            is_decided = threads in (_FAILED, _MATCHED)
            after = threads, _DECIDED if is_decided else self._having_read(before, point)
            if after not in self._numbers:
                self._states.append(after)
                self._numbers[after] = len(self._states) - 1
            self._steps[state, point] = self._numbers[after]
        return self._steps[state, point]

    def accepts(self, state: int) -> bool:
        return self.step(state, _END) == MATCHED

    def matches(self, text: str) -> bool:
        state = START
        for character, run in groupby(text):
            for _ in run:
                state, before = self.step(state, ord(character)), state
                if state == before:
                    break
            if state < START:
                break
        return self.accepts(state)

    def _having_read(self, before: _Before, point: int) -> _Before:
        last = "word" if self._sees_words and contains(WORD, point) else "other"
        pairs = zip(self._lookbehinds, before.behind, strict=True)
        return _Before(last, tuple(machine.step(state, point) for machine, state in pairs))

    def _add(self, *position: Any) -> int:
        if len(self._positions) > _MOST_POSITIONS:
            raise Undecided(f"the pattern {quote(self._pattern)} has too large a count")
        self._positions.append(position)
        return len(self._positions) - 1

    def _build(self, tree: Tree, then: int) -> int:
        """The position at which `tree` starts, given the one that follows it."""
        match tree:
            case "set", characters:
                self.sets.add(characters)
                return self._add("set", then, characters)
            case "sequence", parts:
                for part in reversed(parts):
                    then = self._build(part, then)
                return then
            case "choice", options:
                return self._add("fork", *(self._build(option, then) for option in options))
            case "ahead", inner, wanted:
                return self._add("ahead", then, self._build(inner, 0), wanted)
            case "behind", inner, wanted:
                # It holds wherever the text so far ends in a match.
                if id(inner) not in self._lookbehind_numbers:
                    self._lookbehind_numbers[id(inner)] = len(self._lookbehinds)
                    machine = Automaton(self._pattern, ("sequence", [inner, ("$",)]))
                    self._lookbehinds.append(machine)
                    self.sets |= machine.sets
                return self._add("behind", then, self._lookbehind_numbers[id(inner)], wanted)
            case "repeat", inner, least, most:
                start = then
                if most is None:
                    start = self._add("fork")
                    self._positions[start] = "fork", then, self._build(inner, start)
                for _ in range((most or least) - least):
                    start = self._add("fork", then, self._build(inner, start))
                for _ in range(least):
                    start = self._build(inner, start)
                return start
        if tree[0] in ("b", "B"):
            self.sets.add(WORD)
        return self._add(tree[0], then)

    def _advance(self, threads: _Threads, before: _Before, point: int) -> _Threads:
        advanced: set[frozenset[Any]] = set()
        for thread in threads:
            together = _MATCHED
            for member in thread:
                if isinstance(member, int):
                    key = member, before, point
                    if key not in self._moves:
                        self._moves[key] = self._move(*key, frozenset())
                    together = _both(together, self._moves[key])
                else:
                    together = _both(together, _negated(self._advance(member, before, point)))
            advanced |= together
        return _MATCHED if frozenset() in advanced else frozenset(advanced)

    def _move(self, start: int, before: _Before, point: int, passed: frozenset[int]) -> _Threads:
        """The threads left once `point` is read. `passed` holds the lookaheads on the way here."""
        threads: set[frozenset[Any]] = set()
        pending, seen = [start], set(passed)
        while pending:
            number = pending.pop()
            if number in seen:
                continue
            seen.add(number)
            match self._positions[number]:
                case ("match",):
                    return _MATCHED
                case "fork", *targets:
                    pending += targets
                case "set", then, characters:
                    if contains(characters, point):
                        threads.add(frozenset([then]))
                case "ahead", then, inner, wanted:
                    look = self._move(inner, before, point, frozenset())
                    rest = self._move(then, before, point, passed | {number})
                    threads |= _both(look if wanted else _negated(look), rest)
                case "behind", then, index, wanted:
                    if self._lookbehinds[index].accepts(before.behind[index]) == wanted:
                        pending.append(then)
                case anchor, then:
                    if _holds(anchor, before.last, point):
                        pending.append(then)
        return _MATCHED if frozenset() in threads else frozenset(threads)


@lru_cache(maxsize=512)
def automaton(pattern: str, loosely: bool = False) -> Automaton | str:
    """The pattern's automaton, or why it has none."""
    try:
        return Automaton(pattern, parse(pattern, loosely))
    except Undecided as why:
        return str(why)


def _holds(anchor: str, before: str, point: int) -> bool:
    if anchor in "^$":
        return before == "start" if anchor == "^" else point == _END
    return ((before == "word") != contains(WORD, point)) == (anchor == "b")


def _both(left: _Threads, right: _Threads) -> _Threads:
    return right if left is _MATCHED else frozenset(a | b for a in left for b in right)


def _negated(threads: _Threads) -> _Threads:
    if threads in (_FAILED, _MATCHED):
        return _FAILED if threads else _MATCHED
    return frozenset([frozenset([threads])])


def _anchored(tree: Tree) -> bool:
    if tree[0] == "choice":
        return all(map(_anchored, tree[1]))
    if tree[0] == "sequence":
        return any(map(_anchored, tree[1][:1]))
    return bool(tree[0] == "^")
