"""The result of a run, in the shape that `--format json` prints and every other format renders."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NotRequired, TypedDict

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_json
from computespec.kit.base.text import quote
from computespec.kit.conform.corpus.judging import Profile
from computespec.kit.conform.validators import messages
from computespec.kit.engine.index import Requirement
from computespec.kit.engine.parts import FIRST_VERSION, Part
from computespec.kit.engine.results import Phase
from computespec.kit.engine.specification import Specification

Outcome = Literal["passed", "failed", "errored", "skipped"]
OUTCOMES: tuple[Outcome, ...] = ("passed", "failed", "errored", "skipped")
Judging = Literal["exact", "at-least", "verdict"]
NOT_RUN = "not run, as the runner had given up"


class Summary(TypedDict):
    total: int
    passed: int
    failed: int
    errored: int
    skipped: int


class Identity(TypedDict):
    """The validator that was tested, as its hello describes it."""

    name: str
    version: str
    # `reference`, `adapter` or `command`, or the kind that another runner gives it.
    kind: str
    # A bare name stands for v1 alone.
    families: list[str]
    profile: Profile | None
    effective: bool


class CorpusFacts(TypedDict):
    name: str
    version: str
    digest: str
    families: list[str]
    cases: int
    # It is the specification's corpus for some of its families only.
    partial: NotRequired[bool]


class ReportedDiagnostic(TypedDict):
    """A diagnostic, as far as it is judged."""

    code: str
    path: str
    phase: Phase
    severity: str
    message: NotRequired[str]


class Evidence(TypedDict):
    """The document and both answers of a case that failed or errored."""

    file: str
    document: str
    want: list[ReportedDiagnostic]
    # None when there was no answer, or only a verdict.
    got: list[ReportedDiagnostic] | None
    stderr: str
    rerun: str
    # For a tree: its other files' texts and its links' targets, by their paths within it.
    files: NotRequired[dict[str, str]]
    symlinks: NotRequired[dict[str, str]]
    # With --keep, the path of the document as it was laid out.
    kept: NotRequired[str]


class CaseResult(TypedDict):
    # A `Part.label`, as is every family of a report.
    family: str
    id: str
    outcome: Outcome
    phase: Phase
    expected: Literal["pass", "fail"]
    summary: str
    clause: str | None
    # Scoped, as is every requirement id of a report.
    requirements: list[str]
    # Why it did not pass.
    reasons: list[str]
    # How many diagnostics were given that the case does not declare.
    extras: NotRequired[int]
    evidence: NotRequired[Evidence]
    # Its reason in the known-failures file.
    known: NotRequired[str]


class RequirementResult(TypedDict):
    id: str
    # The worst of its cases.
    outcome: Outcome
    summary: Summary
    # None for an id that the corpus's prose does not declare.
    sentence: str | None
    clause: str | None


class Claim(TypedDict):
    family: str
    release: str
    # The highest earned.
    profile: Profile | None
    extras: int
    # What stands in the way of the next profile.
    reason: str | None


class Uncovered(TypedDict):
    code: str
    reason: str | None


class ConformReport(TypedDict):
    validator: Identity
    corpus: CorpusFacts | None
    judging: Judging
    summary: Summary
    cases: list[CaseResult]
    requirements: list[RequirementResult]
    # The title of each clause that a case cites.
    clauses: dict[str, str]
    claims: list[Claim]
    uncovered: list[Uncovered]
    # What fails the run besides its cases, such as a stale known failure.
    problems: list[str]


def new_report(
    prose: Specification | None,
    validator: Identity,
    cases: list[CaseResult],
    judging: Judging = "exact",
) -> ConformReport:
    """A report of these results, as yet with no corpus and no claim. They cite `prose`."""
    titles = _clause_titles(prose) if prose else {}
    cited = {case["clause"] for case in cases}
    return ConformReport(
        validator=validator,
        corpus=None,
        judging=judging,
        summary=summarise(cases),
        cases=cases,
        requirements=_by_requirement(prose.all_requirements if prose else {}, cases),
        clauses={clause: title for clause, title in titles.items() if clause in cited},
        claims=[],
        uncovered=[],
        problems=[],
    )


def takes(validator: Identity, part: Part) -> bool:
    return part.label in validator["families"] or part.key in validator["families"]


def name_of(case: CaseResult) -> str:
    return f"{case['family']}/{case['id']}"


def went_wrong(case: CaseResult) -> bool:
    return case["outcome"] in ("failed", "errored")


def summarise(cases: Iterable[CaseResult]) -> Summary:
    counts = Counter(case["outcome"] for case in cases)
    return Summary(
        total=counts.total(),
        passed=counts["passed"],
        failed=counts["failed"],
        errored=counts["errored"],
        skipped=counts["skipped"],
    )


def worst(summary: Summary) -> Outcome:
    return next((outcome for outcome in OUTCOMES[1:] if summary[outcome]), "passed")


def exit_status(report: ConformReport) -> int:
    """1 for a finding, 2 when every case was skipped, else 0."""
    if report["problems"] or any(went_wrong(c) and "known" not in c for c in report["cases"]):
        return 1
    return 2 if report["summary"]["skipped"] == report["summary"]["total"] else 0


def _clause_titles(specification: Specification) -> dict[str, str]:
    titles = {}
    for part in specification.parts:
        index = specification.index(*part)
        heading = index["title"].removesuffix(f", version {part.major}")
        if part.version != FIRST_VERSION and part.version not in heading.split():
            heading += f" {part.version}"
        for clause in index["clauses"]:
            titles[f"spec/{part.key}/spec.md#{clause['anchor']}"] = f"{heading} §{clause['title']}"
    return titles


def _by_requirement(
    requirements: dict[str, Requirement], cases: list[CaseResult]
) -> list[RequirementResult]:
    citing = defaultdict(list)
    for case in cases:
        for name in case["requirements"]:
            citing[name].append(case)
    results = []
    for name in sorted(citing):
        summary, declared = summarise(citing[name]), requirements.get(name)
        results.append(
            RequirementResult(
                id=name,
                outcome=worst(summary),
                summary=summary,
                sentence=declared["sentence"] if declared else None,
                clause=declared["clause"] if declared else None,
            )
        )
    return results


def load_report(path: Path) -> ConformReport:
    """Read back what `conform --format json` printed."""
    value = read_json(path)
    if isinstance(value, dict) and "error" in value and "cases" not in value:
        raise ToolError(f"{path}: holds no result, as that run ended with {quote(value['error'])}")
    try:
        # Half of a surrogate pair, as in an undecodable file name, cannot be checked.
        report: ConformReport = json.loads(
            json.dumps(value, ensure_ascii=False).encode(errors="replace")
        )
        messages.check(report, "conform", part="tool")
    except RecursionError:
        raise ToolError(f"{path}: nested too deeply") from None
    except messages.Malformed as flaw:
        raise ToolError(f"{path}: not what `conform --format json` prints: it {flaw}") from None
    if not summarise(report["cases"]).items() <= report["summary"].items():
        raise ToolError(f"{path}: its summary does not add up to its cases")
    return report
