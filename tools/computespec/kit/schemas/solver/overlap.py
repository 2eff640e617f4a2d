"""That two branches of a `oneOf` hold at once, leaving out the pairs that a tag keeps apart."""

from collections import Counter
from collections.abc import Hashable, Iterator

from computespec.kit.schemas.solver.terms import FALSE, TRUE, Op, Term, Terms

_ABSENT = "absent"
# By key, or None for the value itself: the only values that a branch allows there.
_Tags = dict[str | None, set[Hashable]]


def overlap(terms: Terms, branches: list[Term], kind: str) -> Term:
    """The branches have been narrowed to `kind`."""
    tagged = [(branch, _tags(terms, branch, kind)) for branch in branches if branch != FALSE]
    commonest = Counter(key for _, tags in tagged for key in tags).most_common(1)
    key = commonest[0][0] if commonest else None
    groups: dict[Hashable, list[Term]] = {}
    for branch, tags in tagged:
        for value in tags.get(key, ()):
            groups.setdefault(value, []).append(branch)
    known = [branch for branch, tags in tagged if key in tags]
    others = [branch for branch, tags in tagged if key not in tags]
    across = terms.all((terms.any(known), terms.any(others)))
    distinct = sorted({tuple(group) for group in (*groups.values(), others)})
    return terms.any([across, *(_two_of(terms, sorted(group)) for group in distinct)])


def _two_of(terms: Terms, branches: list[Term]) -> Term:
    """Halving keeps it far smaller than a list of pairs."""
    if len(branches) < 2:
        return FALSE
    left, right = branches[: len(branches) // 2], branches[len(branches) // 2 :]
    across = terms.all((terms.any(left), terms.any(right)))
    return terms.any((across, _two_of(terms, left), _two_of(terms, right)))


def _tags(terms: Terms, branch: Term, kind: str) -> _Tags:
    if kind != "object":
        values = _values(terms, branch)
        return {} if values is None else {None: values}
    tags: _Tags = {}
    conjuncts = list(_conjuncts(terms, branch))
    for term in conjuncts:
        op, key, parts = terms.nodes[abs(term)]
        if term < 0 and op == Op.FIELD and (values := _values(terms, -parts[0])) is not None:
            required = terms.atom(Op.FIELD, key, TRUE) in conjuncts
            tags[key] = values if required else values | {_ABSENT}
    return tags


def _conjuncts(terms: Terms, term: Term) -> Iterator[Term]:
    pending, seen = [term], set()
    while pending:
        term = terms.canonical(pending.pop())
        if term not in seen:
            seen.add(term)
            if term > 0 and terms.nodes[term].op == Op.ALL:
                pending += terms.nodes[term].parts
            else:
                yield term


def _values(terms: Terms, term: Term) -> set[Hashable] | None:
    """The scalars of an `enum` or a `const` that the term insists on."""
    for conjunct in _conjuncts(terms, term):
        op, data, _ = terms.nodes[abs(conjunct)]
        if conjunct > 0 and op == Op.AMONG:
            return {(data[0], value) for value in data[1]}
    return None
