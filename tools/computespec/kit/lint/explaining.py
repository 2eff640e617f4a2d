"""Words for what the solver has found, and a second opinion on it from the validator."""

from contextlib import suppress
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed, quote, shortened
from computespec.kit.engine.explaining.demands import demand, summary, that
from computespec.kit.engine.explaining.given import Given
from computespec.kit.engine.explaining.search import find_violations
from computespec.kit.engine.explaining.wording import Wording
from computespec.kit.lint.prover import Prover
from computespec.kit.schemas.compiled import Application
from computespec.kit.schemas.documents import Origin
from computespec.kit.schemas.solver.terms import Op
from computespec.kit.schemas.solver.translation import Clause

NOUNS = {"object": "objects", "array": "arrays", "string": "strings", "integer": "numbers"}
CLOSED_OUT = "additionalProperties sees only the properties beside it: name the field there too"
_LONGEST_DEMAND = 80
_LONGEST_REFUSAL = 300
_CLOSING = {
    "additionalProperties": "have no field that additionalProperties shuts out",
    "unevaluatedProperties": "have no field that unevaluatedProperties shuts out",
    "propertyNames": "have only names that propertyNames allows",
    "if": "come under this condition",
}


def refusal(prover: Prover, place: str, value: Any) -> str | None:
    """What `validate` says of a value. None, and undecided, unless it refuses the value."""
    prover.budget.check()
    with suppress(ToolError):
        schema = prover.validator
        start = Application(pointers.resolve(schema.root, place), value, "")
        if violations := find_violations(schema, start):
            at, keyword = violations[0].at, violations[0].keyword
            group = [v for v in violations if (v.at.pointer, v.keyword) == (at.pointer, keyword)]
            said = Wording(schema).describe(group, Given(at.value), [])
            return shortened(said.replace("the document", "it", 1), _LONGEST_REFUSAL)
    prover.budget.undecided.add(place)
    return None


def demands(prover: Prover, clauses: list[Clause], seen_from: Origin) -> str:
    """What the clauses ask, as a phrase that follows "must", with the line of each."""
    return listed((_demand(prover, each, seen_from) for each in clauses), "and")


def _demand(prover: Prover, clause: Clause, seen_from: Origin) -> str:
    origin, schema = prover.loaded.origin(clause.place), prover.validator
    holder, _, last = clause.place.rpartition("/")
    phrase = None
    if clause.step and clause.step.op == Op.FIELD:
        name = quote(clause.step.data)
        asked = summary(schema, pointers.resolve(schema.root, clause.place))[:2]
        phrase = f"have a {name} {that(asked) if asked else 'as declared'}"
        phrase = f"not have {name}" if prover.is_ban(clause.place) else phrase
    elif last == "not" and holder in prover.nodes:
        asked = summary(schema, pointers.resolve(schema.root, clause.place))
        phrase = f"not {asked[0]}" if len(asked) == 1 else None
    elif holder in prover.nodes:
        phrase = _CLOSING.get(last) or demand(last, prover.nodes[holder][last])
    elif holder.endswith("/required"):
        phrase = demand("required", [origin.value])
    elif holder.endswith("/dependentRequired"):
        needed = listed(map(quote, origin.value), "and")
        phrase = f"have {needed} beside {quote(origin.last_segment)}"
    keyword = last if holder in prover.nodes else holder.rpartition("/")[2]
    phrase = shortened(phrase or f"pass {quote(keyword)}", _LONGEST_DEMAND)
    return f"{phrase} ({where(origin, seen_from)})"


def overlap_advice(prover: Prover, branches: list[str]) -> str:
    parts = (part for branch in branches for part in prover.parts(branch))
    advice = "write anyOf, or make the branches exclude each other"
    if not prover.formats and any("format" in prover.nodes[part] for part in parts):
        return f"{advice}; most validators ignore format unless asked"
    return advice


def where(origin: Origin, seen_from: Origin) -> str:
    """Name a place briefly, for a finding at another."""
    file = "" if origin.document is seen_from.document else origin.file
    if span := origin.span:
        return f"{file}:{span.line}" if file else f"line {span.line}"
    return f"{file}#{origin.pointer}"
