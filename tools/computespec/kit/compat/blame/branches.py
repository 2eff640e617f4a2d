"""Which branch of an `anyOf` or a `oneOf` a value is meant for. It only places the blame."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from computespec.kit.schemas.solver.evaluation import Evaluation
from computespec.kit.schemas.solver.narrowing import narrow
from computespec.kit.schemas.solver.terms import FALSE, KINDS, TRUE, Op, Term
from computespec.kit.schemas.solver.translation import Clause, Translation


class Union:
    """An `anyOf` or a `oneOf`. An edited branch has an aim: the values that are meant for it."""

    def __init__(self, schema: Translation, place: str, unedited: set[Term]) -> None:
        self._schema = schema
        self._terms = terms = schema.terms
        self._branches = schema.branches(place)
        self._edited = [
            each for each in self._branches if terms.canonical(schema.term(each)) not in unedited
        ]
        self._kinds = {branch: self._kinds_of(branch) for branch in self._branches}
        self._outlines = {branch: self._outline(branch) for branch in self._branches}

    def plain_aims(self) -> list[tuple[str, Term]]:
        """The values whose kind and tags fit one branch and no other."""
        uses = Counter(self._outlines.values())
        ambiguous = self._terms.several(uses)
        distinct = (each for each in self._edited if uses[self._outlines[each]] == 1)
        return [(each, self._terms.all((self._outlines[each], -ambiguous))) for each in distinct]

    def nearest(self, value: Any) -> tuple[str, Term] | None:
        """The branch that a collection all but passes, and the values that come as near to it."""
        terms, holds = self._terms, Evaluation(self._terms, value).holds
        passes = terms.any(map(self._schema.term, self._branches))
        if not isinstance(value, dict | list) or holds(passes) is not False:
            return None
        failed = {
            branch: [each for each in self._clauses(branch) if not holds(each.term)]
            for branch in self._edited
            if holds(self._outlines[branch])
        }
        fewest = min(map(len, failed.values()), default=0)
        nearest = [branch for branch in failed if len(failed[branch]) == fewest]
        if nearest[1:]:
            # That one of several branches lacks a field is no fault of that branch.
            inside = (branch for branch in failed if all(each.step for each in failed[branch]))
            nearest = sorted(inside, key=lambda branch: len(failed[branch]))
        if not nearest:
            return None
        kept = (each.term for each in self._clauses(nearest[0]) if holds(each.term))
        return nearest[0], terms.all((self._outlines[nearest[0]], -passes, *kept))

    def mark(self, branch: str) -> Term:
        """What sets a branch apart from others of its kind: its tags, or else its required keys."""
        required = (c.term for c in self._clauses(branch) if _keyword(c) == "required")
        return self._terms.all(self._tags(branch) or required) if self.has_rivals(branch) else TRUE

    def has_rivals(self, branch: str) -> bool:
        """Whether another branch takes values of the same kind."""
        own = self._kinds[branch]
        return any(kinds & own for other, kinds in self._kinds.items() if other != branch)

    def _outline(self, branch: str) -> Term:
        return self._terms.all((self._terms.kind(*self._kinds[branch]), *self._tags(branch)))

    def _kinds_of(self, branch: str) -> set[str]:
        whole = self._schema.term(branch)
        return {kind for kind in KINDS if narrow(self._terms, whole, kind) != FALSE}

    def _tags(self, branch: str) -> list[Term]:
        return [
            term
            for _, term, step, target in self._clauses(branch)
            if step and target is not None and step.op == Op.FIELD and self._is_constant(target)
        ]

    def _is_constant(self, place: str) -> bool:
        for clause in self._clauses(place):
            op, data, _ = self._terms.nodes[abs(clause.term)]
            if clause.term > 0 and op == Op.AMONG and len(data[1]) == 1:
                return True
        return False

    def _clauses(self, place: str) -> Iterator[Clause]:
        """A subschema's clauses, with `$ref` and `allOf` opened."""
        for clause in self._schema.clauses(place):
            step, target = clause.step, clause.target
            if step and target is not None and (step.op, step.condition) == (Op.ALL, TRUE):
                yield from self._clauses(target)
            else:
                yield clause


def _keyword(clause: Clause) -> str:
    """Of a clause that is one entry of its keyword's list."""
    return "" if clause.step else clause.place.rsplit("/", 2)[-2]
