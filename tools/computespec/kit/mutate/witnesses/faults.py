"""The keywords that a document breaks.

The engine's own list of errors grows exponentially under a recursive union; this one does not.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.schemas.solver.evaluation import Evaluation
from computespec.kit.schemas.solver.terms import Op
from computespec.kit.schemas.solver.translation import Step, Translation


class Fault(NamedTuple):
    # The subschema, and from there the keyword. A `false` subschema has none.
    place: str
    steps: list[str]
    # The keys and indexes that lead to the value.
    path: tuple[str | int, ...]
    value: Any


def faults_of(schema: Translation, document: Any, *, into_unions: bool) -> list[Fault]:
    """A union that no branch passes is one fault, or with `into_unions` those of its branches."""
    found = []
    evaluations: dict[tuple[str | int, ...], Evaluation] = {}
    pending: list[tuple[str, tuple[str | int, ...], Any]] = [("", (), document)]
    seen = set()
    for place, path, value in pending:
        if (place, path) in seen:
            continue
        seen.add((place, path))
        if schema.node(place) is False:
            found.append(Fault(place, [], path, value))
        if path not in evaluations:
            evaluations[path] = Evaluation(schema.terms, value)
        holds = evaluations[path].holds
        for clause in schema.clauses(place):
            if holds(clause.term) is not False:
                continue
            branches = schema.branches(clause.place) if schema.is_union(clause) else []
            if clause.step and clause.target is not None:
                entries = _entries(schema, clause.step, value)
                pending += [(clause.target, path + keys, entry) for keys, entry in entries]
            elif into_unions and branches and not any(holds(schema.term(b)) for b in branches):
                pending += [(branch, path, value) for branch in branches]
            else:
                steps = pointers.split(clause.place.removeprefix(place))
                found.append(Fault(place, steps, path, value))
    return found


def _entries(
    schema: Translation, step: Step, value: Any
) -> Iterator[tuple[tuple[str | int, ...], Any]]:
    keys: list[Any]
    if step.op == Op.ALL:
        yield (), value
        return
    if step.op == Op.MEMBER:
        keys = [key for key in value if Evaluation(schema.terms, key).holds(step.condition)]
    else:
        keys = list(range(step.data[0], len(value))) if step.op == Op.COUNT else [step.data]
    yield from (((key,), value[key]) for key in keys)
