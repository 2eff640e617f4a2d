"""Judges one exchange: by the family's rules, and by what its check wanted."""

import re
from typing import NamedTuple

from computespec.compute.slurm.probe.checks import NEEDS_A_JOB, Check, Target
from computespec.compute.slurm.probe.client import Reply
from computespec.compute.slurm.probe.records import Record, as_refusal, errors_of, is_jobid, request
from computespec.kit.base.text import quote
from computespec.kit.conform.report import Outcome
from computespec.kit.engine.results import Diagnostic
from computespec.kit.engine.specification import Family

# A server may rightly say these, but then the call shows nothing about it.
_OUT_OF_SERVICE = ("cluster-not-ready", "station-unavailable")
_ANSWERS = ("answer", "match")
# How servers and their SDKs word an exception that nobody caught.
_CRASH = re.compile(
    r"internal[ _-]?(server[ _-]?)?error|traceback|^Error executing tool \w+$", re.IGNORECASE
)


class Judgement(NamedTuple):
    outcome: Outcome
    reason: str | None = None
    errors: tuple[Diagnostic, ...] = ()


def record_of(family: Family, check: Check, reply: Reply) -> Record:
    """An error of another shape than a refusal leaves only the request."""
    record = request(check.tool, check.arguments)
    if not reply.refused:
        return {**record, "answer": reply.content}
    refusal = as_refusal(family, reply.content)
    return record if refusal is None else {**record, "refusal": refusal}


def judge(family: Family, check: Check, reply: Reply, record: Record, target: Target) -> Judgement:
    if "answer" in record:
        return _answered(family, check, record)
    if "refusal" in record:
        return _refused(family, check, record, real_job=bool(target.jobid))
    if reply.failure or _CRASH.search(str(reply.content)):
        said = reply.failure or quote(reply.content)
        return Judgement("errored", f"the server failed, which is no refusal: {said}")
    if check.want in _ANSWERS:
        return Judgement("failed", f"refused a well-formed request: {quote(reply.content)}")
    if not target.has_answered:
        said = quote(reply.content)
        return Judgement("errored", f"it has answered no call, so its error shows nothing: {said}")
    return Judgement("passed")


def _answered(family: Family, check: Check, record: Record) -> Judgement:
    errors = tuple(errors_of(family, record))
    if check.want == "refusal":
        return Judgement("failed", "answered faulty arguments", errors)
    if check.want in ("bad-request", "not-found"):
        return Judgement("failed", f"answered where it had to refuse as {check.want}", errors)
    if errors:
        return Judgement("failed", "gave an invalid answer", errors)
    if check.want == "match" and not record["answer"]["lines"]:
        return Judgement("failed", "found no line, though the tail shows one")
    return Judgement("passed")


def _refused(family: Family, check: Check, record: Record, real_job: bool) -> Judgement:
    errors, refusal = tuple(errors_of(family, record)), record["refusal"]
    if any(not each["path"].startswith("/arguments") for each in errors):
        return Judgement("failed", "gave an invalid refusal", errors)
    error = refusal["error"]
    if not errors and check.want in ("either", "refusal", error):
        return Judgement("passed")
    said = f"{error} ({quote(refusal['message'])})" if "message" in refusal else error
    if error in _OUT_OF_SERVICE:
        return Judgement("errored", f"could not read the cluster: {said}")
    if check.want in _ANSWERS:
        return Judgement("failed", f"refused a well-formed request as {said}")
    if error == "not-found" and not real_job and is_jobid(family, check.arguments.get("jobid")):
        # The job is indeed unknown, so that may be all that the server looked at.
        return Judgement("skipped", NEEDS_A_JOB)
    wanted = "bad-request" if errors else check.want
    return Judgement("failed", f"refused as {said}, not as {wanted}", errors)
