"""What a term asks of a value of one kind."""

from computespec.kit.schemas.solver.overlap import overlap
from computespec.kit.schemas.solver.terms import FALSE, KINDS, NUMBERS, TRUE, Op, Term, Terms

_KINDS_OF_ATOM = {
    Op.ABOVE: NUMBERS,
    Op.MULTIPLE: NUMBERS,
    Op.MATCH: ("string",),
    Op.FORMAT: ("string",),
    Op.FIELD: ("object",),
    Op.MEMBER: ("object",),
    Op.ITEM: ("array",),
    Op.COUNT: ("array",),
    Op.REPEAT: ("array",),
    Op.OPAQUE: KINDS,
}


def narrow(terms: Terms, term: Term, kind: str) -> Term:
    """Simplify a term for values of one kind, leaving only the atoms of that kind."""
    known = terms.narrowed[kind]
    if term not in known:
        same = terms.canonical(term)
        if same != term:
            narrowed = narrow(terms, same, kind)
        else:
            narrowed = _narrow(terms, term, kind) if term > 0 else -_narrow(terms, -term, kind)
        known[term], known[-term] = narrowed, -narrowed
    return known[term]


def _narrow(terms: Terms, term: Term, kind: str) -> Term:
    op, data, parts = terms.nodes[term]
    if op in _KINDS_OF_ATOM:
        if kind not in _KINDS_OF_ATOM[op]:
            return FALSE
        return terms.atom(op, data, *map(terms.canonical, parts)) if terms.aliases else term
    if op == Op.ALL:
        narrowed = []
        for part in parts:
            narrowed.append(narrow(terms, part, kind))
            if narrowed[-1] == FALSE:
                return FALSE
        return terms.all(narrowed)
    if op == Op.SEVERAL:
        return overlap(terms, [narrow(terms, part, kind) for part in parts], kind)
    if op == Op.KIND:
        return TRUE if kind in data else FALSE
    assert op in (Op.AMONG, Op.SIZE)
    return term if kind == data[0] else FALSE
