"""A report as GitHub-flavoured Markdown, fit for a job summary or a pull request."""

from collections.abc import Iterable, Iterator, Sequence

from computespec.kit.base.output.markdown import fenced, inert, table
from computespec.kit.base.text import counted
from computespec.kit.conform.rendering import wording
from computespec.kit.conform.rendering.text import failure_lines
from computespec.kit.conform.report import OUTCOMES, ConformReport, Summary, name_of

_COUNTS = [outcome.title() for outcome in OUTCOMES]


def markdown(report: ConformReport) -> str:
    return "\n\n".join(_blocks(report)) + "\n"


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return table(heads, rows, numeric=_COUNTS)


def _blocks(report: ConformReport) -> Iterator[str]:
    yield f"# Conformance of {inert(wording.title(report))}"
    yield f"**{wording.totals(report)}**"
    if facts := [f"- {label}: {inert(text)}" for label, text in wording.facts(report)]:
        yield "\n".join(facts)
    yield from (f"**Problem:** {inert(problem)}" for problem in report["problems"])
    if report["judging"] == "verdict":
        yield wording.NO_CLAIM
    if report["claims"]:
        yield "## Profiles earned"
        yield _table(
            ["Family", "Release", "Profile", "Short of"],
            (
                [
                    each["family"],
                    each["release"],
                    wording.claimed(report, each),
                    each["reason"] or "",
                ]
                for each in report["claims"]
            ),
        )
    yield "## Cases"
    rows = wording.by_family_and_phase(report).items()
    yield _table(["Family", "Phase", *_COUNTS], ([*key, *_counts(each)] for key, each in rows))
    for reason, count in wording.skips(report).most_common():
        yield f"Skipped {counted(count, 'case')}: {inert(reason)}"
    yield from _failures(report)
    if known := [[name_of(case), case["known"]] for case in report["cases"] if "known" in case]:
        yield from ("## Known failures", _table(["Case", "Reason"], known))
    if results := report["requirements"]:
        yield "## Requirements"
        yield _table(
            ["Requirement", "Outcome", *_COUNTS],
            ([each["id"], each["outcome"], *_counts(each["summary"])] for each in results),
        )
    if uncovered := [[each["code"], each["reason"] or ""] for each in report["uncovered"]]:
        yield from ("## UNCOVERED codes", _table(["Code", "Reason"], uncovered))


def _failures(report: ConformReport) -> Iterator[str]:
    sentences = wording.sentences(report)
    failures = wording.new_failures(report)
    if failures:
        yield "## Failures"
    for case in failures:
        yield f"### Case {inert(name_of(case))}"
        yield fenced("\n".join(failure_lines(case, sentences)))


def _counts(summary: Summary) -> list[str]:
    return [f"{summary[outcome]:,}" for outcome in OUTCOMES]
