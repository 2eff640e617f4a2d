"""Fields that `additionalProperties: false` shuts out from afar, and patterns that name none."""

from collections.abc import Iterator

from computespec.kit.base import pointers
from computespec.kit.base.text import listed, quote
from computespec.kit.lint.explaining import CLOSED_OUT, where
from computespec.kit.lint.findings import Detection
from computespec.kit.lint.prover import Node, Prover
from computespec.kit.schemas.solver.terms import Op


def closed_by_a_parent(prover: Prover, place: str, node: Node) -> Iterator[Detection]:
    """An outer object declares this one twice, and the other declaration is closed."""
    for closed in _closed_with(prover, place):
        if closed in prover.parts(prover.top(place)) or prover.is_test(place):
            continue
        keys = prover.translation.listed_keys(prover.nodes[closed])
        declared = {name: pointers.join(place, "properties", name) for name in node["properties"]}
        dead = [
            name
            for name, at in declared.items()
            if prover.holds(keys, name) is False and not prover.is_ban(at)
        ]
        if dead:
            names = listed(map(quote, dead), "or")
            yield _shut_out(prover, names, closed, [declared[name] for name in dead])
            return


def dead_patterns(prover: Prover, place: str, node: Node) -> Iterator[Detection]:
    terms = prover.terms
    for pattern in node["patternProperties"]:
        at, keys = pointers.join(place, "patternProperties", pattern), terms.atom(Op.MATCH, pattern)
        if prover.is_ban(at) or prover.is_test(place):
            continue
        names = f"a field that matches {quote(pattern)}"
        if prover.refutes(place, keys):
            message = f"no valid object can hold {names}, since no name does"
            advice = "correct the pattern, which is written with no slashes around it"
            yield Detection("dead-property", prover.loaded.origin(at), message, advice)
            continue
        for closed in _closed_with(prover, place):
            if prover.refutes(place, keys, prover.translation.listed_keys(prover.nodes[closed])):
                yield _shut_out(prover, names, closed, [at])
                break


def _closed_with(prover: Prover, place: str) -> list[str]:
    others = (each for each in prover.companions(place) if each != place)
    return [each for each in others if prover.nodes[each].get("additionalProperties") is False]


def _shut_out(prover: Prover, names: str, closed: str, places: list[str]) -> Detection:
    origin, *also = map(prover.loaded.origin, places)
    line = where(prover.loaded.origin(f"{closed}/additionalProperties"), origin)
    message = f"no valid object can hold {names}, since additionalProperties shuts it out ({line})"
    return Detection("dead-property", origin, message, CLOSED_OUT, also=also)
