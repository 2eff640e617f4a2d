"""The server, the probe and `seal` against a real Slurm. One file, so that they share a cluster."""

import json
import os
import shlex
import shutil
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from compute.slurm.cluster.testbed import started
from compute.slurm.server.client import SERVE, UNHURRIED, Refused, connected, eventually
from support import COMPUTESPEC, computespec

pytestmark = pytest.mark.provisioned

FOREVER = "echo started; sleep 3600"
DETAIL = "     Nodes=node1 CPU_IDs=0 Mem=0 GRES=gpu:4(IDX:0-3)"
HOSTILE = f"a|b =c -o decoy StdOut=decoy\n{DETAIL}\n\nJobId=1 JobName=x\n   JobState=FAILED\n"
PATTERN = "%x-%5j-%u-%N-%%-%A-%a-%t-%n.log"
# Each would change what a careless reader of Slurm's output sees.
HABITS = {
    "SQUEUE_FORMAT": "%i",
    "SQUEUE_FORMAT2": "Name",
    "SQUEUE_STATES": "F",
    "SQUEUE_USERS": "nobody",
    "SQUEUE_SORT": "-i",
    "SINFO_PARTITION": "other",
    "SINFO_FORMAT": "%P",
    "SACCT_FORMAT": "User",
    "SLURM_TIME_FORMAT": "relative",
}


@pytest.fixture(scope="module")
def testbed(tmp_path_factory):
    with started(tmp_path_factory.mktemp("work")) as testbed:
        yield testbed


@pytest.fixture(scope="module")
def jobs(testbed):
    submit = testbed.submit
    odd_folder = testbed.work / "d %j StdOut=decoy\n   WorkDir=x|y"
    odd_folder.mkdir()
    (odd_folder / "decoy").write_text("not a log\n")
    ranks = "seq 1500; srun --output=rank_%j_%t.out sh -c 'echo rank $SLURM_PROCID'; sleep 2"
    task = "echo task $SLURM_ARRAY_TASK_ID; test $SLURM_ARRAY_TASK_ID != 2"
    hostile = (f"--job-name={HOSTILE}", f"--comment={HOSTILE}", f"--mcs-label={HOSTILE}")
    jobs = SimpleNamespace(
        completed=submit(ranks, "--job-name=fit", "--ntasks=2", "--gpus=1", "--time=30"),
        failed=submit("echo broken; exit 3", "--job-name=bad", f"--output={PATTERN}"),
        killed=submit("echo step 1; echo Traceback >&2; exit 137", "--error=%x-%j.err"),
        exit_128=submit("exit 128"),
        cancelled=submit(FOREVER),
        never_started=submit(FOREVER, "--hold"),
        running=submit(FOREVER, "--gres=gpu:big:1,gpu:small:1", "--mem=100M", "--time=90"),
        hostile=submit(FOREVER, *hostile, "--gres=gpu:small:1", cwd=odd_folder),
        hostile_done=submit("echo done", f"--job-name={HOSTILE}", cwd=odd_folder),
        not_utf8=submit("echo done", os.fsdecode(b"--job-name=caf\xe9"), "--output=%x.out"),
        array=submit(task, "--array=0-3%2"),
        live_array=submit(FOREVER, "--array=0-2%1"),
    )
    for jobid in (jobs.cancelled, jobs.running, jobs.hostile, f"{jobs.live_array}_0"):
        testbed.wait_for(jobid, "RUNNING")
    logs = [testbed.work / f"slurm-{jobs.running}.out", odd_folder / f"slurm-{jobs.hostile}.out"]
    logs += [
        testbed.work / f"slurm-{each}.out" for each in (jobs.cancelled, f"{jobs.live_array}_0")
    ]
    eventually(lambda: all(each.exists() and each.read_text() for each in logs), "first lines")
    testbed.run("scancel", jobs.cancelled, jobs.never_started)
    tasks = [f"{jobs.array}_{index}" for index in range(4)]
    ends = {
        "COMPLETED": [jobs.completed, jobs.hostile_done, jobs.not_utf8, *tasks[:2], tasks[3]],
        "FAILED": [jobs.failed, jobs.killed, jobs.exit_128, tasks[2]],
        "CANCELLED": [jobs.cancelled, jobs.never_started],
    }
    for state, ids in ends.items():
        for jobid in ids:
            testbed.wait_for(jobid, state)
    jobs.held = submit(FOREVER, "--hold", "--gpus-per-task=small:1", "--ntasks=2")
    jobs.pending = submit(FOREVER, "--gpus=4")
    return jobs


@pytest.fixture(scope="module")
def commands_run(testbed):
    """A log of every program that the server finds on its PATH and starts."""
    folder = testbed.work / "bin"
    folder.mkdir()
    for name in ("sinfo", "squeue", "scontrol", "sacct", "sbatch", "scancel", "srun", "sh", "bash"):
        log, real = shlex.quote(str(folder / "log")), shlex.quote(shutil.which(name))
        (folder / name).write_text(f'#!/bin/sh\necho {name} "$@" >>{log}\nexec {real} "$@"\n')
        (folder / name).chmod(0o755)
    return folder / "log"


@pytest.fixture(scope="module")
def session(testbed, jobs, commands_run):
    command = [
        *testbed.enter,
        f"PATH={commands_run.parent}",
        *SERVE,
        *UNHURRIED,
        "--timeout",
        "120",
    ]
    with connected(command, HABITS) as session:
        yield session


def picked(record, expected):
    return {key: record[key] for key in expected}


def test_status(session, jobs):
    status = session.read("status")
    node = status["nodes"]["node1"]
    assert list(status["nodes"]) == ["node1"]
    assert (node["state"], node["gpus_alloc"], node["gpus_total"]) == ("mixed", 3, 4)
    assert {job["id"]: job["gpus"] for job in node["jobs"]} == {jobs.running: 2, jobs.hostile: 1}
    assert {row["id"]: (row["state"], row["gpus"]) for row in status["queue"]} == {
        jobs.running: ("running", 2),
        jobs.hostile: ("running", 1),
        f"{jobs.live_array}_0": ("running", 0),
        f"{jobs.live_array}_[1-2%1]": ("pending", 0),
        jobs.pending: ("pending", 4),
        jobs.held: ("pending", 2),
    }
    assert HOSTILE in [row["name"] for row in status["queue"]]
    assert status["usage"]["month"] == time.strftime("%Y-%m")
    assert status["usage"]["users"]["root"] > 0
    assert status["storage"]["fs"]["total"] == shutil.disk_usage("/home").total
    assert (status["storage"]["dirs"], status["storage"]["error"]) == ({}, "unavailable")


@pytest.mark.parametrize(
    ("kind", "state", "times", "expected"),
    [
        ("completed", "completed", "started ended", {"gpus": 1, "cpus": 2, "source": "sacct"}),
        ("failed", "failed", "started ended", {"exit_code": "3:0", "name": "bad"}),
        ("cancelled", "cancelled", "started ended", {"nodelist": "node1", "source": "sacct"}),
        ("never_started", "cancelled", "ended", {"nodelist": "", "elapsed": "00:00:00"}),
        ("held", "pending", "", {"reason": "JobHeldUser", "gpus": 2, "gpu_alloc": {}}),
        ("pending", "pending", "", {"gpus": 4, "nodelist": "", "source": "scontrol"}),
        ("running", "running", "started", {"gpu_alloc": {"node1": 2}, "time_limit": "01:30:00"}),
        ("hostile", "running", "started", {"name": HOSTILE, "gpu_alloc": {"node1": 1}}),
        ("hostile_done", "completed", "started ended", {"name": HOSTILE, "source": "sacct"}),
    ],
)
def test_each_kind_of_job(session, jobs, kind, state, times, expected):
    jobid = getattr(jobs, kind)
    answer = session.read("job", jobid)
    job = answer["job"]
    expected = {"id": jobid, "state": state, "user": "root", "partition": "main", **expected}
    assert picked(job, expected) == expected
    assert [key for key in ("submitted", "started", "ended") if job[key]] == [
        "submitted",
        *times.split(),
    ]
    assert answer["metrics"] == {"gpus": [], "series": None, "error": "unavailable"}
    assert session.read("queue", jobid)["state"] == state
    log = session.read("log", jobid)
    assert log["path"] == job["stdout"]
    assert bool(log["lines"]) == ("started" in times) == (log["note"] is None)


def test_places_in_the_queue_follow_the_scheduler_and_count_each_task(session, jobs):
    order = [f"{jobs.live_array}_1", f"{jobs.live_array}_2", jobs.pending, jobs.held]
    for index, jobid in enumerate(order):
        place = session.read("queue", jobid)["queue"]
        assert (place["position"], place["total"]) == (index + 1, 4)
        assert [each["id"] for each in place["ahead"]] == order[:index]


def test_each_task_of_an_array_is_its_own_job(session, jobs):
    for index, state in enumerate(["completed", "completed", "failed", "completed"]):
        assert session.read("job", f"{jobs.array}_{index}")["job"]["state"] == state
        assert session.read("log", f"{jobs.array}_{index}")["lines"] == [f"task {index}"]
    assert session.read("log", f"{jobs.live_array}_0")["lines"] == ["started"]


def test_a_whole_array_is_shown_by_its_most_telling_task(session, jobs):
    assert session.read("job", jobs.array)["array"] == {
        "task": f"{jobs.array}_2",
        "states": {"completed": 3, "failed": 1},
    }
    assert session.read("queue", jobs.live_array)["array"]["states"] == {"pending": 2, "running": 1}


def test_the_tail_the_search_and_per_task_logs(session, jobs):
    tail = session.read("log", jobs.completed, tail_lines=2)
    assert (tail["lines"], tail["truncated"], tail["clipped"]) == (["1499", "1500"], True, True)
    assert tail["files"] == [f"rank_{jobs.completed}_{rank}.out" for rank in (0, 1)]
    assert session.read("log", jobs.completed, query="150")["lnos"] == [150, 1150, 1500]
    assert session.read("log", jobs.completed, file=1)["lines"] == ["rank 1"]


def test_logs_are_found_whatever_their_names(session, jobs):
    assert session.read("log", jobs.failed)["lines"] == ["broken"]
    assert session.read("log", jobs.hostile)["lines"] == ["started"]
    odd = session.read("log", jobs.not_utf8)
    assert (Path(odd["path"]).name, odd["lines"]) == ("caf\ufffd.out", ["done"])


def test_a_separate_error_file_is_read_too(session, jobs):
    search = session.read("log", jobs.killed, query="traceback")
    assert (search["lines"], search["stderr"]["lines"]) == ([], ["Traceback"])
    assert '"stderr"' in search["note"]
    tail, job = session.read("log", jobs.killed), session.read("job", jobs.killed)["job"]
    assert (tail["lines"], tail["stderr"]["lines"]) == (["step 1"], ["Traceback"])
    assert tail["stderr"]["path"] == job["stderr"] != job["stdout"]
    assert "stderr" not in session.read("log", jobs.failed)


def test_an_exit_status_of_128_or_more_is_whole(session, jobs):
    for jobid, code in ((jobs.killed, "137:0"), (jobs.exit_128, "128:0")):
        assert session.read("job", jobid)["job"]["exit_code"] == code


def test_what_does_not_exist_is_not_found(session, jobs):
    for jobid in ("99999", f"{jobs.array}_9", f"{jobs.live_array}_9", f"{jobs.running}_0"):
        with pytest.raises(Refused, match="not-found"):
            session.read("job", jobid)


def test_only_reading_commands_are_started(session, jobs, commands_run):
    session.read("status")
    session.read("log", jobs.completed)
    calls = [line.split() for line in commands_run.read_text().splitlines()]
    assert {call[0] for call in calls} == {"sinfo", "squeue", "scontrol", "sacct"}
    verbs = {next(w for w in call[1:] if w[0] != "-") for call in calls if call[0] == "scontrol"}
    assert verbs == {"show"}


def probe(testbed, *options):
    command = ("slurm", "probe", "--cluster", "testbed", "--format", "json", *options)
    summary = json.loads(testbed.run(*COMPUTESPEC, *command, "--", *SERVE, *UNHURRIED))["summary"]
    assert summary["passed"] == summary["total"] - summary["skipped"] > 0
    return summary


def test_the_probe_passes_whole_and_its_records_are_valid(testbed, jobs, tmp_path):
    assert probe(testbed, "--jobid", jobs.failed, "--record", tmp_path)["skipped"] == 0
    assert computespec("validate", tmp_path).returncode == 0


@pytest.mark.parametrize("kind", ["completed", "pending", "array", None])
def test_the_probe_passes_for_any_job_or_none(testbed, jobs, kind):
    probe(testbed, *(["--jobid", getattr(jobs, kind)] if kind else []))


@pytest.mark.parametrize("jobid", ["{completed}", "{array}_0", "{array}_3"])
def test_seal_accepts_a_completed_job(testbed, jobs, tmp_path, jobid):
    status, report, receipt = testbed.seal(tmp_path, jobid.format(**vars(jobs)))
    assert (status, report["outcome"]) == (0, "sealed"), report["reason"]
    assert json.loads(receipt.read_text())["slurm_sacct"]["state"] == "COMPLETED"
    assert computespec("validate", receipt).returncode == 0


@pytest.mark.parametrize(
    "jobid",
    [
        *("{failed}", "{cancelled}", "{never_started}", "{pending}", "{running}"),
        *("{array}_2", "{live_array}_1", "99999"),
    ],
)
def test_seal_refuses_the_others(testbed, jobs, tmp_path, jobid):
    status, report, receipt = testbed.seal(tmp_path, jobid.format(**vars(jobs)))
    assert (status, report["outcome"]) == (1, "refused")
    assert report["reason"].startswith("sacct: ")
    assert "sacct -j" not in report["reason"]
    assert "slurm_sacct" not in json.loads(receipt.read_text())


def test_a_frozen_controller_is_unavailable_and_the_mirror_still_answers(testbed, jobs):
    with connected([*testbed.enter, *SERVE, *UNHURRIED, "--timeout", "3"], {}) as session:
        live = session.snapshot()
        testbed.signal("slurmctld", "STOP")
        try:
            with pytest.raises(Refused, match="station-unavailable"):
                session.read("status")
            mirror = session.read("status", source="mirror")
        finally:
            testbed.signal("slurmctld", "CONT")
    assert mirror["nodes"] == live["nodes"]
    assert mirror["age"] >= 3


def test_a_drained_node(testbed, session):
    testbed.run("scontrol", "update", "NodeName=node1", "State=DRAIN", "Reason=a|b c=d")
    try:
        node = session.read("status")["nodes"]["node1"]
    finally:
        testbed.run("scontrol", "update", "NodeName=node1", "State=RESUME")
    assert (node["state"], node["flags"]) == ("draining", ["drain"])


def test_jobs_that_the_controller_has_forgotten(testbed, jobs, session):
    """Last, since it makes the controller forget every finished job."""
    session.read("queue", jobs.exit_128)
    testbed.reconfigure("MinJobAge=2")

    def forgotten():
        done = testbed.attempt("squeue", "--noheader", "--states=COMPLETED,FAILED,CANCELLED")
        return done.returncode == 0 and not done.stdout

    eventually(forgotten, "the controller to forget finished jobs")
    assert session.read("job", jobs.exit_128)["job"]["exit_code"] == "128:0"
    with connected([*testbed.enter, *SERVE, *UNHURRIED, "--timeout", "120"], HABITS) as session:
        job = session.read("job", jobs.completed)["job"]
        assert (job["state"], job["source"], job["gpus"]) == ("completed", "sacct", 1)
        assert session.read("log", jobs.completed, file=0)["lines"] == ["rank 0"]
        assert session.read("log", jobs.failed)["lines"] == ["broken"]
        assert session.read("log", jobs.hostile_done)["lines"] == ["done"]
        assert session.read("log", f"{jobs.array}_3")["lines"] == ["task 3"]
        assert session.read("job", jobs.never_started)["job"]["state"] == "cancelled"
        assert session.read("log", jobs.killed)["stderr"]["lines"] == ["Traceback"]
        for jobid, code, status in ((jobs.killed, "9:0", "137"), (jobs.exit_128, "", "128")):
            job = session.read("job", jobid)["job"]
            assert (job["exit_code"], status in job["exit_code_note"]) == (code, True)
