"""`conform --schema`, and the ways to name a schema's tests."""

import json
import shlex
from pathlib import Path

import pytest

from computespec.cli.main import main
from computespec.kit.conform.rendering.formats import FORMATS
from kit.conform.rig import both_verdicts, make_corpus
from support import REPOSITORY, assert_fits, write_files

SCHEMA = {
    "properties": {"port": {"$ref": "#/$defs/port"}, "day": {"format": "date"}},
    "$defs": {"port": {"maximum": 9}},
}
FILES = {
    "Server.schema.json": SCHEMA,
    "good/a.json": {"port": 9},
    "good/more/b.toml": "port = 1",
    "good/README.md": "Not a test.",
    "bad/a.yaml": "port: 10",
}
FOLDERS = ("--valid", "good", "--invalid", "bad")
LISTINGS = REPOSITORY / "conformance" / "listing"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write_files(tmp_path, FILES))

    def run(*words, files=None, schema="Server.schema.json", form="json"):
        write_files(tmp_path, files or {})
        named = ["--schema", str(schema)] if schema else []
        status = main(["conform", *named, *map(str, words), "--format", form])
        out, err = capsys.readouterr()
        return status, json.loads(out) if form == "json" else out, err

    return run


def outcomes(report):
    return {f"{case['family']}/{case['id']}": case["outcome"] for case in report["cases"]}


def test_folders_of_files_are_a_corpus_of_verdicts(run):
    status, report, _ = run(*FOLDERS)
    assert_fits(report, "conform")
    assert (status, report["judging"], report["claims"]) == (0, "verdict", [])
    names = ["server/valid/a.json", "server/valid/more/b.toml", "server/invalid/a.yaml"]
    assert outcomes(report) == dict.fromkeys(names, "passed")


def test_a_wrong_test_fails_with_its_file_and_a_command_that_runs_it_again(run, capsys):
    status, report, _ = run(*FOLDERS, files={"good/c d.yaml": "port: 10"})
    [evidence] = [case["evidence"] for case in report["cases"] if "evidence" in case]
    assert (status, evidence["file"], evidence["document"]) == (1, "good/c d.yaml", "port: 10")
    assert evidence["got"][0]["message"] == '"port" must be at most 9, not 10'
    assert main(shlex.split(evidence["rerun"])[1:]) == 1
    assert "1 case: 0 passed, 1 failed" in capsys.readouterr().out


@pytest.mark.parametrize("form", FORMATS)
def test_every_report_can_be_written(run, form):
    status, out, _ = run(*FOLDERS, files={"bad/b.json": {}}, form=form)
    assert status == 1
    assert "invalid/b.json" in out or "<svg" in out or "schemaVersion" in out


def test_a_command_is_given_the_users_schema_and_a_document_of_the_same_suffix(run, tmp_path):
    script = 'cmp -s "$1" "$3" && case $2 in *.yaml) exit 1;; esac'
    command = shlex.join(["sh", "-c", script, "sh", "{schema}", "{document}", "Server.schema.json"])
    assert run(*FOLDERS, "--command", command)[0] == 0
    assert (
        run(*FOLDERS, "--command", command, schema="other.json", files={"other.json": {}})[0] == 1
    )


def test_known_failures_are_written_kept_and_found_stale(run):
    known = ("--known-failures", "known.yaml")
    assert run(*FOLDERS, "--command", "true", *known, "--update-known-failures")[0] == 0
    assert '"server/invalid/a.yaml": ' in Path("known.yaml").read_text()
    assert run(*FOLDERS, "--command", "true", *known)[0] == 0
    status, report, _ = run(*FOLDERS, *known)
    assert status == 1
    assert "now passes" in report["problems"][0]


def test_an_invalid_test_that_no_keyword_rejects_is_pointed_out(run):
    files = {"bad/day.json": {"day": "today"}, "bad/cut.json": "{"}
    status, report, err = run(*FOLDERS, files=files)
    [failed] = [case for case in report["cases"] if case["outcome"] == "failed"]
    assert (status, failed["id"]) == (1, "invalid/day.json")
    assert "`format` alone" in failed["reasons"][-1]
    assert "bad/cut.json: never reaches the schema: line 1" in err
    assert run(*FOLDERS, "--formats")[0] == 0


def test_a_test_file_holds_documents_or_leads_to_them(run):
    text = """\
target: ../Server.schema.json
tests:
  - {description: Just over, valid: false, data: {port: 9.00000000000000000001}}
  - {valid: true, dataPath: ../good/more/b.toml}
  - {valid: false, data: null}
"""
    _, report, _ = run("--tests", "t/a.yaml", files={"t/a.yaml": text})
    assert outcomes(report) == {
        "server/a.yaml/just-over": "passed",
        "server/a.yaml/2": "passed",
        "server/a.yaml/3": "failed",
    }


def test_a_target_may_be_a_part_of_the_schema(run):
    test = {"target": "Server.schema.json#/$defs/port", "tests": [{"valid": False, "data": 10}]}
    assert run("--tests", "t.json", files={"t.json": test})[::2] == (0, "")
    status, _, err = run("--tests", "t.json", schema="copy.json", files={"copy.json": SCHEMA})
    assert status == 2
    assert 'passed over 1 test, whose target is "Server.schema.json#/$defs/port"' in err


def test_tests_of_several_parts_are_one_run(run):
    tests = {
        f"t/{name}.json": {"target": f"../Server.schema.json{part}", "tests": [test]}
        for name, part, test in [
            ("whole", "", {"valid": True, "data": 10}),
            ("part", "#/$defs/port", {"valid": False, "data": 10}),
        ]
    }
    _, report, _ = run("--tests", "t", files=tests)
    assert outcomes(report) == {
        "server/whole.json/1": "passed",
        "server-port/part.json/1": "passed",
    }


@pytest.mark.parametrize(
    ("words", "test", "cause"),
    [
        ([], None, "found no test"),
        (["--valid", "absent"], None, "absent: no such file"),
        (["--valid", "good", "--invalid", "good/a.json"], None, "both --valid and --invalid"),
        (["--valid", "good", "--family", "x"], None, "picks the cases of a --corpus"),
        (["--corpus", LISTINGS], None, "--family listing/v1 or listing/v2"),
        (["--corpus", LISTINGS, "--family", "listng"], None, 'did you mean "listing"'),
        (["--tests", "t.json"], [], "t.json:1:1: is no test file"),
        (["--tests", "t.json"], {"tests": [{"data": 1}]}, 't.json:3:5: a test needs "valid"'),
        (["--tests", "t.json"], {"tests": [{"valid": True}]}, "exactly one of"),
        (
            ["--tests", "t.json"],
            {"tests": [{"valid": True, "dataPath": "x"}]},
            "t.json:5:19: x: no",
        ),
    ],
)
def test_tests_that_cannot_be_run_are_refused(run, words, test, cause):
    status, report, _ = run(*words, files={"t.json": test})
    assert status == 2
    assert cause in report["error"]


def test_a_corpus_asks_a_schema_only_what_a_schema_can_decide(run):
    bundle = REPOSITORY / "schemas" / "dist" / "listing" / "v1" / "listing.schema.json"
    status, report, _ = run("--corpus", LISTINGS, "--family", "listing", schema=bundle)
    assert status == 0
    expected = {(case["id"].partition("-")[0], case["expected"]) for case in report["cases"]}
    assert {("structural", "fail"), ("structural", "pass"), ("semantic", "pass")} <= expected
    assert expected.isdisjoint({("parser", "fail"), ("semantic", "fail")})


def test_a_foreign_corpus_is_told_whose_schema_it_gets(run, tmp_path):
    words = ["--corpus", make_corpus(tmp_path / "corpus", both_verdicts()), "--command"]
    assert "give --schema" in run(*words, "true {schema}", schema=None)[2]
    assert "give --schema" not in run(*words, "true", schema=None)[2]
