"""`mutate --schema`: the score, the places, the proofs and the formats."""

import json
import os
import pty
import subprocess
import termios
from pathlib import Path

import pytest

from computespec.testing import mutate
from support import COMPUTESPEC, write_files

DRAFT_7 = "http://json-schema.org/draft-07/schema#"
PORT = """\
type: object
properties:
  port:
    type: integer
    maximum: 65535
"""


def edits(entries):
    return {(each["at"], each["edit"]) for each in entries}


def test_a_survivor_has_its_line_and_the_smallest_document(run):
    files = {"s.yaml": PORT, "good/a.json": {"port": 80}, "bad/a.toml": "port = 70000\n"}
    status, report = run(files, "--valid", "good", "--invalid", "bad", "--format", "json")
    survivors = {each["edit"]: each for each in report["survivors"]}
    raised = survivors["raise maximum by one"]
    assert (status, "drop maximum" in survivors) == (1, False)
    assert (raised["file"], raised["line"], raised["column"]) == ("s.yaml", 5, 5)
    assert (raised["witness"], raised["valid"]) == ({"port": 65536}, False)
    assert survivors["lower maximum by one"]["witness"] == {"port": 65535}
    # Those tests catch `drop maximum` and `allow no value`.
    assert (report["caught"], report["total"], report["score"]) == (2, 7, 28.57)


@pytest.mark.parametrize(("least", "status"), [("28", 0), ("28.57%", 0), ("29", 1)])
def test_min_score_is_the_gate(run, least, status):
    files = {"s.yaml": PORT, "good/a.json": {"port": 80}, "bad/a.json": {"port": 70000}}
    assert run(files, "--valid", "good", "--invalid", "bad", "--min-score", least)[0] == status


WRITE = ("--write", "--out", "out")


def test_after_writing_only_what_is_left_is_listed_and_nothing_left_is_success(run):
    files = {"s.yaml": PORT, "good/a.json": {"port": 80}, "bad/a.json": {"port": 70000}}
    status, said = run(files, "--valid", "good", "--invalid", "bad", *WRITE)
    assert (status, "s.yaml:" in said) == (0, False)
    assert "Wrote 4 tests to out, for 5 of 5 survivors.\n" in said
    assert "Score 100% (was 28.57%): the tests catch 7 of 7 edits. 0 survived" in said


def test_after_writing_no_line_is_marked_that_now_has_its_test(run):
    assert "::warning" not in run({"s.yaml": PORT}, *WRITE, "--format", "github")[1]


@pytest.mark.parametrize(("least", "status"), [("100", 1), ("50", 0)])
def test_a_survivor_that_gets_no_test_still_counts_against_the_gate(run, least, status):
    files = {"s.json": {"type": "integer", "maximum": 2**63 - 1}}
    got, said = run(files, *WRITE, "--min-score", least)
    assert (got, "raise maximum by one" in said, "drop type" in said) == (status, True, False)


def test_the_score_after_writing_is_that_of_the_next_run(run):
    schema = {"type": "integer", "maximum": 2**63 - 1}
    first, second = (run({"s.json": schema}, *WRITE, "--format", "json")[1] for _ in range(2))
    assert (first["score"], first["scoreAfterWriting"]) == (0, second["score"])
    assert 0 < second["score"] < 100


def test_a_neighbour_is_edited_and_named_in_its_own_drafts_words(run):
    pair = {"items": [{"type": "string"}], "additionalItems": False}
    files = {"s.json": {"$schema": DRAFT_7, "items": {"$ref": "pair.json"}}, "pair.json": pair}
    survivors = run(files, "--format", "json")[1]["survivors"]
    found = {(each["file"], each["at"], each["edit"]) for each in survivors}
    assert {
        ("pair.json", "#", "allow additionalItems"),
        ("pair.json", "#/items/0", "drop type"),
    } <= found


def test_what_changes_nothing_is_proved_so(run):
    schema = {
        "$schema": DRAFT_7,
        "properties": {
            "mode": {"type": "string", "enum": ["a", 1]},
            "name": {"$ref": "#/definitions/name", "maxLength": 3},
            "either": {"anyOf": [{"const": "x"}, {"type": "string"}]},
        },
        "definitions": {"name": {"type": "string"}, "old": {"type": "null"}},
    }
    _, report = run({"s.json": schema}, "--format", "json")
    assert edits(report["equivalentEdits"]) == {
        ("#/properties/mode", "remove 1 from enum"),
        ("#/properties/name", "drop maxLength"),
        ("#/properties/either", "drop branch 0 of anyOf"),
        ("#/definitions", "drop old"),
    }
    assert report["undecided"] == 0


def test_an_edit_that_only_the_whole_document_makes_idle_is_equivalent(run):
    bounds = [{"properties": {"n": {"maximum": most}}} for most in (5, 50)]
    _, report = run({"s.json": {"allOf": bounds}}, "--format", "json")
    assert ("#/allOf/1/properties/n", "drop maximum") in edits(report["equivalentEdits"])
    assert ("#/allOf/0/properties/n", "drop maximum") in edits(report["survivors"])


def test_what_cannot_be_decided_is_never_caught(run):
    status, report = run({"s.json": {"maxLength": 10**9}}, "--format", "json")
    assert (status, report["caught"]) == (1, 0)
    assert ("#", "lower maxLength by one") in edits(report["undecidedEdits"])


def test_wrong_tests_come_first_and_catch_nothing(run):
    files = {
        "s.json": {"type": "string", "format": "date"},
        "good/number.json": "1",
        "good/torn.json": "{",
        "bad/date.json": '"soon"',
    }
    options = ("--valid", "good", "--invalid", "bad", "--min-score", "0")
    status, said = run(files, *options)
    date, number, torn = said.splitlines()[:3]
    assert (status, "catch 0 of" in said) == (1, True)
    assert "bad/date.json: should be invalid, but fails by `format` alone" in date
    assert "good/number.json: should be valid, but the schema rejects it" in number
    assert "good/torn.json: should be valid, but cannot be read: line 1" in torn
    said = run(files, *options, "--formats")[1]
    assert ("date.json" in said, "drop format" in said) == (False, False)


def test_dropping_a_reference_wakes_the_keywords_that_draft_7_ignored_beside_it(run):
    field = {"$ref": "#/definitions/any", "type": "string"}
    schema = {"$schema": DRAFT_7, "properties": {"a": field}, "definitions": {"any": {}}}
    dropped = ("#/properties/a", "drop $ref")
    assert dropped in edits(run({"s.json": schema}, "--format", "json")[1]["survivors"])
    _, report = run({"s.json": schema, "v.json": {"a": 1}}, "--valid", "v.json", "--format", "json")
    assert (report["score"], dropped in edits(report["equivalentEdits"])) == (100, False)


def test_a_long_report_stops_at_a_screenful_and_says_how_to_get_the_rest(run):
    fields = {f"f{number}": {"type": "string"} for number in range(30)}
    files = {"s.json": {"properties": {**fields, "worst": {"enum": [1, 2, 3, 4]}}}}
    short, whole = run(files)[1], run(files, "--all")[1]
    assert len(short.splitlines()) <= 40
    assert short.startswith("/worst (6 survivors)\n")
    assert ("Add --all" in short, "Add --all" in whole) == (True, False)
    assert whole.count("drop type") == 30


def test_the_errors_of_lint_come_first_unless_they_are_accepted(run):
    files = {"s.json": {"type": "integer", "default": "80"}}
    assert run(files)[1].startswith("The schema has errors")
    (error,) = run(files, "--format", "json")[1]["lintErrors"]
    assert error.startswith("s.json:3:")
    files |= {
        "computespec.toml": '[schemas.s]\nschema = "s.json"\n',
        "accepted-changes.yaml": '"lint invalid-default s.json#/default": It is only a hint.\n',
    }
    assert run(files, "--format", "json")[1]["lintErrors"] == []


def test_github_and_sarif_mark_the_lines(run):
    said = run({"s.yaml": PORT}, "--format", "github")[1]
    assert "::warning file=s.yaml,line=5,col=5,title=No test notices this edit::" in said
    results = json.loads(run({"s.yaml": PORT}, "--format", "sarif")[1])["runs"][0]["results"]
    places = [each["locations"][0]["physicalLocation"] for each in results]
    assert [each["region"]["startLine"] for each in places] == [1, 3, 4, 5]


def test_past_the_time_limit_the_rest_is_undecided_and_said_to_be(run):
    status, report = run({"s.yaml": PORT}, "--timeout", "1e-9", "--format", "json")
    assert (status, report["complete"], report["undecided"]) == (1, False, report["total"])
    assert "The time ran out" in run({"s.yaml": PORT}, "--timeout", "1e-9")[1]


@pytest.mark.parametrize(
    ("schema", "options", "cause"),
    [
        ("{title: Anything}", (), "has no keyword"),
        (PORT, ("--write",), "--out DIR"),
        (PORT, ("--write", "--out", "s.yaml"), "is the schema itself"),
        (PORT, ("--write", "--out", "s.yaml/tests"), "s.yaml/tests"),
        (PORT, ("--against", ""), "--against is empty"),
        (PORT, ("--exclude", "*.yaml"), "leaves no keyword"),
        (PORT, ("--valid", "gone"), "gone"),
    ],
)
def test_what_cannot_be_done_is_refused(run, schema, options, cause):
    status, said = run({"s.yaml": schema}, *options)
    assert (status, cause in said) == (2, True)


def test_sigterm_ends_every_worker_and_leaves_no_file(tmp_path):
    fields = {f"f{number}": {"maximum": number} for number in range(600)}
    write_files(tmp_path, {"s.json": {"properties": fields}})
    command = [*COMPUTESPEC, "mutate", "--schema", "s.json", "--write", "--out", "out"]
    leader, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with subprocess.Popen(command, cwd=tmp_path, stderr=terminal, start_new_session=True) as child:
        os.close(terminal)
        # The bar has moved twice once the workers are under way.
        shown = b""
        while shown.count(b" edits/s") < 3:
            shown += os.read(leader, 4096)
        child.terminate()
    os.close(leader)
    assert (child.returncode, os.listdir(tmp_path)) == (130, ["s.json"])
    with pytest.raises(ProcessLookupError):
        os.killpg(child.pid, 0)


def test_the_library_gives_the_commands_report(run):
    files = {"s.yaml": PORT, "good/a.json": {"port": 80}, "bad/a.json": {"port": 70000}}
    _, printed = run(files, "--valid", "good", "--invalid", "bad", "--format", "json")
    assert mutate("s.yaml", valid="good", invalid=[Path("bad")]) == printed


def test_the_library_takes_a_schema_and_documents_as_values():
    report = mutate({"type": "integer", "maximum": 9}, valid=[9], invalid=[10, 1.5])
    assert (report["score"], report["total"], report["problems"]) == (100, 5, [])
    assert edits(mutate({"maximum": 9}, valid=[9], invalid=[11])["survivors"]) == {
        ("#", "raise maximum by one")
    }
