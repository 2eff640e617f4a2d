"""Schemas as formulas: conjunctions and negations of a few atoms, each stored once.

A term is a non-zero integer and its negation is the negative, so equal parts of two schemas
are the same number. An atom is false of every value that is not of its own kind.
"""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction
from operator import neg
from typing import Any, NamedTuple

Term = int
TRUE, FALSE = 1, -1
# Simplest first, which is the order in which values are tried. A fraction is not whole.
KINDS = ("string", "integer", "boolean", "null", "object", "array", "fraction")
NUMBERS = ("integer", "fraction")


class Op(IntEnum):
    ALL = 0  # every part holds
    KIND = 1  # data: kinds
    AMONG = 2  # data: a kind of scalar, and values
    SIZE = 3  # data: a kind, and the least length
    ABOVE = 4  # data: a number, and whether the value has to be strictly above it
    MULTIPLE = 5  # data: a number
    MATCH = 6  # data: a pattern
    FIELD = 7  # data: a key. It is there, and the part holds of its value
    MEMBER = 8  # the first part holds of some key, and the second of its value
    ITEM = 9  # data: an index. It is there, and the part holds of its item
    COUNT = 10  # data: an index, and how many items at least from there on satisfy the part
    REPEAT = 11  # two items are equal
    OPAQUE = 12  # data: why its truth is not known. It is only known to equal itself
    SEVERAL = 13  # at least two parts hold. Narrowing spells it out
    FORWARD = 14  # stands for a term that was still being built
    FORMAT = 15  # data: the name of a format


class Formula(NamedTuple):
    op: Op
    data: Any = None
    parts: tuple[Term, ...] = ()


_KINDS_OF_TYPE = {
    type(None): "null",
    bool: "boolean",
    str: "string",
    list: "array",
    dict: "object",
}


def kind_of(value: Any) -> str:
    return _KINDS_OF_TYPE.get(type(value)) or ("fraction" if exact(value) % 1 else "integer")


def exact(value: Any) -> Any:
    """A float as the decimal that JSON spells, so that 0.3 is three times 0.1."""
    return Fraction(str(value)) if isinstance(value, float | Decimal) else value


class Terms:
    def __init__(self) -> None:
        self.nodes = [Formula(Op.ALL), Formula(Op.ALL)]
        # From a term to another that is known to mean the same.
        self.aliases: dict[Term, Term] = {}
        self._weights: dict[Term, int] = {}
        self._numbers: dict[tuple[Op, Any, tuple[Term, ...]], Term] = {Formula(Op.ALL): TRUE}
        # By kind, what `narrowing` has made of each term.
        self.narrowed: dict[str, dict[Term, Term]] = {kind: {} for kind in KINDS}

    def atom(self, op: Op, data: Any = None, *parts: Term) -> Term:
        if FALSE in parts:
            return FALSE
        formula = op, data, parts
        fresh = len(self.nodes)
        term = self._numbers.setdefault(formula, fresh)
        if term == fresh:
            self.nodes.append(Formula._make(formula))
        return term

    def weight(self, term: Term) -> int:
        """How many atoms it has, outside those that are about its entries."""
        if term not in self._weights:
            op, _, parts = self.nodes[abs(term)]
            self._weights[term] = sum(map(self.weight, parts)) if parts and op == Op.ALL else 1
        return self._weights[term]

    def all(self, terms: Iterable[Term]) -> Term:
        parts = set(terms)
        parts.discard(TRUE)
        if len(parts) == 1:
            return parts.pop()
        return (
            self.atom(Op.ALL, None, *sorted(parts)) if parts.isdisjoint(map(neg, parts)) else FALSE
        )

    def any(self, terms: Iterable[Term]) -> Term:
        return -self.all(map(neg, terms))

    def implies(self, condition: Term, consequence: Term) -> Term:
        return -self.all((condition, -consequence))

    def several(self, terms: Iterable[Term]) -> Term:
        parts = sorted(term for term in terms if term != FALSE)
        return self.atom(Op.SEVERAL, None, *parts) if len(parts) > 1 else FALSE

    def kind(self, *kinds: str) -> Term:
        return self.atom(Op.KIND, frozenset(kinds))

    def size(self, kind: str, least: int) -> Term:
        return self.atom(Op.SIZE, (kind, least)) if least > 0 else self.kind(kind)

    def among(self, values: Iterable[Any]) -> Term:
        """The term that says the value equals one of these."""
        scalars: dict[str, set[Any]] = {}
        options = []
        for value in values:
            if isinstance(value, str):
                scalars.setdefault("string", set()).add(value)
            elif isinstance(value, list | dict):
                options.append(self._equal_to(value))
            else:
                scalars.setdefault(kind_of(value), set()).add(exact(value))
        options += [self.atom(Op.AMONG, (kind, frozenset(each))) for kind, each in scalars.items()]
        return self.any(options)

    def _equal_to(self, value: Any) -> Term:
        kind = kind_of(value)
        op, pairs = (Op.FIELD, value.items()) if kind == "object" else (Op.ITEM, enumerate(value))
        entries = [self.atom(op, key, self.among([each])) for key, each in pairs]
        return self.all([self.kind(kind), -self.size(kind, len(value) + 1), *entries])

    def conjuncts(self, term: Term) -> Iterator[Term]:
        """The terms that all hold if it does, however they are grouped."""
        pending, seen = [term], set()
        while pending:
            term = self.canonical(pending.pop())
            if term not in seen:
                seen.add(term)
                if term > 0 and self.nodes[term].op == Op.ALL:
                    pending += self.nodes[term].parts
                else:
                    yield term

    def canonical(self, term: Term) -> Term:
        while abs(term) in self.aliases:
            term = self.aliases[term] if term > 0 else -self.aliases[-term]
        return term
