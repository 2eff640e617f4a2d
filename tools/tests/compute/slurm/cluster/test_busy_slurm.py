"""A real Slurm as large sites run it: big arrays, requeues, two-part jobs and private data."""

import asyncio
import os
import time
from types import SimpleNamespace

import pytest

from compute.slurm.cluster.testbed import started
from compute.slurm.server.client import SERVE, UNHURRIED, Refused, connected
from computespec import validate
from computespec.compute.slurm.server.handlers import Handlers
from computespec.compute.slurm.server.options import Options

pytestmark = pytest.mark.provisioned

NOBODY = 65534
AS_NOBODY = f"setpriv --reuid={NOBODY} --regid={NOBODY} --clear-groups"
TASKS = 200_000


@pytest.fixture(scope="module")
def testbed(tmp_path_factory):
    with started(tmp_path_factory.mktemp("work"), "--two-nodes") as testbed:
        yield testbed


@pytest.fixture(scope="module")
def jobs(testbed):
    submit = testbed.submit
    second = (":", "--partition=other", "--ntasks=2")
    jobs = SimpleNamespace(
        pair=submit("echo both; sleep 3600", "--gpus=1", *second, "--gpus=2"),
        pair_done=submit("true", *second),
        requeued=submit("echo out of memory; exit 1", "--partition=other", "--output=%N-%j.out"),
        given_up=submit("echo no input; exit 1"),
        retried=submit("test -e tried || { touch tried; exit 1; }"),
        array=submit("echo task $SLURM_JOB_ID; sleep 1", "--array=0-1", "--gpus=1"),
    )
    failing = (jobs.requeued, jobs.given_up, jobs.retried)
    for jobid in failing:
        testbed.wait_for(jobid, "FAILED")
    jobs.first_try = testbed.run("sacct", "-Xn", "--format=Start", f"--jobs={jobs.retried}")
    testbed.run("scontrol", "requeue", *failing)
    for jobid in failing:
        testbed.wait_for(jobid, "PENDING")
    testbed.run("scancel", jobs.given_up)
    testbed.run("scontrol", "update", f"JobId={jobs.retried}", "StartTime=now+2")
    for jobid in (jobs.pair_done, jobs.retried, f"{jobs.array}_0", f"{jobs.array}_1"):
        testbed.wait_for(jobid, "COMPLETED")
    testbed.wait_for(jobs.pair, "RUNNING")
    testbed.run("scontrol", "hold", jobs.requeued)
    jobs.many = submit("true", f"--array=1-{TASKS}", "--begin=now+1day")
    return jobs


@pytest.fixture(scope="module")
def session(testbed, jobs):
    with connected([*testbed.enter, *SERVE, *UNHURRIED, "--timeout", "120"], {}) as session:
        yield session


@pytest.fixture
def read_as_nobody(testbed, tmp_path, monkeypatch):
    """The server in this process, with commands that run as a user without rights."""
    for name in ("sinfo", "squeue", "scontrol", "sacct"):
        inside = " ".join([*testbed.enter, AS_NOBODY, name])
        (tmp_path / name).write_text(f'#!/bin/sh\nPATH={os.environ["PATH"]} exec {inside} "$@"\n')
        (tmp_path / name).chmod(0o755)

    def read(**arguments):
        with monkeypatch.context() as patch:
            patch.setenv("PATH", str(tmp_path))
            patch.setattr(os, "geteuid", lambda: NOBODY)
            handlers = Handlers(Options(rate=1000, timeout=120))
            return asyncio.run(handlers.slurm_read({"cluster": "testbed", **arguments}))

    return read


def test_a_requeued_job_shows_its_last_log_under_its_hosts_name(session, jobs):
    log = session.read("log", jobs.requeued)
    assert (log["lines"], "requeued" in log["note"]) == (["out of memory"], True)
    assert log["path"].endswith(f"/node1-{jobs.requeued}.out")
    job = session.read("job", jobs.requeued)["job"]
    assert (job["state"], job["started"], job["stdout"]) == ("pending", "", log["path"])
    assert session.read("log", jobs.given_up)["lines"] == ["no input"]


def test_a_large_array_stays_a_range_and_counts_in_full(session, jobs):
    ids = [row["id"] for row in session.read("status")["queue"] if row["state"] == "pending"]
    assert ids == [f"{jobs.many}_[1-{TASKS}]", jobs.requeued]
    place = session.read("job", f"{jobs.many}_70000")["queue"]
    assert (place["position"], place["total"]) == (70_000, TASKS + 1)
    assert place["ahead"][-1]["id"] == f"{jobs.many}_69999"
    assert session.read("queue", jobs.requeued)["queue"]["position"] == TASKS + 1
    assert session.read("job", jobs.many)["array"]["states"] == {"pending": TASKS}


@pytest.mark.parametrize("task", [TASKS + 1, 4_000_000, 3_000_000_000])
def test_a_task_past_the_end_is_not_found(session, jobs, task):
    with pytest.raises(Refused, match="not-found"):
        session.read("job", f"{jobs.many}_{task}")


def test_a_heterogeneous_job_counts_all_its_components(session, jobs):
    answer = session.read("job", jobs.pair)
    job, second = answer["job"], answer["components"][1]["id"]
    assert (job["nodes"], job["cpus"], job["gpus"]) == (2, 3, 3)
    assert (job["nodelist"], job["gpu_alloc"]) == ("node1,node2", {"node1": 1, "node2": 2})
    assert session.read("job", second)["job"]["gpu_alloc"] == {"node2": 2}
    done = session.read("job", jobs.pair_done)["job"]
    assert (done["state"], done["source"], done["cpus"]) == ("completed", "sacct", 3)


def test_usage_is_counted_in_windows_that_the_site_allows(testbed, jobs, read_as_nobody):
    """A job is moved back to the start of the month, so that it spans every window."""
    month = int(time.mktime(time.strptime(time.strftime("%Y-%m"), "%Y-%m")))
    moved = f"update testbed_job_table set time_start={month}, time_eligible={month}"
    database = ("mariadb", "--host=127.0.0.1", "--user=slurm", "slurm_acct_db", "--execute")
    testbed.run(*database, f"{moved} where id_job={jobs.pair}")
    assert (
        "Too wide" in testbed.attempt(*AS_NOBODY.split(), "sacct", "--starttime=now-3days").stderr
    )
    before = time.time()
    usage = read_as_nobody(action="status")["usage"]
    # The other jobs have held a few GPUs for a few minutes at most.
    assert (
        (before - month - 1) / 3600 <= usage["users"]["root"] <= (time.time() - month) / 3600 + 0.3
    )


def test_seal_takes_a_tasks_raw_id_and_a_whole_heterogeneous_job(testbed, jobs, tmp_path):
    raw = (testbed.work / f"slurm-{jobs.array}_0.out").read_text().split()[1]
    for jobid in (raw, jobs.pair_done, int(jobs.pair_done) + 1):
        status, report, receipt = testbed.seal(tmp_path, jobid)
        assert (status, report["outcome"]) == (0, "sealed"), report["reason"]
        assert validate(receipt)["results"][0]["valid"]
    assert "RUNNING" in testbed.seal(tmp_path, jobs.pair)[1]["reason"]


def test_seal_judges_the_run_that_wrote_the_receipt(testbed, jobs, tmp_path):
    assert "REQUEUED" in testbed.seal(tmp_path, jobs.retried, jobs.first_try)[1]["reason"]
    assert testbed.seal(tmp_path, jobs.retried)[1]["outcome"] == "sealed"


def test_no_place_is_given_among_jobs_that_are_hidden(testbed, jobs, read_as_nobody):
    """Last, since it changes what users see."""
    own = testbed.submit("true", "--hold", f"--uid={NOBODY}", "--chdir=/")
    testbed.reconfigure("PrivateData=jobs")
    answer = read_as_nobody(action="queue", jobid=own)
    assert (answer["state"], answer["queue"]) == ("pending", None)
    assert "PrivateData" in answer["queue_note"]
