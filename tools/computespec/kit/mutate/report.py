"""The result of a run, as `--format json` prints it."""

import math
from typing import Any, NotRequired, TypedDict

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
    # A document that tells the mutant apart, and whether the unedited schema accepts it.
    witness: NotRequired[Any]
    valid: NotRequired[bool]
    # The draft case or the test file that was written for it.
    draft: NotRequired[str]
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
    written: list[str]


def empty_report() -> MutationReport:
    return MutationReport(
        **_empty_tally(),
        score=100,
        complete=True,
        survivors=[],
        equivalentEdits=[],
        undecidedEdits=[],
        families={},
        problems=[],
        written=[],
    )


def count(report: MutationReport, family: str, status: Status | str) -> None:
    for tally in (report, report["families"].setdefault(family, _empty_tally())):
        tally["total"] += 1
        for key in ("caught", "excused", "equivalent", "undecided"):
            if key == status:
                tally[key] += 1
    catchable = report["total"] - report["equivalent"] - report["excused"]
    # Rounded down, so that 100 means all.
    report["score"] = math.floor(10_000 * report["caught"] / catchable) / 100 if catchable else 100


def describe(entry: Uncaught, outcome: Outcome, origin: Origin | None) -> Uncaught:
    """Add where the edit is, and what was learnt of it."""
    if origin and (span := origin.span):
        entry["file"], entry["line"], entry["column"] = origin.file, span.line, span.column
    if found := outcome.counterexample:
        entry["witness"], entry["valid"] = found.document, found.result["valid"]
    elif outcome.witness:
        entry["witness"], entry["valid"] = outcome.witness.document, outcome.witness.valid
    if outcome.reason:
        entry["reason"] = outcome.reason
    return entry


def listing(report: MutationReport, status: Status) -> list[Uncaught]:
    if status == "survived":
        return report["survivors"]
    return report["equivalentEdits"] if status == "equivalent" else report["undecidedEdits"]


def _empty_tally() -> Tally:
    return Tally(total=0, caught=0, excused=0, equivalent=0, undecided=0)
