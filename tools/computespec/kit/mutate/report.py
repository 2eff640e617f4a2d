"""The result of a run, as `--format json` prints it."""

import math
from collections.abc import Iterable
from typing import Any, NotRequired, TypedDict, cast

from computespec.kit.mutate.outcomes import Outcome, Status
from computespec.kit.schemas.documents import Origin


class Uncaught(TypedDict):
    # As `Part.label` has it: `widget`, `widget/v2`.
    family: str
    at: str
    edit: str
    file: NotRequired[str]
    line: NotRequired[int]
    column: NotRequired[int]
    # The value that it is about, as a pointer with `*` for any key or index.
    field: NotRequired[str]
    # Where several parts of a file are mutated together, the one that `field` and `witness` are of.
    target: NotRequired[str]
    # A document that tells the mutant apart, and whether the unedited schema accepts it.
    witness: NotRequired[Any]
    valid: NotRequired[bool]
    # The draft case or the test file that was written for it.
    draft: NotRequired[str]
    # The description of the test in that file.
    test: NotRequired[str]
    # Why it is equivalent or undecided, or why nothing was written.
    reason: NotRequired[str]


class Tally(TypedDict):
    total: int
    caught: int
    excused: int
    equivalent: int
    undecided: int


class MutationReport(Tally):
    score: float
    # False if the time ran out.
    complete: bool
    survivors: list[Uncaught]
    equivalentEdits: list[Uncaught]
    undecidedEdits: list[Uncaught]
    families: dict[str, Tally]
    # Tests that are wrong with no edit made, and stale or too many excuses.
    problems: list[str]
    # What the user should hear, though nothing fails for it.
    notes: list[str]
    # The files or draft cases that were written.
    written: list[str]
    # The tests that were written, and the generated ones that were stale.
    added: NotRequired[list[str]]
    removed: NotRequired[list[str]]
    # Once test files are written. Every other figure is from before.
    scoreAfterWriting: NotRequired[float]
    # The revision since which a keyword had to have changed, to be edited.
    against: NotRequired[str]
    # The files of the schema that were not edited.
    excluded: NotRequired[list[str]]
    # What `lint` finds wrong with a bare schema. No score shows that.
    lintErrors: NotRequired[list[str]]


def empty_report(families: Iterable[str] = ()) -> MutationReport:
    return MutationReport(
        total=0,
        caught=0,
        excused=0,
        equivalent=0,
        undecided=0,
        score=100,
        complete=True,
        survivors=[],
        equivalentEdits=[],
        undecidedEdits=[],
        families={name: _empty_tally() for name in families},
        problems=[],
        notes=[],
        written=[],
    )


def count(report: MutationReport, family: str, status: Status | str) -> None:
    for tally in (report, report["families"][family]):
        tally["total"] += 1
        for key in ("caught", "excused", "equivalent", "undecided"):
            if key == status:
                tally[key] += 1
    report["score"] = _score(report)


def merged(reports: list[MutationReport]) -> MutationReport:
    """One report for several runs."""
    whole: dict[str, Any] = {**reports[0]}
    for key, value in (item for report in reports[1:] for item in report.items()):
        if key not in whole:
            whole[key] = value
        elif isinstance(value, bool):
            whole[key] &= value
        elif isinstance(value, dict):
            whole[key] = whole[key] | value
        elif isinstance(value, int | list):
            whole[key] = whole[key] + value
    joined = cast(MutationReport, whole)
    joined["score"] = _score(joined)
    if "scoreAfterWriting" in joined:
        joined["scoreAfterWriting"] = with_written_tests(joined)["score"]
    return joined


def shortfall(report: MutationReport, min_score: float) -> str | None:
    """A sentence if the score, with any tests just written, is below the least that will do."""
    score = report.get("scoreAfterWriting", report["score"])
    if score >= min_score:
        return None
    return f"The score, {score:g}%, is below the minimum of {min_score:g}%."


def catchable(tally: Tally) -> int:
    return tally["total"] - tally["equivalent"] - tally["excused"]


def with_written_tests(report: MutationReport) -> MutationReport:
    """The report with the written tests counted as catching. The counts by family stay."""
    now = report.copy()
    now["survivors"] = [each for each in report["survivors"] if "draft" not in each]
    now["undecidedEdits"] = [each for each in report["undecidedEdits"] if "draft" not in each]
    now["undecided"] = len(now["undecidedEdits"])
    now["caught"] = catchable(now) - len(now["survivors"]) - now["undecided"]
    now["score"] = _score(now)
    return now


def as_it_stands(report: MutationReport) -> MutationReport:
    """The report after any writing. Test files count at once, and draft cases do not."""
    return with_written_tests(report) if "scoreAfterWriting" in report else report


def add_uncaught(
    report: MutationReport, entry: Uncaught, outcome: Outcome, origin: Origin | None
) -> None:
    """Add an entry to the list for its status, with the edit's place and its witness."""
    if origin and (span := origin.span):
        entry["file"], entry["line"], entry["column"] = origin.file, span.line, span.column
    if found := outcome.counterexample:
        entry["witness"], entry["valid"] = found.document, found.result["valid"]
    elif outcome.witness:
        entry["witness"], entry["valid"] = outcome.witness.document, outcome.witness.valid
    if outcome.reason:
        entry["reason"] = outcome.reason
    lists = {
        "survived": report["survivors"],
        "equivalent": report["equivalentEdits"],
        "undecided": report["undecidedEdits"],
    }
    lists[outcome.status].append(entry)


def _score(tally: Tally) -> float:
    """Rounded down, so that 100 means all."""
    edits = catchable(tally)
    return math.floor(10_000 * tally["caught"] / edits) / 100 if edits else 100


def _empty_tally() -> Tally:
    return Tally(total=0, caught=0, excused=0, equivalent=0, undecided=0)
