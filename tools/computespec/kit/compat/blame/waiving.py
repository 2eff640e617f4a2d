"""The new schema without the keywords that are known to break, to prove that no other does."""

from collections.abc import Container

from computespec.kit.schemas.solver.terms import TRUE, Op, Term
from computespec.kit.schemas.solver.translation import Clause, Translation


def without(schema: Translation, waived: Container[str]) -> Term:
    """The schema's term without the `waived` places.

    They are dropped only where that lets more through: not under `not` or `if`, nor in an overlap.
    """
    terms = schema.terms
    known: dict[str, Term] = {}
    # Only recursion needs a stand-in, so any other part that is left whole keeps its term.
    forwards: dict[str, Term | None] = {}

    def of_subschema(place: str) -> Term:
        if place in waived:
            return TRUE
        if not schema.clauses(place):
            return schema.term(place)
        if place in forwards:
            forwards[place] = forward = forwards[place] or terms.atom(Op.FORWARD, len(terms.nodes))
            return forward
        if place not in known:
            forwards[place] = None
            kept = [of_clause(each) for each in schema.clauses(place) if each.place not in waived]
            known[place] = terms.all(kept)
            if waiting := forwards.pop(place):
                terms.aliases[waiting] = known[place]
        return known[place]

    def of_clause(clause: Clause) -> Term:
        if clause.step and clause.target is not None:
            return -clause.step.reaching(terms, -of_subschema(clause.target))
        if not schema.is_union(clause):
            return clause.term
        branches = schema.branches(clause.place)
        some = terms.any(map(of_subschema, branches))
        if clause.place.endswith("/anyOf"):
            return some
        return terms.all((some, -terms.several(map(schema.term, branches))))

    return of_subschema("")
