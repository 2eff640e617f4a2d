"""Subschemas that accept nothing, each reported at its cause."""

from collections.abc import Iterator

from computespec.kit.lint.explaining import Explainer
from computespec.kit.lint.findings import Detection
from computespec.kit.lint.prover import Prover, terms_of
from computespec.kit.schemas.solver.translation import Clause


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
    for place in filter(prover.is_written, conflicts):
        origin = prover.loaded.origin(place)
        if causes[place] is None:
            yield _contradiction(prover, explainer, place, conflicts[place])
        elif place == min(filter(prover.is_written, _circle(place, causes)), key=len, default=None):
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
    inner = next((each for each in certain[1:] if each in empty and prover.is_written(each)), None)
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
    cause, advice = f"it must {explainer.demands(conflict, origin)}", "drop or correct one of these"
    witness, rests_on = None, None
    if len(conflict) == 1:
        advice = "correct it, or write false if nothing is to be accepted"
    for clause in conflict:
        if clause.place.endswith("/enum") and prover.translation.node(clause.place) == []:
            cause = "the enum is empty"
        elif clause.place.endswith("/not") and not clause.step:
            rests_on = prover.loaded.origin(clause.place)
        elif clause.place.endswith("/oneOf") and prover.translation.is_union(clause):
            others = terms_of(each for each in conflict if each is not clause)
            branches = map(prover.term, prover.translation.branches(clause.place))
            if witness := prover.example(place, prover.terms.any(branches), *others):
                cause = "each that fits one branch of the oneOf fits another too"
                advice = "write anyOf, or make the branches exclude each other"
                rests_on = prover.loaded.origin(clause.place)
                break
    message = f"no value is accepted here, since {cause}"
    return Detection("unsatisfiable", origin, message, advice, witness, rests_on=rests_on)
