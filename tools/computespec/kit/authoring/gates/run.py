"""The gates, in order, and running some of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypedDict

from computespec.kit.authoring.gates import (
    agreement,
    cases,
    conformance,
    engines,
    ledger,
    lint,
    mutation,
    prose,
    repository,
    schemas,
    tables,
)
from computespec.kit.authoring.gates.context import Context, Gate, Note, Skipped
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed, quote, suggestion


class Looks(NamedTuple):
    """What one gate does with the families, and with the `[schemas]` tables."""

    at_families: Gate | None
    at_tables: Gate | None = None


GATES = {
    "layout": Looks(repository.layout),
    "schema": Looks(schemas.schemas),
    "lint": Looks(lint.lint_schemas, lint.lint_schemas),
    "drift": Looks(repository.drift),
    "examples": Looks(repository.examples, tables.examples),
    "prose": Looks(prose.prose),
    "agreement": Looks(agreement.agreement),
    "cases": Looks(cases.cases),
    "conformance": Looks(conformance.conformance),
    "tests": Looks(None, tables.tests),
    "ledger": Looks(ledger.ledger),
    "engines": Looks(engines.engines),
    "mutation": Looks(mutation.mutation, tables.mutation),
    "compat": Looks(repository.releases, tables.compatibility),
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
    if context.families and not (first := _run_gate(context, "layout"))["passed"]:
        yield first
        return
    for table in context.tables:
        # A path that leads nowhere is said once, and not by each gate.
        table.schemas[0].paths("valid")
    for name in GATES:
        if name in names or (not names and _parts_of(name, context)):
            yield _run_gate(context, name)


def _parts_of(name: str, context: Context) -> list[Gate]:
    at_families, at_tables = GATES[name]
    parts = [at_families if context.families else None, at_tables if context.tables else None]
    return list(dict.fromkeys(filter(None, parts)))


def _run_gate(context: Context, name: str) -> GateResult:
    notes, reasons, problems = [], [], []
    if not (parts := _parts_of(name, context)):
        reasons.append(f"it is for {'families' if GATES[name].at_families else '[schemas] tables'}")
    for part in parts:
        try:
            for item in part(context):
                if isinstance(item, Note):
                    notes.append(item.text)
                elif isinstance(item, Skipped):
                    reasons.append(item.text)
                else:
                    problems.append(item)
        except ToolError as error:
            problems.append(str(error))
    top = f"{context.specification.root}/"
    unique = [problem.replace(top, "") for problem in _without_repeats(problems)]
    return GateResult(
        name=name,
        passed=not problems,
        skipped=bool(reasons) and not (notes or problems),
        notes=notes + [f"skipped: {each}" for each in reasons],
        problems=unique,
    )


def _without_repeats(problems: list[str]) -> list[str]:
    """An indented line is a detail of the problem above it, and two problems may share one."""
    kept, seen = [], set()
    for problem in problems:
        if problem.startswith(" ") or problem not in seen:
            kept.append(problem)
            seen.add(problem)
    return kept
