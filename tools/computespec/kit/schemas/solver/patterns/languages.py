"""The strings that match some patterns and miss others, shortest first."""

import itertools
import string
from collections.abc import Iterator

from computespec.kit.schemas.pattern_tokens import LAST_CODE_POINT, Characters
from computespec.kit.schemas.solver.limits import LONGEST_STRING, Clock, Undecided
from computespec.kit.schemas.solver.patterns.automata import (
    FAILED,
    MATCHED,
    START,
    Automaton,
    contains,
)

# One state of each automaton.
_State = tuple[int, ...]
_READABLE = string.ascii_lowercase + string.digits + string.ascii_uppercase + "-_./ "
_READABLE += "".join(each for each in string.punctuation if each not in _READABLE)
_LONG = 1000
_SURROGATES = range(0xD800, 0xE000)


class _Letter:
    """Characters that no pattern tells apart."""

    def __init__(self, ranges: Characters) -> None:
        self._ranges = ranges
        self._readable = [each for each in _READABLE if contains(ranges, ord(each))]
        self.point = ord(next(iter(self)))
        self.rank = _READABLE.index(self._readable[0]) if self._readable else 128 + self.point

    def __iter__(self) -> Iterator[str]:
        yield from self._readable
        # Controls last.
        for floor, ceiling in ((0xA1, LAST_CODE_POINT), (0x7F, 0xA0), (0, 0x1F)):
            for low, high in self._ranges:
                yield from map(chr, range(max(low, floor), min(high, ceiling) + 1))


class Language:
    def __init__(self, demands: list[tuple[Automaton, bool]], clock: Clock) -> None:
        """`demands` pairs each automaton with whether it has to accept."""
        self._demands = demands
        self._clock = clock
        self._letters = _alphabet({each for automaton, _ in demands for each in automaton.sets})
        self._onward: dict[_State, set[_State]] = {}
        self._back: dict[_State, list[tuple[_State, _Letter]]] = {}
        self._layers: dict[frozenset[_State], tuple[list[_State], frozenset[_State]]] = {}

    def strings(self, shortest: int, longest: float) -> Iterator[str]:
        """Every string with a length in the range. If it ends, there are no others."""
        # The states that strings of each length lead to. In the end the layers repeat.
        layers = [frozenset([(START,) * len(self._demands)])]
        barren: set[frozenset[_State]] = set()
        reached: set[_State] = set()
        inhabited = False
        while True:
            length, layer = len(layers) - 1, layers[-1]
            if length > longest or layer in barren or not (inhabited or layer - reached):
                return
            accepting, following = self._expand(layer)
            if not inhabited:
                inhabited = bool(accepting)
                reached |= layer
            if not accepting:
                barren.add(layer)
            else:
                barren.clear()
            if accepting and length >= shortest:
                for state in accepting:
                    yield from self._spellings(state, layers)
            elif accepting and shortest > LONGEST_STRING and layer in layers[-64:-1]:
                raise Undecided(f"a witness would need a string of {shortest:,} characters")
            elif accepting and following == layer and shortest <= LONGEST_STRING:
                layers += [layer] * (shortest - length - 1)
            if length % 256 == 0:
                self._clock.check()
            layers.append(following)

    def _expand(self, layer: frozenset[_State]) -> tuple[list[_State], frozenset[_State]]:
        if layer not in self._layers:
            self._clock.check()
            following = frozenset().union(*map(self._successors, layer))
            self._layers[layer] = sorted(filter(self._accepts, layer)), following
        return self._layers[layer]

    def _accepts(self, state: _State) -> bool:
        pairs = zip(self._demands, state, strict=True)
        return all(automaton.accepts(own) == wanted for (automaton, wanted), own in pairs)

    def _successors(self, state: _State) -> set[_State]:
        if state not in self._onward:
            self._clock.check()
            onward = set()
            for letter in self._letters:
                after = []
                for (automaton, wanted), own in zip(self._demands, state, strict=True):
                    after.append(automaton.step(own, letter.point))
                    if after[-1] == (FAILED if wanted else MATCHED):
                        break
                else:
                    onward.add(tuple(after))
                    self._back.setdefault(tuple(after), []).append((state, letter))
            self._onward[state] = onward
        return self._onward[state]

    def _spellings(self, last: _State, layers: list[frozenset[_State]]) -> Iterator[str]:
        """Walks back from the last layer, on a stack of its own since strings can be long."""

        def ways_into(state: _State, length: int) -> Iterator[tuple[_State, str]]:
            for earlier, letter in self._back[state]:
                if earlier in layers[length - 1]:
                    for character in letter:
                        yield earlier, character

        length = len(layers) - 1
        if length == 0 or length > _LONG:
            # One is usually enough, and can be had without the stack.
            first: dict[tuple[_State, int], tuple[_State, str]] = {}
            state, text = last, []
            for index in range(length, 0, -1):
                key = state, id(layers[index - 1])
                state, character = first.get(key) or first.setdefault(
                    key, next(ways_into(state, index))
                )
                text.append(character)
            yield "".join(reversed(text))
        stack, text = [ways_into(last, length)] if length else [], [""] * length
        while stack:
            way = next(stack[-1], None)
            if way is None:
                stack.pop()
                continue
            left = length - len(stack)
            text[left] = way[1]
            if left:
                stack.append(ways_into(way[0], left))
            else:
                yield "".join(text)


def _alphabet(sets: set[Characters]) -> list[_Letter]:
    cuts = {0, _SURROGATES.start, _SURROGATES.stop, LAST_CODE_POINT + 1}
    cuts.update(cut for each in sets for low, high in each for cut in (low, high + 1))
    alike: dict[tuple[bool, ...], list[tuple[int, int]]] = {}
    for low, stop in itertools.pairwise(sorted(cuts)):
        if low not in _SURROGATES:
            alike.setdefault(tuple(contains(each, low) for each in sets), []).append(
                (low, stop - 1)
            )
    return sorted((_Letter(tuple(each)) for each in alike.values()), key=lambda each: each.rank)
