"""The new schema without the keywords that are known to break, to prove that no other does."""

from collections.abc import Container, Iterable

from computespec.kit.schemas.solver.terms import TRUE, Op, Term
from computespec.kit.schemas.solver.translation import Clause, Translation


def without(schema: Translation, waived: Container[str], clauses: Iterable[Clause]) -> Term:
    """What some clauses still ask.

    A keyword goes only where that lets more through: not under `not` or `if`, nor in an overlap.
    """
    terms = schema.terms
    known: dict[str, Term] = {}

    def of_subschema(place: str) -> Term:
        if place in waived:
            return TRUE
        if not schema.clauses(place):
            return schema.term(place)
        if place not in known:
            known[place] = forward = terms.atom(Op.FORWARD, len(terms.nodes))
            kept = [of_clause(each) for each in schema.clauses(place) if each.place not in waived]
            known[place] = terms.aliases[forward] = terms.all(kept)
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

    return terms.all(of_clause(each) for each in clauses if each.place not in waived)
