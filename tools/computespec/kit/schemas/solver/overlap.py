"""That two branches of a `oneOf` hold at once, leaving out pairs that plainly cannot."""

from collections import Counter
from collections.abc import Hashable, Iterator

from computespec.kit.schemas.solver.patterns.automata import automaton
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
    clusters = (cluster for group in distinct for cluster in _clusters(terms, list(group)))
    return terms.any([across, *(_two_of(terms, sorted(cluster)) for cluster in clusters)])


def _clusters(terms: Terms, branches: list[Term]) -> Iterator[list[Term]]:
    """Two objects are kept apart when one needs a key that the other, being closed, forbids."""
    keys = {branch: _keys(terms, branch) for branch in branches} if branches[1:] else {}

    def forbids(one: Term, other: Term) -> bool:
        return any(_is_unlisted(terms, ban, key) for ban in keys[one][1] for key in keys[other][0])

    while branches:
        cluster = [branches.pop()]
        for member in cluster:
            apart = {each for each in branches if forbids(member, each) or forbids(each, member)}
            cluster += [each for each in branches if each not in apart]
            branches = [each for each in branches if each in apart]
        yield cluster


def _keys(terms: Terms, branch: Term) -> tuple[list[str], list[Term]]:
    """The keys that a branch needs, and the terms of those that it forbids."""
    needed, forbidden = [], []
    for term in terms.conjuncts(branch):
        op, key, parts = terms.nodes[abs(term)]
        if term > 0 and op == Op.FIELD:
            needed.append(key)
        elif term < 0 and op == Op.MEMBER and parts[1] == TRUE:
            forbidden.append(parts[0])
    return needed, forbidden


def _is_unlisted(terms: Terms, keys: Term, key: str) -> bool:
    """Whether `keys` is all but some names and patterns, and this key is none of them."""
    for term in terms.conjuncts(keys):
        op, data, _ = terms.nodes[abs(term)]
        if term < 0 and op == Op.MATCH:
            machine = automaton(data)
            if isinstance(machine, str) or machine.matches(key):
                return False
        elif term > 0 or op != Op.AMONG or key in data[1]:
            return False
    return True


def _two_of(terms: Terms, branches: list[Term]) -> Term:
    """That at least two of the terms hold. Halving keeps it smaller than a list of pairs."""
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
    conjuncts = list(terms.conjuncts(branch))
    for term in conjuncts:
        op, key, parts = terms.nodes[abs(term)]
        if term < 0 and op == Op.FIELD and (values := _values(terms, -parts[0])) is not None:
            required = terms.atom(Op.FIELD, key, TRUE) in conjuncts
            tags[key] = values if required else values | {_ABSENT}
    return tags


def _values(terms: Terms, term: Term) -> set[Hashable] | None:
    """The scalars of an `enum` or a `const` that the term insists on."""
    for conjunct in terms.conjuncts(term):
        op, data, _ = terms.nodes[abs(conjunct)]
        if conjunct > 0 and op == Op.AMONG:
            return {(data[0], value) for value in data[1]}
    return None
