"""Many different values for one goal, as unique items and the keys of a large object need."""

from __future__ import annotations

import itertools
import string
from collections.abc import Hashable, Iterator
from typing import Any

from computespec.kit.schemas.solver.evaluation import Evaluation, identity
from computespec.kit.schemas.solver.search import Goal, Search

_ALPHABETS = (string.ascii_lowercase, string.ascii_uppercase, string.digits)
_MOST_MISSES = 12


def different_values(search: Search, goal: Goal) -> Iterator[Any]:
    """Every value for the goal, once. Most come from varying one, which needs no search."""
    whole = search.terms.all(goal)
    seen: dict[Hashable, Any] = {}
    while found := search.solve(goal | {-search.terms.among(seen.values())}):
        for series in itertools.chain([iter([found.value])], _variations(found.value)):
            misses = 0
            for value in series:
                search.clock.check()
                key = identity(value)
                fits = value is found.value or Evaluation(search.terms, value).holds(whole)
                if fits and key not in seen:
                    seen[key], misses = value, 0
                    yield value
                elif (misses := misses + 1) > _MOST_MISSES:
                    break


def _variations(value: Any) -> Iterator[Iterator[Any]]:
    """Series of values that each differ from `value` in one place."""
    if isinstance(value, str):
        for alphabet in _ALPHABETS:
            yield (value[: -len(end)] + end for end in _words(alphabet))
            yield (value + end for end in _words(alphabet))
    elif isinstance(value, int | float) and not isinstance(value, bool):
        yield itertools.count(value + 1)
    elif isinstance(value, dict):
        for key, entry in value.items():
            for series in _variations(entry):
                yield (value | {key: each} for each in series)
    elif isinstance(value, list) and value:
        for series in _variations(value[-1]):
            yield ([*value[:-1], each] for each in series)


def _words(alphabet: str) -> Iterator[str]:
    for length in itertools.count(1):
        yield from map("".join, itertools.product(alphabet, repeat=length))
