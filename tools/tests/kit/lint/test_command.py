"""`computespec lint`: its subjects, its formats, its accept file and its exit status."""

import json
import os
from xml.etree import ElementTree

import pytest

import computespec
from computespec.cli.main import main
from computespec.kit.authoring.gates.context import Note
from computespec.kit.authoring.gates.lint import lint_schemas
from computespec.kit.engine.specification import Specification
from computespec.kit.engine.tables import choose
from integrations.runner_log import commands_in
from support import assert_fits, edit_json, write_files
from tiny import write_tiny

DRAFT = {"$schema": "http://json-schema.org/draft-07/schema#"}
SOUND = {**DRAFT, "type": "string"}
FLAWED = {**DRAFT, "type": "integer", "default": "<b>|8"}
SLIPPED = {**DRAFT, "type": "object", "requried": ["a"]}


@pytest.fixture
def lint(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path, {"sound.json": SOUND, "flawed.json": FLAWED, "slipped.json": SLIPPED})

    def run(*words):
        status = main(["lint", "--jobs", "1", *words])
        output = capsys.readouterr()
        if "json" in words:
            assert_fits(report := json.loads(output.out), "lint")
            return status, report
        return status, output.out + output.err

    return run


def places(report):
    return [(each["rule"], each["file"], each["line"]) for each in report["findings"]]


@pytest.mark.parametrize(
    ("words", "status", "last"),
    [
        (["sound.json"], 0, "1 schema checked: no findings"),
        (["slipped.json"], 0, "1 schema checked: 1 warning"),
        (["slipped.json", "--fail-on-warning"], 1, "1 schema checked: 1 warning"),
        (["flawed.json", "sound.json"], 1, "2 schemas checked: 1 error"),
        (["flawed.json", "gone.json"], 2, "1 error; 1 schema could not be checked"),
        ([], 2, "name a schema"),
        (["--changed"], 0, "no schema changed"),
        (["--changed", "flawed.json"], 1, "1 error"),
        (["sound.json", "--family", "a"], 2, "go with no SCHEMA"),
    ],
)
def test_the_exit_status_follows_what_was_found(lint, words, status, last):
    got, output = lint(*words)
    assert got == status and last in output


@pytest.mark.parametrize("text", ["", "[]", '{"port": 80}', '{"type": '])
def test_what_is_no_schema_does_not_pass(lint, tmp_path, text):
    write_files(tmp_path, {"a.json": text})
    status, output = lint("a.json")
    assert status == 2 and "a.json" in output and "checked: no findings" not in output


def test_a_neighbours_flaw_is_placed_in_it_and_given_once(lint, tmp_path):
    shared = "definitions:\n  used: {type: string}\n  unused:\n    enum: [1]\n    default: 2\n"
    user = {**DRAFT, "$ref": "shared.yaml#/definitions/used"}
    write_files(tmp_path, {"shared.yaml": shared, "a.json": user, "b.json": user})
    _, report = lint("a.json", "b.json", "--format", "json")
    assert places(report) == [("invalid-default", "shared.yaml", 5)]
    assert lint("shared.yaml#/definitions/used")[0] == 0


def test_a_folder_gives_its_schemas_and_counts_the_rest(lint, tmp_path):
    write_files(tmp_path, {"data.json": {"default": 1}, "empty/data.json": {}})
    _, report = lint(".", "--format", "json")
    assert report["schemas"] == ["flawed.json", "slipped.json", "sound.json"]
    assert "passed over 2 files" in report["notes"][0]
    assert lint("empty")[0] == 2


def test_the_schemas_of_an_api_description_are_examined(lint, tmp_path):
    pet = {"type": "string", "nullable": True, "enum": ["a", None, 1]}
    write_files(tmp_path, {"api.json": {"openapi": "3.0.3", "components": {"schemas": {"P": pet}}}})
    [finding] = lint("api.json", "--format", "json")[1]["findings"]
    assert (finding["schemaPath"], finding["witness"]) == ("/components/schemas/P/enum/2", 1)


def test_format_is_judged_only_when_asked(lint, tmp_path):
    write_files(tmp_path, {"a.json": {"format": "date", "default": "never"}})
    assert (lint("a.json")[0], lint("a.json", "--formats")[0]) == (0, 1)


def test_a_key_given_twice_is_placed_at_the_second(lint, tmp_path):
    write_files(tmp_path, {"a.json": '{"items": {"minimum": 1,\n"minimum": 2}}'})
    [finding] = lint("a.json", "--format", "json")[1]["findings"]
    assert (finding["schemaPath"], finding["line"]) == ("/items/minimum", 2)


def test_what_is_not_decided_is_counted_and_is_no_flaw(lint, tmp_path):
    write_files(tmp_path, {"a.json": {"$ref": "https://example.org/a", "default": 1}})
    status, report = lint("a.json", "--format", "json")
    assert (status, report["findings"], report["undecided"]) == (0, [], 1)
    assert "https://example.org/a" in report["notes"][0]


def test_a_run_that_is_out_of_time_does_not_pass(lint):
    status, output = lint("sound.json", "--timeout", "0.0000001")
    assert status == 2 and "the time ran out" in output


def test_an_entry_passes_its_finding_and_no_later_one(lint, tmp_path):
    write_files(tmp_path, {"in/a.json": {"type": "string", "enum": ["a", 1]}})
    entries = "'lint dead-enum-member a.json#/enum/1': kept\n'lint x other.json#': elsewhere\n"
    write_files(tmp_path, {"in/accept.yaml": entries})
    status, report = lint("in/a.json", "--accept", "in/accept.yaml", "--format", "json")
    assert (status, report["findings"][0]["reason"], report["notes"]) == (0, "kept", [])
    edit_json(tmp_path / "in/a.json", lambda schema: schema["enum"].append(2))
    status, output = lint("in/a.json", "--accept", "in/accept.yaml")
    assert status == 1 and "accept.yaml:1: the entry" in output


def test_each_format_holds_the_finding_as_text(lint):
    [command] = commands_in(lint("flawed.json", "--format", "github")[1])
    assert (command.name, command.properties["line"]) == ("error", "4")
    [result] = json.loads(lint("flawed.json", "--format", "sarif")[1])["runs"][0]["results"]
    assert (result["ruleId"], result["level"]) == ("invalid-default", "error")
    assert r'"\<b\>\|8"' in lint("flawed.json", "--format", "markdown")[1]
    suites = ElementTree.fromstring(lint("flawed.json", "sound.json", "--format", "junit")[1])
    assert (suites.get("tests"), suites.get("failures")) == ("2", "1")


def test_a_manifests_tables_are_examined_with_its_accept_file(lint, tmp_path):
    tables = '[schemas.a]\nschema = "flawed.json"\n[schemas.b]\nschema = "sound.json"\n'
    write_files(tmp_path, {"computespec.toml": tables})
    assert places(lint("--format", "json")[1]) == [("invalid-default", "flawed.json", 4)]
    assert (lint("--family", "b")[0], lint("--changed", "sound.json")[0]) == (0, 1)
    problem, _ = lint_schemas(choose(Specification(tmp_path)))
    assert problem.startswith("flawed.json:4:3: error invalid-default")
    write_files(
        tmp_path, {"accepted-changes.yaml": "'lint invalid-default flawed.json#/default': x"}
    )
    assert (lint()[0], lint("flawed.json")[0]) == (0, 0)
    assert list(lint_schemas(choose(Specification(tmp_path)))) == [
        Note("2 schemas checked: 1 accepted; `computespec lint` lists them")
    ]


def test_a_piped_accept_file_names_files_from_the_working_folder(lint):
    reader, writer = os.pipe()
    with open(writer, "w") as stream:
        stream.write("'lint invalid-default flawed.json#/default': reviewed")
    with open(reader):
        assert lint("flawed.json", "--accept", f"/dev/fd/{reader}")[0] == 0


def test_a_specification_is_examined_in_its_sources(lint, tmp_path):
    root = write_tiny(tmp_path / "almanac")
    assert lint("--spec", "almanac")[0] == 0
    source = next(root.glob("schemas/src/event/v1/*.schema.json"))
    edit_json(source, lambda schema: schema.update(default=1))
    [finding] = lint("--spec", "almanac", "--family", "event", "--format", "json")[1]["findings"]
    assert finding["file"] == str(source.relative_to(tmp_path))


def test_the_library_gives_the_commands_findings(lint):
    assert (
        computespec.load_schema("flawed.json").lint()
        == lint("flawed.json", "--format", "json")[1]["findings"]
    )
    [finding] = computespec.load_schema(FLAWED).lint()
    assert (finding["schemaPath"], finding["line"]) == ("/default", None)
