"""Turns a validator's reply into the result of a case."""

import dataclasses
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from computespec.kit.base.text import shortened
from computespec.kit.base.trees import DISK, Unreadable
from computespec.kit.conform.corpus.cases import Case, Pair
from computespec.kit.conform.corpus.judging import (
    PROFILES,
    WRONGLY_ACCEPTED,
    WRONGLY_REJECTED,
    Answer,
    judge,
)
from computespec.kit.conform.corpus.ledger import scope_of
from computespec.kit.conform.report import (
    CaseResult,
    Evidence,
    Identity,
    Outcome,
    ReportedDiagnostic,
    takes,
)
from computespec.kit.conform.validators.interface import Acceptance, Breakdown, Reply, Unsupported
from computespec.kit.engine.parts import Part
from computespec.kit.engine.results import Phase, severity_of
from computespec.kit.engine.specification import Specification

# What a report keeps of one case, so that no validator can make it grow without bound.
LONGEST_DOCUMENT = 8192
LONGEST_TEXT = 500
MOST_ITEMS = 50


class Judge(NamedTuple):
    specification: Specification
    exact: bool
    # The command that runs one case again.
    rerun: Callable[[Case], str]

    def result(self, case: Case, validator: Identity, reply: Reply, stderr: str = "") -> CaseResult:
        if isinstance(reply, Unsupported):
            return self.bare_result(case, "skipped", [reply.reason])
        got = None
        if case.defect:
            result = self.bare_result(case, "failed", [case.defect])
        elif isinstance(reply, Breakdown):
            result = self.bare_result(case, "errored", [reply.reason])
        elif isinstance(reply, Acceptance):
            if reply.accepted == case.passes:
                return self.bare_result(case, "passed", [])
            reason = WRONGLY_ACCEPTED if reply.accepted else WRONGLY_REJECTED
            result = self.bare_result(case, "failed", [reason])
        else:
            got = list(reply.diagnostics)
            answer = Answer(got, _effective(validator, reply), reply.deferred)
            problems, extras = judge(self._owed(case, validator, got), answer, exact=self.exact)
            result = self.bare_result(case, "failed" if problems else "passed", problems)
            result["extras"] = len(extras)
        if result["outcome"] != "passed":
            result["evidence"] = Evidence(
                file=_place(case),
                document=_document(case),
                want=[self._wanted(case, pair) for pair in sorted(case.diagnostics)],
                got=None if got is None else [reported(each) for each in got[:MOST_ITEMS]],
                stderr=stderr,
                rerun=self.rerun(case),
            )
            if case.document is not None:
                result["evidence"]["files"] = _other_files(case)
                result["evidence"]["symlinks"] = case.symlinks
        return result

    def bare_result(self, case: Case, outcome: Outcome, reasons: list[str]) -> CaseResult:
        if len(reasons) > MOST_ITEMS:
            reasons = [*reasons[:MOST_ITEMS], f"and {len(reasons) - MOST_ITEMS:,} more"]
        return CaseResult(
            family=case.part.label,
            id=case.id,
            outcome=outcome,
            phase=case.phase,
            expected="pass" if case.passes else "fail",
            summary=case.summary,
            clause=case.clause,
            requirements=[self._scoped(case, name) for name in case.requirements],
            reasons=[_cut(reason) for reason in reasons],
        )

    def part_to_ask(self, case: Case, validator: Identity) -> Part:
        """The family to put a case to: its own, or for a core's case one that uses that core."""
        if takes(validator, case.part):
            return case.part
        bound = (family.part for family in self.specification.families if family.core == case.part)
        return next((part for part in bound if takes(validator, part)), case.part)

    def reason_to_skip(self, case: Case, validator: Identity) -> str | None:
        """Why a case is not put to this validator, if it is not."""
        profile = validator["profile"] or "offline"
        is_command = validator["kind"] == "command"
        if case.phase == "capability":
            return "a capability case is in no profile"
        if not takes(validator, self.part_to_ask(case, validator)):
            reason = f"the validator does not take the family {case.part.label}"
            if is_command and takes(validator, Part(case.family)):
                reason += "; a command is told the version by {specVersion} or {schema}"
            return reason
        if is_command and (case.borrowed or not takes(validator, case.part)):
            return (
                "this case of the core is for the parser alone, and an exit status names no phase"
            )
        if case.phase not in PROFILES[profile]:
            return f"the {case.phase} phase is beyond the validator's profile, {profile}"
        return None

    def _scoped(self, case: Case, name: str) -> str:
        return scope_of(self.specification, case.part)(name)

    def _owed(self, case: Case, validator: Identity, got: list[Mapping[str, Any]]) -> Case:
        """The case, less any warning of a phase that the validator does not run and kept quiet."""
        phases = PROFILES[validator["profile"] or "offline"]
        beyond = {pair for pair in case.diagnostics if self._phase(case, pair) not in phases}
        if not beyond:
            return case
        beyond -= {Pair(each["code"], each["path"]) for each in got}
        return dataclasses.replace(case, diagnostics=case.diagnostics - beyond)

    def _phase(self, case: Case, pair: Pair) -> Phase:
        if severity_of(pair.code) == "error":
            return case.phase
        declared = self.specification.all_codes.get(self._scoped(case, pair.code))
        return declared["phase"] if declared else "semantic"

    def _wanted(self, case: Case, pair: Pair) -> ReportedDiagnostic:
        phase = self._phase(case, pair)
        return ReportedDiagnostic(
            code=pair.code, path=pair.path, phase=phase, severity=severity_of(pair.code)
        )


def _effective(validator: Identity, answer: Answer) -> Any:
    if not validator["effective"]:
        return None
    # One that promised them and gives none lacks every value.
    return {} if answer.effective is None else answer.effective


def reported(given: Mapping[str, Any]) -> ReportedDiagnostic:
    shown = ReportedDiagnostic(
        code=_cut(given["code"]),
        path=_cut(given["path"]),
        phase=given["phase"],
        severity=given.get("severity", "error"),
    )
    if isinstance(given.get("message"), str):
        shown["message"] = _cut(given["message"])
    return shown


def _place(case: Case) -> str:
    """Where the document is within the corpus, which is the same on every machine."""
    if case.data is not None:
        return str(case.subject)
    within = case.subject.relative_to(case.folder).as_posix()
    owner = case.folder.parts[-4:-2] if case.written_as else case.part
    return "/".join([*owner, *case.folder.parts[-2:], within])


def _document(case: Case) -> str:
    if case.data is not None:
        return shown_document(case.data)
    # A foreign corpus may link its subject to any file of this machine, and reports are published.
    if not case.subject.resolve().is_relative_to(case.folder.resolve()):
        return ""
    try:
        data = DISK.read(str(case.subject), LONGEST_DOCUMENT + 1)
    except Unreadable:
        # It exists only once the case's symlinks are made.
        return ""
    return shown_document(data) + _padding_note(case, case.subject)


def _padding_note(case: Case, stored: Path) -> str:
    return f"[padded to {case.padding[stored].size:,} bytes]" if stored in case.padding else ""


def _other_files(case: Case) -> dict[str, str]:
    tree = str(case.folder / "tree")
    # As with the document, nothing is read through a link.
    entries = DISK.walk(tree) if DISK.kind(tree) == "folder" else ()
    files = [each for each in entries if each.kind == "file" and each.name != case.document]
    return {
        each.name: shown_neighbour(DISK.read(each.path, LONGEST_DOCUMENT + 1))
        + _padding_note(case, Path(each.path))
        for each in files[:MOST_ITEMS]
    }


def shown_neighbour(data: bytes) -> str:
    """The text of a file beside the document, or a placeholder if it is binary."""
    return "[binary]" if b"\0" in data else shown_document(data)


def shown_document(data: bytes) -> str:
    text = data[:LONGEST_DOCUMENT].decode("utf-8", "backslashreplace")
    return f"{text}\n[cut]" if len(data) > LONGEST_DOCUMENT else text


def _cut(text: str) -> str:
    return shortened(text, LONGEST_TEXT)
