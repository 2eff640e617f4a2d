"""Values that a subschema offers and then rejects: defaults, examples and members of an enum."""

from collections.abc import Iterator
from typing import Any

from computespec.kit.base.text import brief_json, listed
from computespec.kit.lint.explaining import Explainer
from computespec.kit.lint.findings import Detection
from computespec.kit.lint.prover import Prover
from computespec.kit.schemas.solver.facts import Found
from computespec.kit.schemas.solver.terms import TRUE, Term


def rejected_values(prover: Prover, explainer: Explainer, empty: set[str]) -> Iterator[Detection]:
    for place, node in prover.having("default", "examples", "enum"):
        if place in empty:
            continue
        term = prover.term(place)
        if "default" in node and _rejected(prover, place, term, [node["default"]]):
            yield from _default(prover, explainer, place, node["default"])
        if wrong := _rejected(prover, place, term, node.get("examples", [])):
            yield from _examples(prover, explainer, place, wrong)
        if "enum" in node:
            beside = (
                each for each in prover.translation.clauses(place) if each.place != f"{place}/enum"
            )
            term = prover.terms.all(each.term for each in beside)
            if wrong := _rejected(prover, place, term, node["enum"]):
                yield from _members(prover, explainer, place, wrong)


def _rejected(prover: Prover, place: str, term: Term, values: list[Any]) -> list[int]:
    verdicts = [] if term == TRUE else [prover.holds(term, value) for value in values]
    if None in verdicts:
        prover.undecided.add(place)
    return [index for index, verdict in enumerate(verdicts) if verdict is False]


def _default(prover: Prover, explainer: Explainer, place: str, value: Any) -> Iterator[Detection]:
    if refusal := explainer.refusal(place, value):
        origin = prover.loaded.origin(f"{place}/default")
        message = f"a user who writes the default is refused: {refusal}"
        found = Detection(
            "invalid-default", origin, message, "correct the default, or allow it", Found(value)
        )
        if value is None:
            advice = "drop the default if it only says that there is none, or allow null"
            found = found._replace(severity="warning", advice=advice)
        yield found


def _examples(
    prover: Prover, explainer: Explainer, place: str, wrong: list[int]
) -> Iterator[Detection]:
    examples, first = prover.nodes[place]["examples"], wrong[0]
    if refusal := explainer.refusal(place, examples[first]):
        advice = "correct the example, or allow it"
        if len(wrong) == len(examples) and prover.holds(prover.term(place), examples):
            advice = "each example is a whole value, so put this list inside another"
        elif (holder := prover.holders.get(place)) and holder[1] == ("items",):
            is_whole = prover.holds(prover.term(holder[0]), examples[first])
            advice = (
                "this is an example of the whole list, so move it out of items"
                if is_whole
                else advice
            )
        yield Detection(
            "invalid-example",
            prover.loaded.origin(f"{place}/examples/{first}"),
            f"a user who copies this example is refused: {refusal}",
            advice,
            Found(examples[first]),
            also=[prover.loaded.origin(f"{place}/examples/{index}") for index in wrong[1:]],
        )


def _members(
    prover: Prover, explainer: Explainer, place: str, wrong: list[int]
) -> Iterator[Detection]:
    members, first = prover.nodes[place]["enum"], wrong[0]
    if explainer.refusal(place, members[first]):
        origin = prover.loaded.origin(f"{place}/enum/{first}")
        only = prover.terms.among([members[first]])
        conflict = prover.conflict(place, prover.translation.clauses(place), only)
        names = listed((brief_json(members[index]) for index in wrong), "and")
        verb = "are" if wrong[1:] else "is"
        yield Detection(
            "dead-enum-member",
            origin,
            f"{names} {verb} offered and always refused, "
            f"since a value must {explainer.demands(conflict, origin)}",
            "drop the member, or let the keywords beside the enum allow it",
            Found(members[first]),
            also=[prover.loaded.origin(f"{place}/enum/{index}") for index in wrong[1:]],
        )
