"""Words for what the solver has found, and a second opinion on it from the validator."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed, quote, shortened
from computespec.kit.engine.explaining.demands import demand, summary, that
from computespec.kit.engine.explaining.given import Given
from computespec.kit.engine.explaining.search import find_violations
from computespec.kit.engine.explaining.wording import Wording
from computespec.kit.lint.prover import Prover
from computespec.kit.schemas.compiled import Application, CompiledSchema
from computespec.kit.schemas.documents import Origin
from computespec.kit.schemas.solver.terms import Op
from computespec.kit.schemas.solver.translation import Clause

_LONGEST_DEMAND = 80
_LONGEST_REFUSAL = 300
_CLOSING = {
    "additionalProperties": "have no field that additionalProperties shuts out",
    "unevaluatedProperties": "have no field that unevaluatedProperties shuts out",
    "propertyNames": "have only names that propertyNames allows",
    "if": "come under this condition",
}


class Explainer:
    def __init__(self, prover: Prover) -> None:
        self._prover = prover

    @cached_property
    def _schema(self) -> CompiledSchema:
        root = self._prover.loaded.closed_root
        assert isinstance(root, dict), "true and false have nothing to explain"
        return CompiledSchema(root, formats=self._prover.formats)

    def refusal(self, place: str, value: Any) -> str | None:
        """What `validate` says of a value. None, and undecided, unless it refuses the value."""
        with suppress(ToolError):
            start = Application(pointers.resolve(self._schema.root, place), value, "")
            if violations := find_violations(self._schema, start):
                at, keyword = violations[0].at, violations[0].keyword
                group = [
                    v for v in violations if (v.at.pointer, v.keyword) == (at.pointer, keyword)
                ]
                said = Wording(self._schema).describe(group, Given(at.value), [])
                return shortened(said.replace("the document", "it", 1), _LONGEST_REFUSAL)
        self._prover.undecided.add(place)
        return None

    def demands(self, clauses: list[Clause], seen_from: Origin) -> str:
        """What the clauses ask, as a phrase that follows "must", with the line of each."""
        return listed((self._demand(each, seen_from) for each in clauses), "and")

    def _demand(self, clause: Clause, seen_from: Origin) -> str:
        origin = self._prover.loaded.origin(clause.place)
        holder, _, last = clause.place.rpartition("/")
        phrase = None
        if clause.step and clause.step.op == Op.FIELD:
            name, node = quote(clause.step.data), pointers.resolve(self._schema.root, clause.place)
            asked = summary(self._schema, node)[:2]
            phrase = f"have a {name} {that(asked) if asked else 'as declared'}"
            phrase = f"not have {name}" if self._prover.is_ban(clause.place) else phrase
        elif last == "not" and holder in self._prover.nodes:
            asked = summary(self._schema, pointers.resolve(self._schema.root, clause.place))
            phrase = f"not {asked[0]}" if len(asked) == 1 else None
        elif holder in self._prover.nodes:
            phrase = _CLOSING.get(last) or demand(last, self._prover.nodes[holder][last])
        elif holder.endswith("/required"):
            phrase = demand("required", [origin.value])
        keyword = last if holder in self._prover.nodes else holder.rpartition("/")[2]
        phrase = shortened(phrase or f"pass {quote(keyword)}", _LONGEST_DEMAND)
        return f"{phrase} ({where(origin, seen_from)})"


def where(origin: Origin, seen_from: Origin) -> str:
    """Name a place briefly, for a finding at another."""
    file = "" if origin.document is seen_from.document else origin.file
    if span := origin.span:
        return f"{file}:{span.line}" if file else f"line {span.line}"
    return f"{file}#{origin.pointer}"
