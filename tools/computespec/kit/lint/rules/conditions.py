"""An `if` that tests a field's value, and so also holds when the field is absent."""

from collections.abc import Iterator

from computespec.kit.base import pointers
from computespec.kit.base.text import brief_json, quote
from computespec.kit.lint.findings import Detection
from computespec.kit.lint.prover import Prover, terms_of
from computespec.kit.schemas.solver.facts import Found
from computespec.kit.schemas.solver.terms import TRUE, Term


def vacuous_conditions(prover: Prover) -> Iterator[Detection]:
    # The tests of one field in one object have one cure, which is to require the field.
    by_field: dict[tuple[str, str], list[tuple[str, Found]]] = {}
    for place, node in prover.having("if"):
        test = prover.nodes.get(f"{place}/if", {})
        if "then" not in node or prover.is_test(place):
            continue
        for name in test.get("properties", ()):
            if name not in test.get("required", ()) and (found := _witness(prover, place, name)):
                by_field.setdefault((prover.top(place), name), []).append((place, found))
    for (_, name), uses in by_field.items():
        place, found = uses[0]
        yield Detection(
            "vacuous-if",
            prover.loaded.origin(f"{place}/if"),
            f"the test also holds when {quote(name)} is absent, "
            f"so then refuses {brief_json(found.value)}",
            f'add "required": [{quote(name)}] to the if',
            found,
            also=[prover.loaded.origin(f"{other}/if") for other, _ in uses[1:]],
        )


def _witness(prover: Prover, place: str, name: str) -> Found | None:
    """An object without the field that only this `then` and its like refuse."""
    top, tested = prover.top(place), pointers.join(place, "if", "properties", name)
    if prover.is_ban(tested) or _is_default(prover, top, name, prover.term(tested)):
        return None
    absent = prover.terms.kind("object"), -prover.field(name)
    test, outcome = prover.term(f"{place}/if"), prover.term(f"{place}/then")
    for user in prover.users.get(top, [top]):
        outer = [] if user == top else _unconditional(prover, user)
        if found := prover.example(
            place, *absent, *_unconditional(prover, place), *outer, test, -outcome
        ):
            return found
    return None


def _unconditional(prover: Prover, place: str) -> list[Term]:
    """What is asked of the value, leaving out each `then` and `else`."""
    clauses = prover.spelt_out(prover.surroundings(place))
    return terms_of(each for each in clauses if not each.place.endswith(("/then", "/else")))


def _is_default(prover: Prover, top: str, name: str, tested: Term) -> bool:
    """Whether leaving the field out stands for a value that passes the test, as is meant."""
    places = [pointers.join(part, "properties", name) for part in prover.parts(top)]
    nodes = [prover.nodes[part] for place in places for part in prover.parts(place)]
    defaults = [node["default"] for node in nodes if "default" in node]
    return tested == TRUE or any(prover.holds(tested, each) for each in defaults)
