"""Whether a term holds of a value: True, False, or None where that is not known."""

from collections.abc import Container, Hashable, Iterable
from typing import Any

from computespec.kit.schemas.compiled import compiled_test
from computespec.kit.schemas.first_engine import GaveUp
from computespec.kit.schemas.solver.formats import has_format
from computespec.kit.schemas.solver.narrowing import narrow
from computespec.kit.schemas.solver.patterns.automata import automaton
from computespec.kit.schemas.solver.terms import FALSE, KINDS, TRUE, Op, Term, Terms, exact, kind_of


def identity(value: Any) -> Hashable:
    """A hashable form that is equal for values that JSON takes to be equal."""
    if isinstance(value, dict):
        return frozenset((key, identity(each)) for key, each in value.items())
    if isinstance(value, list):
        return "array", *map(identity, value)
    return kind_of(value), exact(value)


def matches(pattern: str, text: str) -> bool | None:
    machine = automaton(pattern)
    if not isinstance(machine, str):
        return machine.matches(text)
    try:
        return compiled_test({"pattern": pattern})(text)
    except GaveUp:
        return None


class Evaluation:
    """Evaluates terms on one value, remembering what it has worked out."""

    def __init__(self, terms: Terms, value: Any, unknown: Container[int] = ()) -> None:
        """`unknown` holds the identities of the strings in it that stand for any value."""
        self._terms = terms
        self._unknown = unknown
        self._value = value
        self._kind = kind_of(value)
        self._known: dict[Term, bool | None] = {}
        self._entries: dict[int, Evaluation] = {}

    def holds(self, term: Term) -> bool | None:
        if id(self._value) in self._unknown:
            return self._whatever_the_value(term)
        term = narrow(self._terms, term, self._kind)
        if abs(term) not in self._known:
            self._known[abs(term)] = self._evaluate(abs(term))
        truth = self._known[abs(term)]
        return truth if truth is None or term > 0 else not truth

    def _whatever_the_value(self, term: Term) -> bool | None:
        narrowed = {narrow(self._terms, term, kind) for kind in KINDS}
        return narrowed == {TRUE} if narrowed in ({TRUE}, {FALSE}) else None

    def _of(self, entry: Any) -> "Evaluation":
        if id(entry) not in self._entries:
            self._entries[id(entry)] = Evaluation(self._terms, entry, self._unknown)
        return self._entries[id(entry)]

    def _evaluate(self, term: Term) -> bool | None:
        op, data, parts = self._terms.nodes[term]
        value = self._value
        match op:
            case Op.ALL:
                return _all(map(self.holds, parts))
            case Op.FIELD:
                return data in value and self._of(value[data]).holds(parts[0])
            case Op.AMONG:
                return exact(value) in data[1]
            case Op.SIZE:
                return bool(len(value) >= data[1])
            case Op.ABOVE:
                return bool(exact(value) > data[0] if data[1] else exact(value) >= data[0])
            case Op.MULTIPLE:
                return bool(exact(value) % data == 0)
            case Op.MATCH:
                return matches(data, value)
            case Op.FORMAT:
                return has_format(data, value)
            case Op.MEMBER:
                pairs = (zip(pair, parts, strict=True) for pair in value.items())
                return _at_least(1, (_all(self._of(v).holds(t) for v, t in each) for each in pairs))
            case Op.ITEM:
                return data < len(value) and self._of(value[data]).holds(parts[0])
            case Op.COUNT:
                return _at_least(data[1], (self._of(v).holds(parts[0]) for v in value[data[0] :]))
            case Op.REPEAT if not self._unknown:
                return len(set(map(identity, value))) < len(value)
        return None


def _all(truths: Iterable[bool | None]) -> bool | None:
    result: bool | None = True
    for truth in truths:
        if truth is False:
            return False
        result = result and truth
    return result


def _at_least(count: int, truths: Iterable[bool | None]) -> bool | None:
    seen = list(truths)
    if seen.count(True) >= count:
        return True
    return None if len(seen) - seen.count(False) >= count else False
