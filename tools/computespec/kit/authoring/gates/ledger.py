"""Each code and requirement has its cases or its reason, and no reason is stale."""

from collections.abc import Iterator

from computespec.kit.authoring.gates.context import Context, Note
from computespec.kit.conform.corpus.folders import cases_on_disk
from computespec.kit.conform.corpus.ledger import coverage_report


def ledger(context: Context) -> Iterator[str | Note]:
    # Any family's case may cover a rule of its core, so the whole corpus always counts.
    cases = cases_on_disk(*context.specification.families)
    report = coverage_report(context.specification, cases, context.parts)
    yield from report["problems"]
    shares = (
        f"{sum(row['status'] == 'covered' for row in rows)} of {len(rows)} {noun}"
        for noun, rows in (("codes", report["codes"]), ("requirements", report["requirements"]))
    )
    yield Note(f"{' and '.join(shares)} covered")
