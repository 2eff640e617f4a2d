"""The server as a client meets it: its tools, its refusals, and a scheduler that fails."""

import json
import os
import subprocess

import pytest
from mcp.shared.exceptions import MCPError

from compute.slurm.server.client import SERVE, UNHURRIED, Refused, connected, eventually
from computespec.cli.main import main
from computespec.kit.engine.locating import installed

NODE = {"NodeList": "n1"}


def serving(world, *options, **client_options):
    return connected([*SERVE, *UNHURRIED, *options], {"PATH": str(world.folder)}, **client_options)


@pytest.fixture(scope="module")
def session(world):
    world.set(sinfo=[NODE])
    with serving(world) as session:
        session.read("status", source="mirror")
        yield session


def test_the_input_schema_is_the_published_one(session):
    published = installed().family("slurm-read").bundle_path.with_name("arguments.schema.json")
    tools = session.tools()
    assert tools.keys() == {"slurm_read", "grid_whoami"}
    assert tools["slurm_read"].input_schema == json.loads(published.read_text())
    assert all(tool.annotations.read_only_hint for tool in tools.values())


def test_the_cluster_has_slurms_own_name_and_no_endpoint(session):
    nothing = dict.fromkeys(("ssh_host", "ssh_port", "ssh_user", "ssh_auth"))
    entry = {"name": "testbed", "kind": "slurm", **nothing}
    assert session.call("grid_whoami", {}) == {"clusters": [entry]}


def test_options_give_the_name_and_the_endpoint_to_a_client_of_the_older_protocol(world):
    options = ("--cluster", "hpc", "--ssh-host", "login.example.org", "--ssh-user", "ada")
    with serving(world, *options, mode="legacy") as session:
        (entry,) = session.call("grid_whoami", {})["clusters"]
        assert session.read("status", cluster="hpc")["error"] is None
        with pytest.raises(Refused, match=r'not-found.*this one is "hpc"'):
            session.read("status")
    assert entry == {
        "name": "hpc",
        "kind": "slurm",
        "ssh_host": "login.example.org",
        "ssh_port": 22,
        "ssh_user": "ada",
        "ssh_auth": "key",
    }


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"action": "cancel", "jobid": "1"}, "action"),
        ({"action": "job"}, "jobid"),
        ({"action": "job", "jobid": "--user=root"}, "jobid"),
        ({"action": "job", "jobid": "1\n"}, "jobid"),
        ({"action": "job", "jobid": "\u0661"}, "jobid"),
        ({"action": "job", "jobid": 1}, "jobid"),
        ({"action": "status", "tail_lines": 5}, "tail_lines"),
        ({"action": "status", "source": None}, "source"),
        ({"action": "status", "colour": True}, "colour"),
        ({"action": "log", "jobid": "1", "tail_lines": 1001}, "tail_lines"),
        ({"action": "log", "jobid": "1", "file": 0.5}, "file"),
        ({"action": "log", "jobid": "1", "incarnation": "a"}, "incarnation"),
    ],
)
def test_a_faulty_request_is_refused_before_any_command(world, session, arguments, named):
    world.set()
    with pytest.raises(Refused, match=f"bad-request.*{named}"):
        session.read(**arguments)
    assert world.calls() == []


@pytest.mark.parametrize(
    "jobid", ["0", "4294967297", "1_4294967294", "1_3000000000", "1_4000001", "9" * 5000]
)
def test_an_id_that_slurm_would_misread_is_not_passed_on(world, session, jobid):
    world.set(squeue=[{"JobID": "1"}])
    with pytest.raises(Refused, match="not-found"):
        session.read("job", jobid)
    assert world.calls() == []


def test_another_tool_is_a_protocol_error(session):
    with pytest.raises(MCPError, match='no tool is called "sbatch"'):
        session.call("sbatch", {})


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("error: Unable to contact slurm controller", "Unable to contact"), ("babble", "table")],
)
def test_the_mirror_outlives_a_failing_scheduler(world, session, fault, cause):
    world.set(sinfo=[NODE])
    live = session.read("status")
    world.set(faults={"sinfo": fault, "squeue": fault})
    for arguments in (["status"], ["job", "1"], ["queue", "1"], ["log", "1"]):
        with pytest.raises(Refused, match=f"station-unavailable.*{cause}"):
            session.read(*arguments)
    world.set()
    mirror = session.read("status", source="mirror")
    assert mirror["nodes"] == live["nodes"] != {}
    assert cause in mirror["error"]
    assert world.calls() == []
    session.read("status")
    assert session.read("status", source="mirror")["error"] is None


def test_a_command_that_hangs_is_ended_and_the_mirror_tells_its_age(world):
    world.set(sinfo=[NODE])
    with serving(world, "--timeout", "3") as session:
        session.snapshot()
        world.set(faults={"sinfo": "hang"})
        with pytest.raises(Refused, match=r"station-unavailable.*sinfo did not answer within 3 s"):
            session.read("status")
        mirror = session.read("status", source="mirror")
        with pytest.raises(ProcessLookupError):
            os.kill(world.calls()[-1][0], 0)
    assert list(mirror["nodes"]) == ["n1"]
    assert mirror["age"] >= 3


def test_a_scheduler_that_never_answered_leaves_no_mirror(world):
    world.set(faults={"scontrol": "down"})
    with serving(world, "--cluster", "testbed") as session:
        with pytest.raises(Refused, match=r"station-unavailable.*no snapshot yet"):
            session.read("status", source="mirror")
        world.set(sinfo=[NODE])
        assert list(session.read("status")["nodes"]) == ["n1"]


def test_the_end_of_input_ends_the_server_and_its_command(world):
    world.set(faults={"scontrol": "hang"})
    environment = {**os.environ, "PATH": str(world.folder)}
    command = [*SERVE, "--timeout", "600"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=environment) as server:
        eventually(world.calls, "the first command")
        server.stdin.close()
        assert server.wait(120) == 0
    with pytest.raises(ProcessLookupError):
        os.kill(world.calls()[0][0], 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "cannot find sinfo, squeue or scontrol on PATH"),
        (["--timeout", "nan"], "--timeout"),
        (["--rate", "0"], "--rate"),
        (["--reuse", "nan"], "--reuse"),
        (["--cluster", " "], "--cluster"),
        (["--ssh-user", "ada"], "need --ssh-host"),
        (["--ssh-host", "h", "--ssh-port", "70000"], "--ssh-port"),
    ],
)
def test_a_server_that_cannot_work_says_why(tmp_path, monkeypatch, capsys, options, message):
    monkeypatch.setenv("PATH", str(tmp_path))
    try:
        status = main(["slurm", "serve", *options])
    except SystemExit as usage_error:
        status = usage_error.code
    said = capsys.readouterr()
    assert (status, said.out, message in said.err) == (2, "", True)
