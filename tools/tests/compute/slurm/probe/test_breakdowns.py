"""A server that hangs, crashes or breaks the protocol never passes, and leaves no process."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from computespec.kit.base.errors import ToolError
from computespec.kit.conform.report import exit_status
from computespec.kit.engine.locating import installed
from support import COMPUTESPEC

pytest.importorskip("mcp", reason="the extra `slurm` is not installed")

from computespec.compute.slurm.probe.checks import Target
from computespec.compute.slurm.probe.run import probe

SERVER = [sys.executable, str(Path(__file__).with_name("server.py"))]


def run(*words, timeout=60):
    return probe(installed(), words, Target("aurora", "7310"), timeout=timeout)


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


@pytest.fixture
def processes(tmp_path, monkeypatch):
    """The folder in which the server notes itself and a child. None may outlive the test."""
    monkeypatch.setenv("PROCESS_IDS", str(tmp_path))
    yield tmp_path
    started = os.listdir(tmp_path)
    assert len(started) >= 2
    assert eventually(lambda: not any(map(alive, started)))


def test_the_children_of_a_sound_server_end_with_it(processes):
    assert exit_status(run(*SERVER)) == 0


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("crashes", "the server exited with status 1 during the call"),
        ("prints", 'the server wrote "reading the queue", which is no MCP message'),
        ("floods", "the server wrote a line longer than the limit"),
        ("malformed-results", "the server broke MCP in its reply to the call: content"),
    ],
)
def test_a_server_that_keeps_breaking_down_is_given_up(processes, fault, reason):
    report = run(*SERVER, fault)
    assert report["cases"][0]["reasons"][0].startswith(reason)
    assert report["summary"]["passed"] == 0
    assert report["problems"] == ["gave up on the server: it broke down on 3 calls in a row"]
    assert len(os.listdir(processes)) == 2 * 3


def test_one_crash_costs_one_check(processes):
    report = run(*SERVER, "crashes-on-cancel")
    (crashed,) = (case for case in report["cases"] if case["outcome"] != "passed")
    assert crashed["outcome"] == "errored"
    assert "out of cheese" in crashed["evidence"]["stderr"]
    assert exit_status(report) == 1


def test_a_server_that_hangs_is_waited_for_once(processes):
    report = run(*SERVER, "hangs", timeout=5)
    assert report["cases"][0]["reasons"] == ["the server did not answer the call within 5 s"]
    assert (report["summary"]["passed"], exit_status(report)) == (0, 1)
    assert len(os.listdir(processes)) == 2


def test_a_server_that_never_greets_cannot_be_probed(processes):
    with pytest.raises(ToolError, match="did not answer the handshake within 3 s"):
        run(*SERVER, "silent", timeout=3)


def test_a_server_without_the_tool_cannot_be_probed(processes):
    with pytest.raises(ToolError, match='has no tool slurm_read; it has "grid_whoami"'):
        run(*SERVER, "no-tool")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["no-such-server"], "cannot start no-such-server: no such command"),
        (["true"], "exited with status 0 during the handshake"),
        (["sh", "-c", "echo no route >&2; exit 255"], "255 .* standard error ends: no route"),
        (["cat"], "failed the handshake"),
    ],
)
def test_a_command_that_is_no_server_cannot_be_probed(words, message):
    with pytest.raises(ToolError, match=message):
        run(*words)


def test_a_file_that_cannot_be_run_is_named(tmp_path):
    (tmp_path / "server").write_bytes(b"\0")
    (tmp_path / "server").chmod(0o755)
    with pytest.raises(ToolError, match="cannot be started: Exec format error"):
        run(str(tmp_path / "server"))


def test_an_interrupted_probe_ends_its_server(processes):
    command = [*COMPUTESPEC, "slurm", "probe", "--cluster", "aurora", "--timeout", "600", "--"]
    with subprocess.Popen([*command, *SERVER, "hangs"], stderr=subprocess.PIPE) as probing:
        assert eventually(lambda: len(os.listdir(processes)) == 2)
        probing.terminate()
        assert probing.communicate(timeout=60)[1] == b""
    assert probing.returncode == 130
