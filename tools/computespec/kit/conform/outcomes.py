"""Turns a validator's reply into the result of a case."""

import dataclasses
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from computespec.kit.base.trees import DISK, Unreadable
from computespec.kit.conform.corpus.cases import Case, Pair
from computespec.kit.conform.corpus.judging import Answer, judge
from computespec.kit.conform.profiles import PROFILES
from computespec.kit.conform.report import CaseResult, Evidence, Identity, Mark, Outcome
from computespec.kit.conform.validators import Breakdown, Reply, Unsupported, Verdict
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
            return bare_result(case, "skipped", [reply.reason])
        got = None
        if isinstance(reply, Breakdown):
            result = bare_result(case, "errored", [reply.reason])
        elif isinstance(reply, Verdict):
            if reply.accepted == case.passes:
                return bare_result(case, "passed", [])
            what = "accepted an invalid" if reply.accepted else "rejected a valid"
            result = bare_result(case, "failed", [f"{what} document"])
        else:
            got = list(reply.diagnostics)
            answer = Answer(got, _effective(validator, reply))
            problems, extras = judge(self._owed(case, validator, got), answer, exact=self.exact)
            result = bare_result(case, "failed" if problems else "passed", problems)
            result["extras"] = len(extras)
        if result["outcome"] != "passed":
            result["evidence"] = Evidence(
                file=_place(case),
                document=_document(case),
                want=[self._wanted(case, pair) for pair in sorted(case.diagnostics)],
                got=None if got is None else [_mark(each) for each in got[:MOST_ITEMS]],
                stderr=stderr,
                rerun=self.rerun(case),
            )
        return result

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
        declared = self.specification.all_codes.get(pair.code)
        return declared["phase"] if declared else "semantic"

    def _wanted(self, case: Case, pair: Pair) -> Mark:
        phase = self._phase(case, pair)
        return Mark(code=pair.code, path=pair.path, phase=phase, severity=severity_of(pair.code))


def reason_to_skip(case: Case, validator: Identity) -> str | None:
    """Why a case is not put to this validator, if it is not."""
    profile = validator["profile"] or "offline"
    if case.phase == "capability":
        return "a capability case is in no profile"
    if case.family not in validator["families"]:
        return f"the validator does not take the family {case.family}"
    if case.phase not in PROFILES[profile]:
        return f"the {case.phase} phase is beyond the validator's profile, {profile}"
    return None


def bare_result(case: Case, outcome: Outcome, reasons: list[str]) -> CaseResult:
    if len(reasons) > MOST_ITEMS:
        reasons = [*reasons[:MOST_ITEMS], f"and {len(reasons) - MOST_ITEMS:,} more"]
    return CaseResult(
        family=case.family,
        id=case.id,
        outcome=outcome,
        phase=case.phase,
        expected="pass" if case.passes else "fail",
        summary=case.summary,
        clause=case.clause,
        requirements=list(case.requirements),
        reasons=[_cut(reason) for reason in reasons],
    )


def _effective(validator: Identity, answer: Answer) -> Any:
    if not validator["effective"]:
        return None
    # One that promised them and gives none lacks every value.
    return {} if answer.effective is None else answer.effective


def _mark(given: Mapping[str, Any]) -> Mark:
    mark = Mark(
        code=_cut(given["code"]),
        path=_cut(given["path"]),
        phase=given["phase"],
        severity=given.get("severity", "error"),
    )
    if isinstance(given.get("message"), str):
        mark["message"] = _cut(given["message"])
    return mark


def _place(case: Case) -> str:
    """Where the document is within the corpus, which is the same on every machine."""
    within = case.subject.relative_to(case.folder).as_posix()
    return "/".join([case.family, case.version, *case.folder.parts[-2:], within])


def _document(case: Case) -> str:
    # A foreign corpus may link its subject to any file of this machine, and reports are published.
    if not case.subject.resolve().is_relative_to(case.folder.resolve()):
        return ""
    try:
        data = DISK.read(str(case.subject), LONGEST_DOCUMENT + 1)
    except Unreadable:
        # It exists only once the case's symlinks are made.
        return ""
    text = data[:LONGEST_DOCUMENT].decode("utf-8", "backslashreplace")
    return text + "\n[cut]" * (len(data) > LONGEST_DOCUMENT)


def _cut(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else text[:LONGEST_TEXT] + "..."
