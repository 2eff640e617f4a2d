"""Values that a subschema offers and then rejects: defaults, examples and members of an enum."""

from collections.abc import Iterator
from typing import Any

from computespec.kit.base.text import brief_json, listed
from computespec.kit.lint.explaining import demands, refusal
from computespec.kit.lint.findings import Detection
from computespec.kit.lint.prover import Node, Prover, terms_of
from computespec.kit.schemas.solver.facts import Found
from computespec.kit.schemas.solver.terms import TRUE, Term


def rejected_default(prover: Prover, place: str, node: Node) -> Iterator[Detection]:
    value = node["default"]
    is_wrong = _rejected(prover, place, prover.term(place), [value])
    if is_wrong and (said := refusal(prover, place, value)):
        origin = prover.loaded.origin(f"{place}/default")
        message = f"a user who writes the default is refused: {said}"
        found = Detection(
            "invalid-default", origin, message, "correct the default, or allow it", Found(value)
        )
        if value is None:
            advice = "drop the default if it only says that there is none, or allow null"
            found = found._replace(severity="warning", advice=advice)
        yield found


def rejected_examples(prover: Prover, place: str, node: Node) -> Iterator[Detection]:
    examples = {f"{place}/examples/{i}": each for i, each in enumerate(node.get("examples", ()))}
    document, pointer = prover.loaded.origin(place)
    # Only OpenAPI 3.0 and its relatives have this keyword.
    if "example" in node and document.scope(pointer).draft.null_flags:
        examples[f"{place}/example"] = node["example"]
    places, values = list(examples), list(examples.values())
    wrong = _rejected(prover, place, prover.term(place), values)
    if wrong and (said := refusal(prover, place, first := values[wrong[0]])):
        holder, steps = prover.holders.get(place, ("", ()))
        advice = "correct the example, or allow it"
        is_all = "examples" in node and len(wrong) == len(values)
        if is_all and prover.holds(prover.term(place), values):
            advice = "each example is a whole value, so put this list inside another"
        elif steps == ("items",) and prover.holds(prover.term(holder), first):
            advice = "this is an example of the whole list, so move it out of items"
        origin, *also = (prover.loaded.origin(places[index]) for index in wrong)
        message = f"a user who copies this example is refused: {said}"
        yield Detection("invalid-example", origin, message, advice, Found(first), also=also)


def rejected_members(prover: Prover, place: str, node: Node) -> Iterator[Detection]:
    members, top = node["enum"], prover.top(place)
    clauses = [each for each in prover.translation.clauses(place) if each.place != f"{place}/enum"]
    # Of the keywords around it, any but `type` may be there to pick some of the members.
    around = prover.spelt_out(prover.surroundings(place)) if place != top else []
    types = [each for each in around if each.place.endswith("/type") and not each.step]
    if types and not prover.refutes(place, *terms_of(around)):
        clauses += types
    if not (wrong := _rejected(prover, place, prover.terms.all(terms_of(clauses)), members)):
        return
    first = members[wrong[0]]
    conflict = prover.conflict(place, clauses, prover.terms.among([first]))
    judge = next((each.place.removesuffix("/type") for each in conflict if each in types), place)
    if refusal(prover, judge, first):
        origin, *also = (prover.loaded.origin(f"{place}/enum/{index}") for index in wrong)
        names = listed((brief_json(members[index]) for index in wrong), "and")
        yield Detection(
            "dead-enum-member",
            origin,
            f"{names} {'are' if also else 'is'} offered and always refused, "
            f"since a value must {demands(prover, conflict, origin)}",
            "drop the member, or let the keywords beside the enum allow it",
            Found(first),
            also=also,
        )


def _rejected(prover: Prover, place: str, term: Term, values: list[Any]) -> list[int]:
    """The indexes of the values that fail. A subschema that takes none has its own finding."""
    if term == TRUE or prover.is_empty(place):
        return []
    verdicts = [prover.holds(term, value) for value in values]
    if None in verdicts:
        prover.budget.undecided.add(place)
    return [index for index, verdict in enumerate(verdicts) if verdict is False]
