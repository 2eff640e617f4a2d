"""`conform` on a manifest's `[schemas]` tables."""

import json
import shlex
from pathlib import Path

import pytest

from computespec.cli.main import main
from support import assert_fits, write_files
from tiny import write_tiny

TABLES = """
[schemas.server]
schema = "server.json"
valid = ["good"]
invalid = ["bad"]

[schemas.message]
schema = "messages.json#/$defs/{name}"
valid = ["messages/{name}"]
"""
UNTESTED = '[schemas.other]\nschema = "server.json"\n'
FILES = {
    "computespec.toml": TABLES,
    "server.json": {"properties": {"port": {"maximum": 9}}},
    "good/a.json": {"port": 9},
    "bad/a.yaml": "port: 10",
    "messages.json": {"$defs": {"Ping": {"type": "object"}, "PingReply": {"type": "array"}}},
    "messages/Ping/a.json": {},
    "messages/PingReply/a.json": [],
}
SERVER = ["server/valid/a.json", "server/invalid/a.yaml"]
PING, REPLY = "message-ping/valid/a.json", "message-ping-reply/valid/a.json"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write_files(tmp_path, FILES))

    def run(*words, files=None):
        write_files(tmp_path, files or {})
        status = main(["conform", *map(str, words), "--format", "json"])
        out, err = capsys.readouterr()
        return status, json.loads(out), err

    return run


def named(report, outcome="passed"):
    cases = (case for case in report["cases"] if case["outcome"] == outcome)
    return sorted(f"{case['family']}/{case['id']}" for case in cases)


def test_each_test_is_put_to_its_own_schema_in_one_report(run):
    status, report, err = run()
    assert_fits(report, "conform")
    assert (status, err, named(report)) == (0, "", sorted([*SERVER, PING, REPLY]))


@pytest.mark.parametrize(
    ("family", "names"),
    [("server", SERVER), ("message", [PING, REPLY]), ("message/PingReply", [REPLY])],
)
def test_family_picks_a_table_or_one_schema_and_renames_nothing(run, family, names):
    assert named(run("--family", family)[1]) == sorted(names)


def test_a_wrong_test_fails_and_is_run_again_from_any_folder(run, monkeypatch):
    monkeypatch.chdir("good")
    status, report, _ = run("--family", "message", files={"messages/Ping/b.json": []})
    assert (status, named(report, "failed")) == (1, ["message-ping/valid/b.json"])
    [evidence] = [case["evidence"] for case in report["cases"] if "evidence" in case]
    assert evidence["file"] == "../messages/Ping/b.json"
    status, report, _ = run(*shlex.split(evidence["rerun"])[2:])
    assert (status, report["summary"]["total"]) == (1, 1)


def test_a_command_is_given_the_schema_of_each_test(run):
    command = shlex.join(["sh", "-c", 'echo "$0 ${1##*/}" >> asked', "{family}", "{schema}"])
    status, report, _ = run("--command", command)
    assert (status, named(report, "failed")) == (1, ["server/invalid/a.yaml"])
    assert Path("asked").read_text().count("server server.json") == 2
    assert "message-ping-reply PingReply" in Path("asked").read_text()


def test_one_list_of_known_failures_serves_every_choice_of_tables(run):
    known = ("--command", "false", "--known-failures", "known.yaml")
    assert run(*known, "--update-known-failures")[0] == 0
    listed = Path("known.yaml").read_text()
    for family in ("server", "message/Ping"):
        assert run(*known, "--family", family)[0] == 0
        run(*known, "--family", family, "--update-known-failures")
        assert Path("known.yaml").read_text() == listed
    _, report, _ = run(*known, files={"known.yaml": f"{listed}message-gone/valid/a.json: x\n"})
    assert "matches no case" in report["problems"][0]


def test_a_table_without_tests_is_named(run):
    status, _, err = run(files={"computespec.toml": TABLES + UNTESTED})
    assert status == 0
    assert "found no test of other" in err


@pytest.mark.parametrize(
    ("words", "more", "cause"),
    [
        (["--family", "other"], UNTESTED, "computespec.toml: found no test of other"),
        (["--family", "servr"], "", 'did you mean "server"'),
        (["--family", "message/Pong"], "", 'has no schema "Pong"'),
        (["--strict"], "", "cannot go with --strict"),
        ([], '[schemas.message-ping]\nschema = "server.json"\nvalid = ["good"]', "both be called"),
    ],
)
def test_a_run_that_cannot_be_made_is_refused(run, words, more, cause):
    status, report, _ = run(*words, files={"computespec.toml": TABLES + more})
    assert status == 2
    assert cause in report["error"]


def test_beside_families_the_tables_run_when_they_are_named(run, tmp_path):
    manifest = (write_tiny(tmp_path) / "computespec.toml").read_text() + TABLES
    status, report, err = run(files={"computespec.toml": manifest})
    assert (status, report["corpus"]["families"]) == (0, ["event"])
    assert "left out the tests of server and message" in err
    assert named(run("--family", "server")[1]) == sorted(SERVER)
    assert "run server apart" in run("--family", "server", "--family", "event")[1]["error"]
