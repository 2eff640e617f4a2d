"""Examines schemas, gathers their findings, and marks those that are accepted."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes
from computespec.kit.base.trees import DISK
from computespec.kit.base.workers import in_workers
from computespec.kit.engine.manifest import ACCEPT_FILE
from computespec.kit.lint.examining import Subject, examine, name_from
from computespec.kit.lint.findings import ID_PREFIX, LintFinding, LintReport
from computespec.kit.reading.reasons import ReasonsFile

if TYPE_CHECKING:
    from computespec.kit.engine.bare import BareFamily

__all__ = ["SECONDS", "Subject", "accept_file_in", "findings_of", "lint"]

SECONDS = 30.0


def lint(
    subjects: Sequence[Subject],
    *,
    accept: Path | None = None,
    seconds: float = SECONDS,
    jobs: int = 1,
) -> LintReport:
    """Examine schemas. One that cannot be read is among the `errors`, and stops no other.

    `seconds` is the solver's time for each. Ids name files from the folder of `accept`.
    """
    top = accept.parent if accept and not DISK.is_piped(accept) else Path()
    entries = ReasonsFile(accept, read_bytes(accept), "id: reason") if accept else None
    reports = list(
        in_workers(lambda share: (examine(s, seconds, top) for s in share), subjects, jobs)
    )
    # Schemas may share a neighbour, and with it a finding.
    findings = {(each["id"], each["message"]): each for r in reports for each in r["findings"]}
    whole = LintReport(
        findings=list(findings.values()),
        schemas=[name for report in reports for name in report["schemas"]],
        undecided=sum(report["undecided"] for report in reports),
        complete=all(report["complete"] for report in reports),
        notes=[note for report in reports for note in report["notes"]],
        errors=[error for report in reports for error in report["errors"]],
    )
    if entries:
        examined = [
            name_from(top, subject.source)
            for subject, report in zip(subjects, reports, strict=True)
            if report["complete"] and isinstance(subject.source, str) and not subject.fragment
        ]
        _mark_accepted(whole, entries, examined)
    return whole


def findings_of(family: "BareFamily") -> list[LintFinding]:
    """Examine a schema that is loaded already. Its file is not read again."""
    document = family.loaded.documents[0]
    report = lint([Subject(document, family.fragment, family.sources, family.asserts_formats)])
    if report["errors"]:
        raise ToolError(report["errors"][0]["message"])
    return report["findings"]


def accept_file_in(root: Path) -> Path | None:
    """The accept file beside a manifest, if there is one."""
    path = Path(os.path.relpath(root / ACCEPT_FILE))
    return path if os.path.lexists(path) else None


def _mark_accepted(report: LintReport, entries: ReasonsFile, examined: list[str]) -> None:
    """Only an entry for one of the `examined` files can be known to match nothing."""
    reasons = entries.reasons()
    for finding in report["findings"]:
        if reason := reasons.get(finding["id"]):
            finding["accepted"], finding["reason"] = True, " ".join(reason.split())
    matched = {finding["id"] for finding in report["findings"]}
    for name in reasons:
        is_ours = name.startswith(ID_PREFIX) and any(f" {file}#" in name for file in examined)
        if is_ours and name not in matched:
            report["notes"].append(f"{entries.place(name)}: the entry '{name}' matches no finding")
