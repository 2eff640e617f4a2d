"""The gates, in order, and running some of them."""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from computespec.kit.authoring.gates import (
    agreement,
    cases,
    conformance,
    engines,
    ledger,
    mutation,
    prose,
    repository,
    schemas,
)
from computespec.kit.authoring.gates.context import Context, Gate, Note, Skipped
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed, quote, suggestion

GATES: dict[str, Gate] = {
    "layout": repository.layout,
    "schema": schemas.schemas,
    "drift": repository.drift,
    "examples": repository.examples,
    "prose": prose.prose,
    "agreement": agreement.agreement,
    "cases": cases.cases,
    "conformance": conformance.conformance,
    "ledger": ledger.ledger,
    "engines": engines.engines,
    "mutation": mutation.mutation,
    "compat": repository.releases,
}


class GateResult(TypedDict):
    name: str
    passed: bool
    # It had nothing to look at, which is no failure.
    skipped: bool
    notes: list[str]
    problems: list[str]


def run_gates(context: Context, names: Sequence[str] = ()) -> Iterator[GateResult]:
    """The named gates, or all. One that cannot finish has failed, and the rest still run.

    Only `layout` stops them: while it fails, they would each check a part and call it the whole.
    """
    for name in names:
        if name not in GATES:
            hint = suggestion(name, GATES) or f"; choose from {listed(GATES)}"
            raise ToolError(f"no gate is called {quote(name)}{hint}")
    if not (first := _run_gate(context, "layout"))["passed"]:
        yield first
        return
    for name in GATES:
        if name in names or not names:
            yield _run_gate(context, name)


def _run_gate(context: Context, name: str) -> GateResult:
    notes, reasons, problems = [], [], []
    try:
        for item in GATES[name](context):
            if isinstance(item, Note):
                notes.append(item.text)
            elif isinstance(item, Skipped):
                reasons.append(item.text)
            else:
                problems.append(item)
    except ToolError as error:
        problems.append(str(error))
    top = f"{context.specification.root}/"
    unique = list(dict.fromkeys(problem.replace(top, "") for problem in problems))
    return GateResult(
        name=name,
        passed=not problems,
        skipped=bool(reasons) and not (notes or problems),
        notes=notes + reasons,
        problems=unique,
    )
