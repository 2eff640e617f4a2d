"""The probe passes a sound server and catches each deliberate fault of `server.py`."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from computespec.kit.conform.report import exit_status, went_wrong
from computespec.kit.engine.locating import installed
from computespec.kit.engine.specification import Specification
from support import REPOSITORY

pytest.importorskip("mcp", reason="the extra `slurm` is not installed")

from computespec.compute.slurm.probe.checks import NEEDS_A_JOB, Target
from computespec.compute.slurm.probe.run import probe

SERVER = [sys.executable, str(Path(__file__).with_name("server.py"))]


def run(*faults, jobid="7310", specification=None, records=None):
    target = Target("aurora", jobid)
    specification = specification or installed()
    return probe(specification, [*SERVER, *faults], target, timeout=60, records=records)


def recorded(folder):
    return {path.name.partition(".")[0]: json.loads(path.read_text()) for path in folder.iterdir()}


@pytest.mark.parametrize(
    "quirk",
    [
        "none",
        "central",
        "text-only",
        "protocol-errors",
        "chatty-refusals",
        "modern",
        "dies-on-discover",
    ],
)
def test_a_sound_server_passes_every_check(quirk):
    summary = run(quirk)["summary"]
    assert summary["passed"] == summary["total"] > 60


@pytest.mark.parametrize(
    ("fault", "requirements", "reason"),
    [
        ("file-off-by-one", "ARG-007", "answered faulty arguments"),
        ("ignores-strays", "ARG-008 ARG-009 LIVE-004", "answered faulty arguments"),
        ("long-query-refused", "ARG-010", "refused a well-formed request as bad-request"),
        ("overallocates", "STATUS-002", "gave an invalid answer"),
        ("ignores-mirror", "STATUS-003", "gave an invalid answer"),
        ("queued-while-running", "QUEUE-002", "gave an invalid answer"),
        ("counts-from-zero", "QUEUE-004", "gave an invalid answer"),
        ("ignores-tail-lines", "LOG-002 LOG-003", "gave an invalid answer"),
        ("forgets-selected", "LOG-004", "gave an invalid answer"),
        ("query-is-a-pattern", "ARG-008", "refused a well-formed request as bad-request"),
        ("case-sensitive", "LIVE-006", "found no line, though the tail shows one"),
        ("takes-incarnation", "CENTRAL-007", "answered where it had to refuse as bad-request"),
        ("any-cluster", "LIVE-001", "answered where it had to refuse as not-found"),
        ("any-job", "LIVE-002", "answered where it had to refuse as not-found"),
        ("wrong-status", "REFUSAL-002", "gave an invalid refusal"),
        ("half-an-endpoint", "WHOAMI-003", "gave an invalid answer"),
        ("takes-workloads", "METRICS-002", "answered faulty arguments"),
    ],
)
def test_each_fault_fails_its_own_requirements_and_no_other(fault, requirements, reason):
    report = run(fault)
    wrong = [case for case in report["cases"] if went_wrong(case)]
    assert exit_status(report) == 1
    assert {case["outcome"] for case in wrong} == {"failed"}
    assert [reason] in [case["reasons"] for case in wrong]
    cited = {name for case in wrong for name in case["requirements"]}
    assert cited <= {f"SLURM-{name}" for name in requirements.split()}


@pytest.mark.parametrize(
    ("faults", "outcome", "reason"),
    [
        ("accepts-everything", "failed", "answered faulty arguments"),
        ("unflagged-refusals", "failed", "answered faulty arguments"),
        ("only-not-found", "failed", "refused as not-found, not as bad-request"),
        ("refuses-everything", "failed", "refused a well-formed request as bad-request"),
        (
            "refuses-everything protocol-errors",
            "failed",
            'refused a well-formed request: "bad-request"',
        ),
        ("scheduler-down", "errored", "could not read the cluster: station-unavailable"),
    ],
)
@pytest.mark.parametrize("jobid", ["7310", None])
def test_a_server_that_shows_nothing_does_not_pass(faults, outcome, reason, jobid):
    report = run(*faults.split(), jobid=jobid)
    assert exit_status(report) == 1
    assert (outcome, [reason]) in [(case["outcome"], case["reasons"]) for case in report["cases"]]


@pytest.mark.parametrize("quirk", ["none", "job-first"])
def test_without_a_job_only_the_checks_that_need_one_are_skipped(quirk):
    report = run(quirk, jobid=None)
    skips = [case["reasons"] for case in report["cases"] if case["outcome"] == "skipped"]
    assert exit_status(report) == 0
    assert skips
    assert all(reasons == [NEEDS_A_JOB] for reasons in skips)
    assert report["summary"]["passed"] > 30


def test_a_server_that_ignores_discover_is_greeted_the_older_way(monkeypatch):
    monkeypatch.setattr("computespec.compute.slurm.probe.client.DISCOVERY_SECONDS", 0.1)
    assert exit_status(run("ignores-discover")) == 0


@pytest.mark.parametrize("fault", ["internal-errors", "exceptions", "vague-errors"])
def test_a_server_that_fails_every_call_passes_no_check(fault, tmp_path):
    report = run(fault, records=tmp_path)
    passed = [case["id"] for case in report["cases"] if case["outcome"] == "passed"]
    records = recorded(tmp_path)
    assert {records[name].get("tool") for name in passed} == {"grid_whoami", "metrics_read"}


@pytest.mark.parametrize("fault", ["internal-errors", "exceptions"])
def test_failing_on_a_faulty_request_is_not_refusing_it(fault):
    wrong = [case for case in run(fault, "only-without-action")["cases"] if went_wrong(case)]
    assert {case["outcome"] for case in wrong} == {"errored"}
    assert all("is no refusal" in case["reasons"][0] for case in wrong)


def test_a_central_log_is_asked_for_with_the_incarnation_of_its_job(tmp_path):
    run("central", records=tmp_path)
    answered = [each["arguments"] for each in recorded(tmp_path).values() if "answer" in each]
    assert {each["incarnation"] for each in answered if each.get("action") == "log"} == {"7310-a1"}


def test_an_error_of_another_shape_is_recorded_as_a_request(tmp_path):
    run("protocol-errors", records=tmp_path)
    assert recorded(tmp_path)["live-unknown-cluster"].keys() == {"schema", "arguments"}


def test_a_request_added_to_the_corpus_is_sent_whatever_its_name(tmp_path):
    for part in ("spec", "schemas/dist/slurm-read"):
        shutil.copytree(REPOSITORY / part, tmp_path / part)
    shutil.copy(REPOSITORY / "computespec.toml", tmp_path)
    corpus = tmp_path / "conformance/slurm-read/v1"
    (corpus / "x").mkdir(parents=True)
    entry = {"id": "anything", "phase": "structural", "path": "x"}
    arguments = {"cluster": "made-up", "action": "log", "jobid": "1", "follow": True}
    for name, value in {
        "cases.json": {"family": "slurm-read", "specVersion": "v1", "cases": [entry]},
        "x/metadata.json": {**entry, "expected": "fail", "requirements": ["SLURM-ARG-009"]},
        "x/diagnostics.json": [{"code": "ERR_UNKNOWN_FIELD", "path": "/arguments"}],
        "x/case.json": {"schema": "slurm-read/1", "arguments": arguments},
    }.items():
        (corpus / name).write_text(json.dumps(value))
    run(specification=Specification(tmp_path), records=tmp_path / "records")
    sent = recorded(tmp_path / "records")["anything"]
    assert sent["arguments"] == {**arguments, "cluster": "aurora", "jobid": "7310"}
    assert sent["refusal"] == {"error": "bad-request", "status": 422}
