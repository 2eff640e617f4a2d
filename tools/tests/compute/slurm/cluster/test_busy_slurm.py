"""A real Slurm as large sites run it: big arrays, requeues, two-part jobs and private data."""

import asyncio
import os
import time
from types import SimpleNamespace

import pytest

from compute.slurm.cluster.testbed import started
from compute.slurm.server.client import (
    SERVE,
    UNHURRIED,
    Refused,
    assert_valid,
    connected,
    eventually,
)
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
            arguments = {"cluster": "testbed", **arguments}
            answer = asyncio.run(handlers.slurm_read(arguments))
        assert_valid({"arguments": arguments, "answer": answer})
        return answer

    return read


@pytest.fixture(scope="module")
def submit_as_nobody(testbed):
    folder = testbed.configuration.with_name("nobody")
    folder.mkdir()
    os.chown(folder, NOBODY, NOBODY)
    return lambda *words: testbed.submit(*words, f"--uid={NOBODY}", f"--chdir={folder}")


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


def test_a_components_id_as_squeue_prints_it_is_told_which_to_use(testbed, session, jobs):
    printed = testbed.run("squeue", "--noheader", "--format=%i", "--nodelist=node2")
    second = session.read("job", jobs.pair)["components"][1]["id"]
    assert printed == f"{jobs.pair}+1"
    with pytest.raises(Refused, match=f'bad-request.*use "{second}" for that component'):
        session.read("job", printed)
    running = [row["id"] for row in session.read("status")["queue"] if row["state"] == "running"]
    assert sorted(running) == sorted([jobs.pair, second])


def test_a_job_that_fails_at_once_stays_its_users(testbed, jobs, read_as_nobody, submit_as_nobody):
    """Accounting hears of a job's start only every five seconds, and of its end at once."""
    jobid = submit_as_nobody("echo broken; exit 1")
    state = ("squeue", "--noheader", "--states=all", "--format=%T", f"--jobs={jobid}")
    eventually(lambda: testbed.run(*state) == "FAILED", "the job to fail")

    def is_whole_in_accounting():
        assert read_as_nobody(action="log", jobid=jobid)["lines"] == ["broken"]
        job = read_as_nobody(action="job", jobid=jobid)["job"]
        assert (job["user"], job["exit_code"], job["partition"]) == ("nobody", "1:0", "main")
        return job["source"] == "sacct"

    eventually(is_whole_in_accounting, "accounting's record")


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


# These come last, since they change what users see.
def test_no_place_is_given_among_jobs_that_are_hidden(testbed, read_as_nobody, submit_as_nobody):
    own = submit_as_nobody("true", "--hold")
    testbed.reconfigure("PrivateData=jobs")
    answer = read_as_nobody(action="queue", jobid=own)
    assert (answer["state"], answer["queue"]) == ("pending", None)
    assert "PrivateData" in answer["queue_note"]


@pytest.fixture(scope="module")
def own_job(testbed, submit_as_nobody):
    jobid = submit_as_nobody("echo up; sleep 3600", "--gpus=1", "--output=%N-%j.out")
    log = testbed.configuration.with_name("nobody") / f"node1-{jobid}.out"
    eventually(lambda: log.exists() and log.read_text(), "the job's first line")
    return jobid


@pytest.mark.parametrize("private", ["nodes", "partitions"])
def test_hidden_nodes_cost_only_the_list_of_nodes(testbed, jobs, own_job, read_as_nobody, private):
    testbed.reconfigure(f"PrivateData={private}")
    status = read_as_nobody(action="status")
    assert (status["nodes"], "PrivateData" in status["error"]) == ({}, True)
    assert {row["id"]: row["gpus"] for row in status["queue"]}[own_job] == 1
    job = read_as_nobody(action="job", jobid=own_job)["job"]
    assert (job["state"], job["gpu_alloc"]) == ("running", {"node1": 1})
    assert read_as_nobody(action="log", jobid=own_job)["lines"] == ["up"]
