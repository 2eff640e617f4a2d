"""An `if` that never holds, or that also holds when the field that it tests is absent."""

from collections.abc import Iterator

from computespec.kit.base import pointers
from computespec.kit.base.text import brief_json, quote
from computespec.kit.lint.explaining import demands
from computespec.kit.lint.findings import Detection
from computespec.kit.lint.prover import Node, Prover
from computespec.kit.schemas.solver.facts import Found
from computespec.kit.schemas.solver.terms import TRUE


def condition_flaws(prover: Prover, place: str, node: Node) -> Iterator[Detection]:
    test = f"{place}/if"
    if test not in prover.nodes or prover.is_test(place) or not prover.is_written(test):
        return
    context = prover.unconditional(place)
    if prover.refutes(place, context, prover.term(test)):
        # A ban may repeat another, to give it a message of its own.
        is_idle = not (prover.is_empty(test) or prover.is_ban(f"{place}/then"))
        if is_idle and not prover.refutes(place, context):
            yield _never_holds(prover, place)
        return
    for part in prover.parts(test):
        for name in prover.nodes[part].get("properties", ()):
            if found := _without(prover, place, part, name):
                yield Detection(
                    "vacuous-if",
                    prover.loaded.origin(test),
                    f"the test also holds when {quote(name)} is absent, "
                    f"so then refuses {brief_json(found.value)}",
                    f'add "required": [{quote(name)}] to the if',
                    found,
                    # To require the field mends every test of it in one object.
                    group=(prover.top(place), name),
                )


def _never_holds(prover: Prover, place: str) -> Detection:
    test = f"{place}/if"
    origin = prover.loaded.origin(test)
    around = prover.spelt_out(prover.surroundings(place))
    clauses = [each for each in around if not each.place.endswith(("/then", "/else"))]
    conflict = prover.conflict(place, [*prover.translation.clauses(test), *clauses])
    message = (
        "no valid value passes this test, so then checks nothing: "
        f"it would have to {demands(prover, conflict, origin)}"
    )
    return Detection("ignored-keyword", origin, message, "correct the test, or drop it")


def _without(prover: Prover, place: str, part: str, name: str) -> Found | None:
    """An object that passes a part of the test for lack of the field, and fails the `then`."""
    top, tested = prover.top(place), pointers.join(part, "properties", name)
    if name in prover.nodes[part].get("required", ()) or prover.is_ban(tested):
        return None
    test, outcome = prover.term(f"{place}/if"), prover.term(f"{place}/then")
    goal = prover.terms.kind("object"), -prover.field(name), prover.term(part), test, -outcome
    for user in prover.users.get(top, [top]):
        outer = TRUE if user == top else prover.unconditional(user)
        if found := prover.example(place, *goal, prover.unconditional(place), outer):
            return None if _is_meant(prover, top, name, tested) else found
    return None


def _is_meant(prover: Prover, top: str, name: str, tested: str) -> bool:
    """Whether leaving the field out stands for a value that passes the test, as its default."""
    places = (pointers.join(part, "properties", name) for part in _declaring(prover, top, name))
    nodes = (prover.nodes[part] for place in places for part in prover.parts(place))
    defaults = (node["default"] for node in nodes if "default" in node)
    term = prover.term(tested)
    return term == TRUE or any(prover.holds(term, each) for each in defaults)


def _declaring(prover: Prover, top: str, name: str) -> list[str]:
    return [part for part in prover.parts(top) if name in prover.nodes[part].get("properties", ())]
