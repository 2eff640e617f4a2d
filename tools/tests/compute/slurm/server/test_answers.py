"""Answers about clusters unlike the test cluster: many nodes, newer releases, less accounting."""

import os
import time

import pytest

from compute.slurm.server.standin import CONFIG
from computespec.compute.slurm.server import size
from computespec.compute.slurm.server.refusals import BadRequest, ClusterUnavailable, NotFound

UNTRACKED = CONFIG.replace(",gres/gpu", "")
DURING_THE_JOB = time.mktime((2026, 1, 5, 10, 30, 0, 0, 0, -1))


def details(number, name, *lines):
    body = "".join(f"     Nodes={nodes} CPU_IDs=0 Mem=0 GRES={gres}\n" for nodes, gres in lines)
    return (
        f"JobId={number} JobName={name}\n   UserId=ada(1000)\n   JOB_GRES=gpu:1\n{body}   Power=\n"
    )


def gpu_nodes(*names):
    return [{"NodeList": name, "Gres": "gpu:8", "GresUsed": "gpu:4(IDX:0-3)"} for name in names]


def test_node_states_lose_their_marks_and_keep_their_flags(world, read):
    drained = {
        "NodeList": "b",
        "StateLong": "drained*",
        "StateComplete": "idle+drain+not_responding",
    }
    world.set(sinfo=[{"NodeList": "a", "StateLong": "powered_down~"}, drained, drained])
    nodes = read("status")["nodes"]
    assert {name: (node["state"], node["flags"]) for name, node in nodes.items()} == {
        "a": ("powered_down", []),
        "b": ("drained", ["drain", "not_responding"]),
    }


def test_gpus_spread_unevenly_over_nodes(world, read):
    spread = ("n[08-09]", "gpu:a100:1(IDX:0)"), ("n10", "gpu:a100:2(IDX:0,2),gpu:t4:1(IDX:7)")
    world.set(
        config=UNTRACKED,
        sinfo=gpu_nodes("n08", "n09", "n10"),
        squeue=[{"JobID": "1", "NodeList": "n[08-10]"}, {"JobID": "2", "NodeList": "n10"}],
        details={"1": details(1, "train", *spread), "2": details(2, "train", ("n10", ""))},
    )
    status, job = read("status"), read("job", "1")["job"]
    held = {name: [each["gpus"] for each in node["jobs"]] for name, node in status["nodes"].items()}
    assert held == {"n08": [1], "n09": [1], "n10": [3]}
    assert [row["gpus"] for row in status["queue"]] == [5, 0]
    assert (job["gpus"], job["gpu_alloc"]) == (5, {"n08": 1, "n09": 1, "n10": 3})


def test_a_name_that_imitates_a_record_moves_no_gpu(world, read):
    name = "x\n" + details(1, "x", ("n1", "gpu:6")) + details(2, "x", ("n1", "gpu:7"))
    world.set(
        sinfo=gpu_nodes("n1"),
        squeue=[{"JobID": "1", "Name": name}, {"JobID": "2"}],
        details={"1": details(1, name, ("n1", "gpu:1")), "2": details(2, "train", ("n1", "gpu:3"))},
    )
    assert [job["gpus"] for job in read("status")["nodes"]["n1"]["jobs"]] == [1, 3]


@pytest.mark.parametrize(
    ("cells", "gpus"),
    [
        ({"tres-per-node": "gres:gpu:2", "NumNodes": "3-5"}, 6),
        ({"tres-per-job": "gres/gpu:a100:5", "NumNodes": "2"}, 5),
        ({"tres-per-task": "cpu=4,gres/gpu=2", "NumTasks": "4"}, 8),
        ({"tres-per-socket": "gres:gpu:1", "Sockets": "2", "NumNodes": "2"}, 4),
        ({"tres-per-node": "gres:shard:2"}, 0),
    ],
)
def test_a_request_is_counted_where_gpus_are_not_tracked(world, read, cells, gpus):
    world.set(config=UNTRACKED, squeue=[{"JobID": "1", "State": "PENDING", **cells}])
    assert read("job", "1")["job"]["gpus"] == gpus


def test_what_accounting_does_not_track_is_unavailable_and_not_zero(world, read):
    world.set(config=UNTRACKED, sacct=[{"JobID": "1"}])
    usage = read("status")["usage"]
    assert (usage["users"], usage["error"]) == ({}, "unavailable")
    assert read("job", "1")["job"]["gpus"] is None


def test_gpu_hours_add_up_by_user(world, read):
    runs = [("ada", "5400", "gres/gpu=2,gres/gpu:a100=2"), ("ada", "1800", "gres/gpu=1")]
    runs += [("bo", "3600", "cpu=8")]
    fields = ("User", "ElapsedRaw", "AllocTRES")
    world.set(sacct=[dict(zip(fields, run, strict=True)) for run in runs])
    assert read("status")["usage"]["users"] == {"ada": 3.5}


def test_failed_accounting_costs_only_what_needs_it(world, read):
    done = {"JobID": "1", "State": "FAILED", "exit_code": "768"}
    world.set(faults={"sacct": "Connection refused"}, squeue=[done])
    assert read("status")["usage"]["error"] == "unavailable"
    job = read("job", "1")["job"]
    assert (job["source"], job["exit_code"]) == ("scontrol", "3:0")
    with pytest.raises(ClusterUnavailable, match="sacct failed"):
        read("job", "2")


def test_without_accounting_a_forgotten_job_is_not_found(world, read):
    world.set(config="ClusterName = testbed\nAccountingStorageType = (null)\n")
    with pytest.raises(NotFound):
        read("job", "1")
    assert "sacct" not in [call[1] for call in world.calls()]


def test_only_the_nearest_five_are_listed_ahead_and_each_job_counts_once(world, read):
    order = ["3", "1", "2", "3", "4", "5", "6", "7", "8", "9", "8"]
    world.set(squeue=[{"JobID": each, "State": "PENDING", "Reason": "Priority"} for each in order])
    place = read("queue", "8")["queue"]
    assert (place["position"], place["total"], place["ahead_total"]) == (8, 9, 7)
    assert [each["id"] for each in place["ahead"]] == ["2", "4", "5", "6", "7"]


def test_tasks_that_accounting_folds_are_found_one_by_one(world, read):
    folded = {"JobID": "4_[1-5:2%2]", "JobIDRaw": "4", "State": "CANCELLED by 7"}
    world.set(sacct=[{"JobID": "4_0", "JobIDRaw": "5"}, {**folded, "NodeList": "None assigned"}])
    job = read("job", "4_3")["job"]
    assert (job["state"], job["started"]) == ("cancelled", "")
    assert read("queue", "4")["array"] == {
        "task": "4_1",
        "states": {"cancelled": 3, "completed": 1},
    }
    with pytest.raises(NotFound):
        read("job", "4_2")


def test_a_job_whose_end_accounting_missed_is_not_called_live(world, read):
    world.set(sacct=[{"JobID": "1", "State": "PENDING"}])
    assert read("queue", "001") == {"jobid": "001", "state": "unknown", "queue": None}


@pytest.mark.parametrize(
    ("cells", "script", "expected"),
    [
        ({}, "NONE", "slurm-1.out"),
        ({"SubmitLine": "sbatch -o %x-%j.log a.sh"}, "NONE", "train-1.log"),
        ({"SubmitLine": "sbatch --output=fresh a.sh"}, "NONE", "fresh"),
        ({"SubmitLine": "sbatch --output stale a.sh"}, "NONE", "slurm-1.out"),
        ({"SubmitLine": "sbatch --wrap cc -o fresh a.c"}, "NONE", "slurm-1.out"),
        ({"SubmitLine": "sbatch --comment x -o fresh a.sh"}, "NONE", "slurm-1.out"),
        ({"SubmitLine": "sbatch -J x -o fresh a.sh", "JobName": "x -o fresh"}, "", "slurm-1.out"),
        ({}, '#!/bin/sh\n\n#SBATCH -N 1 --output="%x-%j.log" # -o fresh\n', "train-1.log"),
        ({}, "#!/bin/sh\n##SBATCH -o fresh\ntrue\n#SBATCH -o fresh\n", "slurm-1.out"),
        ({"StdOut": "stale"}, "NONE", "stale"),
    ],
)
def test_the_log_of_a_job_that_only_accounting_knows(
    world, read, tmp_path, cells, script, expected
):
    for name in ("slurm-1.out", "train-1.log", "fresh", "stale"):
        (tmp_path / name).write_text(name)
    os.utime(tmp_path / "fresh", (DURING_THE_JOB, DURING_THE_JOB))
    os.utime(tmp_path / "stale", (0, 0))
    record = {"JobID": "1", "WorkDir": str(tmp_path), **cells}
    world.set(sacct=[record], script=script, sacct_fields="SubmitLine StdOut")
    assert read("log", "1")["lines"] == [expected]


def test_a_percent_sign_in_the_working_folder_is_not_a_pattern(world, read):
    record = {"JobID": "1", "WorkDir": "/100%j"}
    path = "/100%j/slurm-%j.out"
    world.set(
        squeue=[{**record, "STDOUT": path}],
        sacct=[{**record, "JobID": "2", "StdOut": path}],
        sacct_fields="StdOut",
    )
    assert read("job", "1")["job"]["stdout"] == "/100%j/slurm-1.out"
    assert read("job", "2")["job"]["stdout"] == "/100%j/slurm-2.out"


def test_an_output_path_is_remembered_after_the_controller_forgets(world, read, tmp_path):
    (tmp_path / "chosen").write_text("here\n")
    world.set(squeue=[{"JobID": "1", "STDOUT": str(tmp_path / "chosen")}])
    read("queue", "1")
    world.set(sacct=[{"JobID": "1"}, {"JobID": "2"}])
    assert read("log", "1", tail_lines=2.0)["lines"] == ["here"]
    assert "no longer knows" in read("log", "2")["note"]


def test_a_range_of_tasks_is_one_row_and_counts_as_many(world, read):
    waiting = {"State": "PENDING", "Reason": "Priority"}
    array = {"JobID": "4", "ArrayJobID": "4", "ArrayTaskID": "0-199998:2,199999%3", **waiting}
    world.set(squeue=[{"JobID": "3", **waiting}, array, {"JobID": "9", **waiting}])
    assert [row["id"] for row in read("status")["queue"]] == ["3", "4_[0-199998:2,199999%3]", "9"]
    places = {jobid: read("queue", jobid)["queue"] for jobid in ("4", "4_6", "9")}
    assert [(each["position"], each["total"]) for each in places.values()] == [
        (2, 100_003),
        (5, 100_003),
        (100_003, 100_003),
    ]
    assert [each["id"] for each in places["4_6"]["ahead"]] == ["3", "4_0", "4_2", "4_4"]
    assert [each["id"] for each in places["9"]["ahead"]][-2:] == ["4_199998", "4_199999"]
    with pytest.raises(NotFound):
        read("job", "4_7")


def test_a_task_is_counted_once_though_accounting_lags(world, read):
    task = {"JobID": "5", "ArrayJobID": "4", "ArrayTaskID": "1"}
    rest = {"JobID": "4", "ArrayJobID": "4", "ArrayTaskID": "2-9", "State": "PENDING"}
    stale = {"JobID": "4_[0-9]", "JobIDRaw": "4", "State": "PENDING"}
    world.set(squeue=[rest, task], sacct=[stale, {"JobID": "4_0", "JobIDRaw": "6"}])
    states = {"completed": 1, "pending": 8, "running": 1}
    assert read("job", "4")["array"] == {"task": "4_1", "states": states}


def test_a_status_too_large_for_a_record_is_cut_and_says_so(world, read):
    jobs = [{"JobID": str(number), "Name": "\1" * 1000} for number in range(1, 1501)]
    world.set(sinfo=[{"NodeList": "n1"}], squeue=jobs)
    status = read("status")
    assert (status["truncated"], list(status["nodes"])) == (True, ["n1"])
    assert 0 < len(status["queue"]) == 1500 - status["omitted"]["queue"]
    world.set(squeue=jobs[:3])
    assert read("status")["truncated"] is False


def test_too_many_nodes_leave_room_for_the_queue(world, read, monkeypatch):
    monkeypatch.setattr(size, "LARGEST_ANSWER", 10_000)
    world.set(sinfo=[{"NodeList": "n[1-700]"}], squeue=[{"JobID": "1"}])
    status = read("status")
    assert len(status["nodes"]) + status["omitted"]["nodes"] == 700
    assert len(status["queue"]) == 1


@pytest.mark.parametrize(
    ("uid", "level", "is_known"),
    [(1000, "None", False), (1000, "Operator", True), (64030, "None", True), (0, "None", True)],
)
def test_a_place_among_hidden_jobs_is_not_given(world, read, monkeypatch, uid, level, is_known):
    monkeypatch.setattr(os, "geteuid", lambda: uid)
    world.set(
        config=f"{CONFIG}PrivateData = accounts,jobs\nSlurmUser = slurm(64030)\n",
        details={"user": f"UserName=ada({uid}) DefAccount=a DefWckey= AdminLevel={level}"},
        squeue=[{"JobID": "1", "State": "PENDING"}],
    )
    answer = read("job", "1")
    assert (answer["queue"] is not None, "queue_note" not in answer) == (is_known, is_known)


def test_only_the_local_cluster_of_a_federation_is_read(world, read):
    world.set(sinfo=gpu_nodes("n1"), squeue=[{"JobID": "1"}, {"JobID": "2", "State": "REVOKED"}])
    assert [row["id"] for row in read("status")["queue"]] == ["1"]
    listings = [call for call in world.calls() if "config" not in call]
    assert {call[1] for call in listings} == {"sinfo", "squeue", "scontrol", "sacct"}
    assert all("--local" in call for call in listings)


def test_a_heterogeneous_job_fails_with_any_component(world, read):
    first = {"JobID": "8+0", "JobIDRaw": "8", "NCPUS": "1", "ReqMem": "1G", "NNodes": "1"}
    second = {"JobID": "8+1", "JobIDRaw": "9", "NCPUS": "4", "ReqMem": "512M", "NNodes": "2"}
    second |= {"State": "FAILED", "ExitCode": "3:0", "AllocTRES": "gres/gpu=8"}
    world.set(sacct=[first, {**second, "NodeList": "g[1-2]"}])
    job = read("job", "8")["job"]
    expected = {"state": "failed", "exit_code": "3:0", "gpus": 8, "cpus": 5, "mem": "1536M"}
    expected |= {"nodes": 3, "nodelist": "n1,g[1-2]"}
    assert {key: job[key] for key in expected} == expected
    assert read("queue", "8")["state"] == "failed"


REQUEUED = {"State": "PENDING", "NodeList": "", "BatchHost": "n/a"}
SLUID = "s5K1KKYAYG5D00"


@pytest.mark.parametrize(
    ("release", "pattern", "cells", "name"),
    [
        ("25.05.3", "%N-%r-%S", {}, "host-%r-%S"),
        ("25.11.0", "%N-%2r-%S", {}, f"n1-02-{SLUID}"),
        ("26.05.1", "%N-%r-%S", REQUEUED, f"n1-1-{SLUID}"),
        ("24.11.0", "%N", REQUEUED, "host"),
    ],
)
def test_log_names_follow_the_release(world, read, tmp_path, release, pattern, cells, name):
    (tmp_path / name).write_text("here\n")
    world.set(
        config=f"{CONFIG}SLURM_VERSION = {release}\n",
        sinfo=[{"NodeList": "n1", "NodeHost": "host.example.org"}],
        squeue=[{"JobID": "1", "STDOUT": f"{tmp_path}/{pattern}", "RestartCnt": "2", **cells}],
        sacct=[{"JobID": "1", "State": "REQUEUED", "SLUID": SLUID}],
        sacct_fields="SLUID",
    )
    assert read("log", "1")["lines"] == ["here"]


def test_a_requeued_jobs_log_is_found_without_accounting(world, read, tmp_path):
    folder = tmp_path / "[a]*"
    folder.mkdir()
    (folder / "1-host.out").write_text("here\n")
    (folder / "11-host.out").write_text("another job's\n")
    job = {"JobID": "1", "WorkDir": str(folder), "STDOUT": "%j-%N.out", **REQUEUED}
    world.set(config="ClusterName = testbed\n", squeue=[{**job, "RestartCnt": "1"}])
    assert read("log", "1")["lines"] == ["here"]
    world.set(config="ClusterName = testbed\n", squeue=[{**job, "RestartCnt": "0"}])
    assert "has not started" in read("log", "1")["note"]


def test_accountings_unfinished_row_does_not_replace_the_controllers(world, read):
    ended = {"JobID": "1", "State": "FAILED"}
    live = {**ended, "UserID": "1000", "EndTime": "2026-01-05T11:00:00"}
    world.set(squeue=[live], sacct=[{**ended, "User": "root", "UID": "0", "WorkDir": ""}])
    job = read("job", "1")["job"]
    assert (job["user"], job["source"]) == ("ada", "scontrol")


@pytest.mark.parametrize(
    ("release", "state", "printed", "shown", "doubted"),
    [
        ("25.05.3", "FAILED", "9:0", "9:0", True),
        ("25.05.3", "FAILED", "0:9", "0:9", False),
        ("25.05.3", "COMPLETED", "0:0", "0:0", False),
        ("25.11.0", "FAILED", "9:0", "9:0", False),
        ("25.11.0", "TIMEOUT", "0:0", "", False),
    ],
)
def test_an_exit_code_from_accounting(world, read, release, state, printed, shown, doubted):
    record = {"JobID": "1", "State": state, "ExitCode": printed}
    world.set(config=f"{CONFIG}SLURM_VERSION = {release}\n", sacct=[record])
    job = read("job", "1")["job"]
    assert (job["exit_code"], "exit_code_note" in job) == (shown, doubted)


def test_private_nodes_hide_how_gpus_are_spread_and_the_machines_name(
    world, read, monkeypatch, tmp_path
):
    (tmp_path / "host-1.out").write_text("here\n")
    job = {"JobID": "1", "NodeList": "n[1-2]", "NumNodes": "2", "tres-alloc": "gres/gpu=3"}
    job |= {"STDOUT": f"{tmp_path}/%N-%j.out", "UserID": "1000"}
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    world.set(
        config=f"{CONFIG}PrivateData = nodes\n",
        faults={"sinfo": "slurm_load_node: Access/permission denied"},
        squeue=[job],
    )
    job = read("job", "1")["job"]
    assert (job["gpus"], job["gpu_alloc"], "PrivateData" in job["gpu_alloc_note"]) == (3, {}, True)
    assert read("log", "1")["lines"] == ["here"]


@pytest.mark.parametrize(
    ("jobid", "advice"),
    [
        ("8+0", 'use "8" for the whole job'),
        ("8+1", 'use "9" for that component'),
        ("8+2", 'use "8" for the whole job'),
        ("4_[2-9%3]", '"4_N" for its task N'),
        ("4_2.batch", 'use "4_2"'),
    ],
)
def test_an_id_that_slurm_prints_is_told_which_to_use(world, read, jobid, advice):
    world.set(sacct=[{"JobID": "8+0", "JobIDRaw": "8"}, {"JobID": "8+1", "JobIDRaw": "9"}])
    with pytest.raises(BadRequest, match=advice):
        read("job", jobid)
