"""An `if` that never holds, or that also holds when the field that it tests is absent."""

from collections.abc import Iterator

from computespec.kit.base import pointers
from computespec.kit.base.text import brief_json, quote
from computespec.kit.lint.explaining import demands
from computespec.kit.lint.findings import Detection
from computespec.kit.lint.prover import Node, Prover
from computespec.kit.schemas.solver.facts import Found
from computespec.kit.schemas.solver.terms import TRUE

# The names that lead to a field, from the object that is tested.
Names = tuple[str, ...]
_DEEPEST_FIELD = 3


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
    for part, path in _tested_fields(prover, test):
        if found := _without(prover, place, part, path):
            name, inside = quote(path[-1]), f", inside {quote(path[-2])}" if path[1:] else ""
            yield Detection(
                "vacuous-if",
                prover.loaded.origin(test),
                f"the test also holds when {name} is absent, "
                f"so then refuses {brief_json(found.value)}",
                f'add "required": [{name}] to the if{inside}',
                found,
                # To require the field mends every test of it in one object.
                group=(prover.top(place), path[0]),
            )


def _tested_fields(prover: Prover, test: str, above: Names = ()) -> Iterator[tuple[str, Names]]:
    """Each field that a test looks at, after the part that does."""
    for part in prover.parts(test) if len(above) < _DEEPEST_FIELD else ():
        for name in prover.nodes[part].get("properties", ()):
            path = (*above, name)
            yield part, path
            yield from _tested_fields(prover, pointers.join(part, "properties", name), path)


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


def _without(prover: Prover, place: str, part: str, path: Names) -> Found | None:
    """An object that passes a part of the test for lack of the field, and fails the `then`."""
    *above, name = path
    top, tested = prover.top(place), pointers.join(part, "properties", name)
    if name in prover.nodes[part].get("required", ()) or prover.is_ban(tested):
        return None
    lack = prover.terms.all((prover.terms.kind("object"), -prover.field(name), prover.term(part)))
    for outer_name in reversed(above):
        lack = prover.field(outer_name, lack)
    goal = lack, prover.term(f"{place}/if"), -prover.term(f"{place}/then")
    for user in prover.users.get(top, [top]):
        outer = TRUE if user == top else prover.unconditional(user)
        if found := prover.example(place, *goal, prover.unconditional(place), outer):
            return None if _is_meant(prover, top, path, tested) else found
    return None


def _is_meant(prover: Prover, top: str, path: Names, tested: str) -> bool:
    """Whether leaving the field out stands for a value that passes the test, as its default."""
    parts = list(prover.parts(top))
    for name in path:
        places = (pointers.join(part, "properties", name) for part in parts)
        parts = [part for place in places for part in prover.parts(place)]
    defaults = (prover.nodes[part]["default"] for part in parts if "default" in prover.nodes[part])
    term = prover.term(tested)
    return term == TRUE or any(prover.holds(term, each) for each in defaults)
