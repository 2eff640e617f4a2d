"""Subschemas that accept nothing, each reported at its cause."""

from collections.abc import Iterator

from computespec.kit.base import pointers
from computespec.kit.lint.explaining import Explainer
from computespec.kit.lint.findings import Detection
from computespec.kit.lint.prover import UNIONS, Prover
from computespec.kit.schemas.solver.translation import Clause

_EXCLUSIVE = "make the branches exclude each other, or write anyOf"


def empty_places(prover: Prover) -> set[str]:
    """Those that are proved to accept nothing, on purpose or not."""
    return {place for place in prover.nodes if prover.refutes(place, prover.term(place))}


def unsatisfiable(prover: Prover, explainer: Explainer, empty: set[str]) -> Iterator[Detection]:
    conflicts = {
        place: prover.conflict(place, prover.translation.clauses(place))
        for place in prover.nodes
        if place in empty and not prover.is_ban(place)
    }
    causes = {place: _cause(prover, place, own, empty) for place, own in conflicts.items()}
    for place, conflict in conflicts.items():
        origin = prover.loaded.origin(place)
        if causes[place] is None:
            yield _contradiction(prover, explainer, place, conflict)
        elif place == min(_circle(place, causes), key=len, default=None):
            message = "no value is accepted here, since each would have to hold another like it"
            advice = "make the field or the item that leads back here optional"
            yield Detection("unsatisfiable", origin, message, advice)


def empty_part(prover: Prover, conflict: list[Clause], empty: set[str]) -> str | None:
    """A subschema that the clauses apply, and that has a finding because it accepts nothing."""
    for clause in conflict:
        parts = [clause.target]
        if prover.translation.is_union(clause):
            parts += prover.translation.branches(clause.place)
        elif clause.place.endswith(("/contains", "/minContains", "/propertyNames")):
            parts = [clause.place.replace("/minContains", "/contains")]
        for part in parts:
            if part is not None and part in empty and not prover.is_ban(part):
                return part
    return None


def _cause(prover: Prover, place: str, conflict: list[Clause], empty: set[str]) -> str | None:
    certain = [each for each, is_certain in prover.parts(place).items() if is_certain]
    inner = next((each for each in certain[1:] if each in empty), None)
    return empty_part(prover, conflict, empty) if inner is None else inner


def _circle(start: str, causes: dict[str, str | None]) -> list[str]:
    """The places that blame each other in a circle, if `start` is one of them."""
    chain = [start]
    while (cause := causes.get(chain[-1])) is not None and cause not in chain:
        chain.append(cause)
    return sorted(chain) if cause == start else []


def _contradiction(
    prover: Prover, explainer: Explainer, place: str, conflict: list[Clause]
) -> Detection:
    origin = prover.loaded.origin(place)
    message = f"no value is accepted here, since it must {explainer.demands(conflict, origin)}"
    advice = "drop or correct one of these"
    for union in filter(prover.translation.is_union, conflict):
        keyword = pointers.split(union.place)[-1]
        others = [each.term for each in conflict if each is not union]
        branches = map(prover.term, prover.translation.branches(union.place))
        if keyword == UNIONS[1] and (
            found := prover.example(place, prover.terms.any(branches), *others)
        ):
            message = "no value is accepted here, since each that fits one branch fits another too"
            return Detection("unsatisfiable", origin, message, _EXCLUSIVE, found)
    if len(conflict) == 1:
        advice = "correct it, or write false if nothing is to be accepted"
    if any(
        each.place.endswith("/enum") and prover.translation.node(each.place) == []
        for each in conflict
    ):
        message = "no value is accepted here, since the enum is empty"
    return Detection("unsatisfiable", origin, message, advice)
