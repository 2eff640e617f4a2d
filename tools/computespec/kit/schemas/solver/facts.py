"""What passes between the search and the builders of each kind of value."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from computespec.kit.schemas.solver.terms import Formula, Op, Term, Terms

_NOT_FOR_BUILDERS = frozenset({Op.ALL, Op.OPAQUE})


class Found(NamedTuple):
    value: Any


class Conflict(NamedTuple):
    """Facts that no value satisfies together. The fewer, the more the search can skip."""

    terms: Iterable[Term]


class Facts:
    """Atoms, and negations of atoms, that all have to hold of one value."""

    def __init__(self, terms: Terms, held: Iterable[Term]) -> None:
        # Those that a builder can be held to.
        self.terms: list[Term] = []
        self._by_op: defaultdict[Op, list[tuple[Term, Formula]]] = defaultdict(list)
        for fact in held:
            node = terms.nodes[abs(fact)]
            self._by_op[node.op].append((fact, node))
            if node.op not in _NOT_FOR_BUILDERS:
                self.terms.append(fact)

    def about(self, op: Op) -> list[tuple[Term, Formula]]:
        return self._by_op.get(op, [])

    def data(self, op: Op, *, holds: bool) -> Iterator[Any]:
        return (node.data for fact, node in self.about(op) if (fact > 0) == holds)

    @property
    def sizes(self) -> tuple[int, float]:
        """The least and the greatest length."""
        least = max((size for _, size in self.data(Op.SIZE, holds=True)), default=0)
        beyond = min((size for _, size in self.data(Op.SIZE, holds=False)), default=float("inf"))
        return least, beyond - 1

    @property
    def excluded(self) -> set[Any]:
        return {value for _, values in self.data(Op.AMONG, holds=False) for value in values}
