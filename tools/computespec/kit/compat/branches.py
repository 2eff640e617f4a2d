"""Which branch of an `anyOf` or a `oneOf` a value is meant for. It only places the blame."""

from collections.abc import Iterator

from computespec.kit.schemas.solver.narrowing import narrow
from computespec.kit.schemas.solver.terms import FALSE, KINDS, TRUE, Op, Term
from computespec.kit.schemas.solver.translation import Clause, Translation


def aimed_branches(schema: Translation, place: str) -> list[tuple[str, Term]]:
    """Each branch, with the values whose kind and tags fit it and no other branch."""
    is_union = place.endswith(("/anyOf", "/oneOf"))
    if not (is_union and isinstance(schema.node(place), list)):
        return []
    terms, branches = schema.terms, schema.branches(place)
    outlines = [_outline(schema, branch) for branch in branches]
    ambiguous = terms.several(outlines)
    return [(b, terms.all((o, -ambiguous))) for b, o in zip(branches, outlines, strict=True)]


def _outline(schema: Translation, branch: str) -> Term:
    terms, whole = schema.terms, schema.term(branch)
    kinds = {kind for kind in KINDS if narrow(terms, whole, kind) != FALSE}
    tags: list[Term] = []
    for _, term, step, target in _in_place(schema, branch):
        if step and target is not None and step.op == Op.FIELD and _is_constant(schema, target):
            tags.append(term)
    return terms.all((terms.kind(*kinds), *tags))


def _is_constant(schema: Translation, place: str) -> bool:
    for clause in _in_place(schema, place):
        op, data, _ = schema.terms.nodes[abs(clause.term)]
        if clause.term > 0 and op == Op.AMONG and len(data[1]) == 1:
            return True
    return False


def _in_place(schema: Translation, place: str) -> Iterator[Clause]:
    """A subschema's clauses, with `$ref` and `allOf` opened."""
    for clause in schema.clauses(place):
        step, target = clause.step, clause.target
        if step and target is not None and (step.op, step.condition) == (Op.ALL, TRUE):
            yield from _in_place(schema, target)
        else:
            yield clause
