"""The gates, in order, and running some of them."""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from computespec.kit.authoring.gates import (
    cases,
    conformance,
    drift,
    engines,
    examples,
    ledger,
    mutation,
    prose,
    releases,
    schemas,
)
from computespec.kit.authoring.gates.context import Context, Gate, Note
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed, quote, suggestion

GATES: dict[str, Gate] = {
    "schema": schemas.schemas,
    "drift": drift.drift,
    "examples": examples.examples,
    "prose": prose.prose,
    "cases": cases.cases,
    "conformance": conformance.conformance,
    "ledger": ledger.ledger,
    "engines": engines.engines,
    "mutation": mutation.mutation,
    "compat": releases.releases,
}


class GateResult(TypedDict):
    name: str
    passed: bool
    notes: list[str]
    problems: list[str]


def run_gates(context: Context, names: Sequence[str] = ()) -> Iterator[GateResult]:
    """The named gates, or all. One that cannot finish has failed, and the rest still run."""
    for name in names:
        if name not in GATES:
            hint = suggestion(name, GATES) or f"; choose from {listed(GATES)}"
            raise ToolError(f"no gate is called {quote(name)}{hint}")
    for name in (each for each in GATES if each in names or not names):
        notes, problems = [], []
        try:
            for item in GATES[name](context):
                if isinstance(item, Note):
                    notes.append(item.text)
                else:
                    problems.append(item)
        except ToolError as error:
            problems.append(str(error).replace(f"{context.specification.root}/", ""))
        yield GateResult(name=name, passed=not problems, notes=notes, problems=problems)
