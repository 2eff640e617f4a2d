"""Puts every check to a server, and reports as `conform` does."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from computespec.compute.slurm.probe.checks import Check, Target, checks
from computespec.compute.slurm.probe.client import Broken, Client, Silent, Throttled
from computespec.compute.slurm.probe.hosted import Hosted
from computespec.compute.slurm.probe.judging import Judgement, judge, record_of
from computespec.compute.slurm.probe.records import MAIN_TOOL, Record, errors_of, request
from computespec.compute.slurm.probe.stdio import Stdio
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import json_bytes, write_atomically
from computespec.kit.base.text import listed, quote
from computespec.kit.conform.outcomes import LONGEST_TEXT, MOST_ITEMS, reported, shown_document
from computespec.kit.conform.report import (
    NOT_RUN,
    CaseResult,
    ConformReport,
    Evidence,
    Identity,
    new_report,
)
from computespec.kit.engine.specification import Family, Specification

MOST_BREAKDOWNS_IN_A_ROW = 3


def probe(
    specification: Specification,
    server: Sequence[str] | Hosted,
    target: Target,
    *,
    timeout: float,
    records: Path | None = None,
) -> ConformReport:
    """Check a hosted server, or the one that a command starts. `records` gets each exchange."""
    family = specification.family("slurm-read")
    job = {"action": "status"} if target.jobid is None else {"action": "job", "jobid": target.jobid}
    if errors := errors_of(family, request(MAIN_TOOL, {"cluster": target.cluster, **job})):
        error = errors[0]
        raise ToolError(f"--{error['path'].rpartition('/')[2]}: {error['message']}")
    transport = server if isinstance(server, Hosted) else Stdio(server)
    with contextlib.closing(Client(transport, timeout)) as client:
        _connect(client, f"the server `{transport.description}`")
        run = _Run(family, client, target, records)
        results = [run.result(check) for check in checks(family, target, client.tools)]
    identity = Identity(
        name=client.name[:LONGEST_TEXT],
        version=client.version[:LONGEST_TEXT],
        kind="probe",
        families=[family.name],
        profile=None,
        effective=False,
    )
    report = new_report(specification, identity, results)
    if run.gave_up:
        report["problems"].append(f"gave up on the server: {run.gave_up}")
    return report


def _connect(client: Client, server: str) -> None:
    try:
        client.start()
    except Broken as broken:
        last = client.take_stderr().strip().rpartition("\n")[2][-LONGEST_TEXT:]
        said = f". Its standard error ends: {last}" if last else ""
        raise ToolError(f"{server} {broken}{said}") from None
    if MAIN_TOOL not in client.tools:
        others = listed(map(quote, sorted(client.tools)), "and") or "none"
        raise ToolError(f"{server} has no tool {MAIN_TOOL}; it has {others}")


class _Run:
    def __init__(self, family: Family, client: Client, target: Target, records: Path | None):
        self._family, self._client, self._target, self._records = family, client, target, records
        self._breakdowns = 0
        self.gave_up: str | None = None

    def result(self, check: Check) -> CaseResult:
        if check.skip:
            return self._bare(check, Judgement("skipped", check.skip))
        if self.gave_up:
            return self._bare(check, Judgement("errored", NOT_RUN))
        record, judgement = self._exchange(check)
        data, stderr = json_bytes(record), self._client.take_stderr()
        file = Path(self._records or "", f"{check.id}.slurm-read.json")
        if self._records is not None:
            write_atomically(file, data)
        result = self._bare(check, judgement)
        if judgement.outcome in ("failed", "errored"):
            result["evidence"] = Evidence(
                file=str(file),
                document=shown_document(data),
                want=[],
                got=[reported(each) for each in judgement.errors[:MOST_ITEMS]] or None,
                stderr=stderr,
                rerun="",
            )
        return result

    def _exchange(self, check: Check) -> tuple[Record, Judgement]:
        try:
            reply = self._client.call(check.tool, check.arguments)
        except Broken as broken:
            self._client.close()
            self._breakdowns += 1
            if isinstance(broken, Silent):
                self.gave_up = f"it {broken}; raise --timeout if it is only slow"
            elif isinstance(broken, Throttled):
                self.gave_up = f"it {broken}; try again later"
            elif self._breakdowns == MOST_BREAKDOWNS_IN_A_ROW:
                self.gave_up = f"it broke down on {self._breakdowns} calls in a row"
            judgement = Judgement("errored", f"the server {broken}")
            return request(check.tool, check.arguments), judgement
        self._breakdowns = 0
        record = record_of(self._family, check, reply)
        judgement = judge(self._family, check, reply, record, self._target)
        self._target.has_answered |= "answer" in record
        if judgement.outcome == "passed" and "answer" in record:
            self._target.learn(check, record["answer"])
        return record, judgement

    def _bare(self, check: Check, judgement: Judgement) -> CaseResult:
        """A result without evidence. A failure cites the rules broken, in place of the check's."""
        broken = dict.fromkeys(each["requirement"] for each in judgement.errors)
        requirements = list(broken or check.requirements)
        return CaseResult(
            family=self._family.name,
            id=check.id,
            outcome=judgement.outcome,
            phase="capability",
            expected="pass",
            summary=check.summary,
            clause=self._family.requirement(requirements[0])["clause"],
            requirements=requirements,
            reasons=[judgement.reason[:LONGEST_TEXT]] if judgement.reason else [],
        )
