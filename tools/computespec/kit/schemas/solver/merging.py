"""Finds the recursive terms that mean the same, which storing each term once cannot see."""

from collections.abc import Collection, Hashable

from computespec.kit.schemas.solver.limits import Clock
from computespec.kit.schemas.solver.terms import Op, Term, Terms


def merge_recursive(terms: Terms, clock: Clock, roots: Collection[Term] = ()) -> None:
    """Make an alias of each term that unfolds to the same infinite tree as an earlier one.

    All start out as equal, and groups are split until no member differs from its group. With
    `roots`, only they and their parts are merged.
    """
    if not terms.aliases:
        return
    recursive: set[Term] = set()
    for term, node in enumerate(terms.nodes):
        if node.op == Op.FORWARD or not recursive.isdisjoint(map(abs, node.parts)):
            recursive.add(term)
    if roots:
        recursive &= _within(terms, roots)
    parts = {
        term: [terms.canonical(part) for part in terms.nodes[term].parts]
        for term in sorted(recursive)
        if term not in terms.aliases
    }
    leaders = dict.fromkeys(parts, len(terms.nodes))
    while True:
        clock.check()
        signed = leaders | {-term: -leader for term, leader in leaders.items()}
        groups: dict[Hashable, Term] = {}
        refined = {}
        for term, own in parts.items():
            op, data, _ = terms.nodes[term]
            seen = [signed.get(part, part) for part in own]
            if op == Op.SEVERAL:
                seen.sort()
            shape = frozenset(seen) if op == Op.ALL else tuple(seen)
            refined[term] = groups.setdefault((leaders[term], op, data, shape), term)
        if refined == leaders:
            break
        leaders = refined
    terms.aliases.update({term: leader for term, leader in leaders.items() if term != leader})


def _within(terms: Terms, roots: Collection[Term]) -> set[Term]:
    found, pending = set(), list(roots)
    while pending:
        if (term := abs(terms.canonical(pending.pop()))) not in found:
            found.add(term)
            pending += terms.nodes[term].parts
    return found
