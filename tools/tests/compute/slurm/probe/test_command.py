"""`computespec slurm` as a user runs it, with the extra and without."""

import importlib.util
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from computespec.cli.main import main
from support import REPOSITORY, assert_fits, computespec, computespec_json, write_files

SERVER = [sys.executable, Path(__file__).with_name("server.py")]
PROBE = ["slurm", "probe", "--cluster", "aurora", "--jobid", "7310"]
with_the_extra = pytest.mark.skipif(
    importlib.util.find_spec("mcp") is None, reason="the extra `slurm` is not installed"
)


@pytest.fixture
def probe(capsys, monkeypatch):
    """Runs the command in this process, which saves importing the SDK each time."""
    monkeypatch.setattr("signal.signal", lambda number, handler: None)

    def run(*words):
        status = main([*PROBE, *map(str, words)])
        return subprocess.CompletedProcess(words, status, *capsys.readouterr())

    return run


@with_the_extra
def test_the_report_is_that_of_conform_and_the_records_validate(tmp_path):
    done = computespec(*PROBE, "--format", "json", "--record", tmp_path / "new", "--", *SERVER)
    report = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (0, "")
    assert_fits(report, "conform")
    status, validated = computespec_json("validate", tmp_path / "new")
    assert status == 0
    assert len(validated["results"]) == report["summary"]["passed"] == report["summary"]["total"]


@with_the_extra
def test_a_failure_shows_its_rule_and_a_record_that_fails_offline_too(probe, tmp_path):
    done = probe("--record", tmp_path, "--", *SERVER, "half-an-endpoint")
    record = tmp_path / "live-connection-facts.slurm-read.json"
    assert done.returncode == 1
    assert "SLURM-WHOAMI-003" in done.stdout
    assert str(record) in done.stdout
    assert "ERR_PARTIAL_ENDPOINT" in computespec("validate", record).stdout


@with_the_extra
def test_what_a_server_says_stays_text(probe):
    text = probe("--", *SERVER, "crashes-on-cancel").stdout
    assert "\\x1b[31mout of cheese" in text
    junit = probe("--format", "junit", "--", *SERVER, "crashes-on-cancel").stdout
    assert len(ElementTree.fromstring(junit).findall(".//error")) == 1


@with_the_extra
@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--jobid", "7.batch"], '--jobid: "7.batch" is not a valid job id'),
        (["--cluster", ""], "--cluster: "),
        (["--record", __file__], "cannot write"),
    ],
)
def test_a_bad_option_is_named(probe, options, message):
    done = probe(*options, "--", *SERVER)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.mark.parametrize("words", [["slurm", "serve"], [*PROBE, "--", "true"]])
def test_without_the_extra_each_command_says_what_to_install(tmp_path, words):
    write_files(tmp_path, {"sitecustomize.py": "import sys\nsys.modules['mcp'] = None\n"})
    done = computespec(*words, env={"PYTHONPATH": str(tmp_path)})
    assert (done.returncode, done.stdout) == (2, "")
    assert "pip install --editable" in done.stderr
    assert f"{REPOSITORY}[slurm]" in done.stderr


def test_no_command_imports_the_sdk_before_it_runs():
    script = """
import pkgutil, sys
from computespec.cli import commands
for each in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
    __import__(each.name)
assert f"{commands.__name__}.slurm" in sys.modules
print(sorted({"mcp", "anyio", "pydantic"} & sys.modules.keys()))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "[]\n", done.stderr
