"""Leaves the optional properties of a wide object out of a search that is not about them.

Otherwise each question about one of a thousand fields or definitions would go over them all.
"""

from contextlib import suppress
from typing import NamedTuple

from computespec.kit.schemas.solver.facts import Found
from computespec.kit.schemas.solver.limits import Undecided
from computespec.kit.schemas.solver.search import Goal, Search
from computespec.kit.schemas.solver.terms import Op, Term

_WIDE = 32


class _Parts(NamedTuple):
    """The conjuncts of a term."""

    # By key, those that say nothing of an object without it.
    optional: dict[str, list[Term]]
    others: list[Term]
    # The keys that the others name.
    named: set[str]


class Relevance:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._terms = search.terms
        self._parts: dict[Term, _Parts] = {}

    def solve(self, goal: Goal) -> Found | None:
        """As `Search.solve`. A proof from less still holds, as does a value without those keys."""
        parts = [self._parts_of(each) for term in goal for each in self._opened(term)]
        if all(len(each.optional) < _WIDE for each in parts):
            return self._search.solve(goal)
        keys = set[str]().union(*(each.named for each in parts))
        asked = [term for each in parts for term in each.others]
        asked += [term for each in parts for key in keys for term in each.optional.get(key, ())]
        with suppress(Undecided):
            found = self._search.solve(frozenset(asked))
            held = found.value.keys() - keys if found and isinstance(found.value, dict) else ()
            if not any(key in each.optional for each in parts for key in held):
                return found
        return self._search.solve(goal)

    def _opened(self, term: Term) -> tuple[Term, ...]:
        """A question is often a few terms put together, of which one is met again and again."""
        op, _, parts = self._terms.nodes[abs(term)]
        return parts if term > 0 and op == Op.ALL and len(parts) < _WIDE else (term,)

    def _parts_of(self, whole: Term) -> _Parts:
        if whole not in self._parts:
            parts = self._parts[whole] = _Parts({}, [], set())
            for term in self._terms.conjuncts(whole):
                op, key, _ = self._terms.nodes[abs(term)]
                if term < 0 and op == Op.FIELD:
                    parts.optional.setdefault(key, []).append(term)
                else:
                    parts.others.append(term)
            parts.named.update(self._keys_in(parts.others))
        return self._parts[whole]

    def _keys_in(self, terms: list[Term]) -> set[str]:
        keys, pending, seen = set(), list(terms), set()
        while pending:
            term = abs(self._terms.canonical(pending.pop()))
            op, key, parts = self._terms.nodes[term]
            if op == Op.FIELD:
                keys.add(key)
            elif op in (Op.ALL, Op.SEVERAL) and term not in seen:
                seen.add(term)
                pending += parts
        return keys
