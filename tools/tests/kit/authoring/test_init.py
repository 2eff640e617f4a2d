"""`init` writes a specification of its own that passes every gate, and loses nobody's files."""

import json
import re
import shlex

import pytest

from computespec import validate
from computespec.cli.main import main
from computespec.kit.engine.locating import installed
from computespec.kit.engine.specification import Specification
from support import replace_in, write_files

DRAFTS = "http://json-schema.org/draft-0{}/schema#"
LATER_DRAFTS = "https://json-schema.org/draft/{}/schema"
OWN_ID = "https://example.org/schemas/order.json"


@pytest.fixture
def run(capsys):
    def run_words(*words):
        return main([str(word) for word in words]), "".join(capsys.readouterr())

    return run_words


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    root = tmp_path_factory.mktemp("started") / "My Almanac"
    assert main(["init", str(root), "--family", "work-order"]) == 0
    return root


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_the_readmes_command_for_another_validator_is_taken(started, run):
    (line,) = re.findall("`computespec (conform [^`]*)`", (started / "README.md").read_text())
    words = shlex.split(line.replace("PROGRAM", "test -f"))
    status, said = run(*words, "--spec", started)
    # It accepts every file that it is given, so it fails the cases that should fail.
    assert (status, "rejected a valid" in said, " 0 errored" in said) == (1, False, True)


def test_it_passes_every_gate_at_once(started, run):
    status, said = run("check", "--spec", started)
    assert status == 0, said
    assert re.search(
        r"ok +mutation +([1-9][0-9]+) of \1 mutants caught, 0 equivalent, 0 excused", said
    )
    assert "4 documents checked: 4 valid" in run("validate", "--spec", started, started)[1]


def test_its_names_are_its_own(started):
    ours, theirs = installed(), Specification(started)
    assert theirs.all_codes.keys().isdisjoint(ours.all_codes)
    assert theirs.all_requirements.keys().isdisjoint(ours.all_requirements)
    assert theirs.families[0].schema.root["$id"] == "urn:my-almanac:work-order:v1"
    for name, data in contents(started).items():
        assert not re.search(rb"urn:computespec|blueprint|\{\{\w|FAMILY", data), name


@pytest.mark.parametrize("family", ["a", "doc", "v1", "null", "conformance", "k8s-manifest"])
def test_an_odd_name_that_is_allowed_works(tmp_path, run, family):
    assert run("init", tmp_path / "é", "--family", family)[0] == 0
    status, said = run("check", "--spec", tmp_path / "é", "drift", "prose", "conformance", "ledger")
    assert status == 0, said


@pytest.mark.parametrize("family", ["", "Event", "a/v2", "../up", "a_b", "9a", "a" * 65, "core"])
def test_any_other_name_is_refused(tmp_path, run, family):
    status, said = run("init", tmp_path / "new", "--family", family)
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert "name" in said.lower()


@pytest.mark.parametrize(
    ("mine", "cause"),
    [
        ("new/computespec.toml", "already holds computespec.toml"),
        ("new/docs/coverage.md", "already holds docs/coverage.md"),
        ("new/schemas/dist/mine.json", "already holds schemas/dist"),
        ("new/spec", "new/spec: is not a folder"),
        ("new", "new: is not a folder"),
    ],
)
def test_a_clash_stops_it_before_it_writes(tmp_path, run, mine, cause):
    status, said = run("init", write_files(tmp_path, {mine: "mine"}) / "new", "--family", "event")
    assert (status, contents(tmp_path)) == (2, {mine: b"mine"})
    assert cause in said


def test_a_project_keeps_its_own_readme(tmp_path, run):
    write_files(tmp_path, {"README.md": "mine", ".gitignore": "*.o\n"})
    status, said = run("init", tmp_path, "--family", "event")
    assert (status, (tmp_path / "README.md").read_text()) == (0, "mine")
    assert "kept your README.md" in said
    assert run("check", "--spec", tmp_path, "drift", "cases")[0] == 0


def test_a_gate_of_the_starter_can_fail(tmp_path, run):
    run("init", tmp_path, "--family", "event")
    replace_in(tmp_path / "schemas/src/event/v1/event.schema.json", 'Length": 1', 'Length": 2')
    run("bundle", "--spec", tmp_path)
    status, said = run("check", "--spec", tmp_path, "conformance")
    assert status == 1
    assert "shortest-name" in said


def adopt(folder, run, files):
    write_files(folder, files)
    return run("init", folder / "new", "--family", "order", "--schema", folder / next(iter(files)))


def accepts(folder, run, value):
    write_files(folder, {"document.json": json.dumps(value)})
    status, said = run("validate", "--spec", folder / "new", folder / "document.json")
    assert status in (0, 1), said
    return status == 0


@pytest.mark.parametrize(
    "schema",
    [
        {
            "$schema": DRAFTS.format(4),
            "id": OWN_ID,
            "items": [{"$ref": "#/definitions/count"}],
            "definitions": {"count": {"minimum": 0, "exclusiveMinimum": True}},
        },
        *(
            {"$schema": dialect, "$id": OWN_ID, "items": [{"exclusiveMinimum": 0}]}
            for dialect in (DRAFTS.format(6), DRAFTS.format(7), LATER_DRAFTS.format("2019-09"))
        ),
        {
            "$schema": LATER_DRAFTS.format("2020-12"),
            "$id": OWN_ID,
            "prefixItems": [{"$ref": "#count"}],
            "$defs": {"count": {"$anchor": "count", "exclusiveMinimum": 0}},
        },
    ],
    ids=lambda schema: schema["$schema"],
)
def test_a_schema_of_any_draft_keeps_its_id_and_its_meaning(tmp_path, run, schema):
    assert adopt(tmp_path, run, {"order.json": schema})[0] == 0
    assert Specification(tmp_path / "new").families[0].schema.root["$id"] == OWN_ID
    assert [accepts(tmp_path, run, value) for value in ([1, 0], [0, 1])] == [True, False]
    status, said = run("check", "--spec", tmp_path / "new", "schema", "drift", "prose", "cases")
    assert status == 0, said


def test_a_yaml_schema_brings_its_neighbours(tmp_path, run):
    files = {
        "schemas/order.yaml": "properties:\n  city: {$ref: ../common.json#/$defs/city}\n",
        "common.json": {"$defs": {"city": {"type": "string"}}},
    }
    assert adopt(tmp_path, run, files)[0] == 0
    (tmp_path / "common.json").unlink()
    assert [accepts(tmp_path, run, {"city": city}) for city in ("Oslo", 1)] == [True, False]


@pytest.mark.parametrize(
    ("value", "faults"),
    [
        ({"kind": "van", "doors": 2, "stops": ["a", 1], "notes": {"a": "b"}}, []),
        ({"kind": "bike", "doors": 2}, [("ERR_FIELD_UNLISTED", "")]),
        ({"kind": "van", "doors": "two"}, [("ERR_BAD_VALUE", "/doors")]),
        ({"stops": ["a", 1, "b"]}, [("ERR_BAD_VALUE", "/stops/2")]),
        ({"notes": {"a": 1}}, [("ERR_BAD_VALUE", "/notes/a")]),
    ],
)
def test_what_a_schema_leaves_unevaluated_is_placed(tmp_path, run, value, faults):
    stops = {"prefixItems": [True], "contains": {"type": "integer"}, "unevaluatedItems": False}
    notes = {"unevaluatedProperties": {"type": "string"}}
    schema = {
        "allOf": [{"properties": {"kind": True, "stops": stops, "notes": notes}}],
        "if": {"properties": {"kind": {"const": "van"}}},
        "then": {"properties": {"doors": {"type": "integer"}}},
        "unevaluatedProperties": False,
    }
    adopt(tmp_path, run, {"order.json": schema, "a.json": value})
    [result] = validate(tmp_path / "a.json", spec=Specification(tmp_path / "new"))["results"]
    assert [(each["code"], each["path"]) for each in result["diagnostics"]] == faults


def test_check_lists_what_is_left_and_nothing_that_cannot_be_written(tmp_path, run):
    adopt(tmp_path, run, {"order.json": {"type": "object", "required": ["city"]}})
    status, said = run("check", "--spec", tmp_path / "new")
    assert status == 1
    assert "minimal" in said
    assert "needs a passing case and a case that declares ERR_FIELD_ABSENT" in said
    assert "ERR_FIELD_UNLISTED" not in said, "no object of this schema is closed"


def test_the_valid_examples_of_a_schema_become_the_familys(tmp_path, run):
    examples = [{"city": "Trondheim"}, {}, {"city": "Oslo"}]
    adopt(tmp_path, run, {"order.json": {"required": ["city"], "examples": examples}})
    assert contents(tmp_path / "new/examples/order") == {
        "minimal.yaml": b"city: Oslo\n",
        "example-1.yaml": b"city: Trondheim\n",
    }


@pytest.mark.parametrize(
    "schema",
    [
        "{",
        "[]",
        "true",
        {"type": "text"},
        {"$schema": DRAFTS.format(3)},
        {"$ref": "https://example.org/elsewhere.json"},
        {"$ref": "gone.json"},
    ],
    ids=str,
)
def test_an_unusable_schema_is_named_and_nothing_is_written(tmp_path, run, schema):
    status, said = adopt(tmp_path, run, {"order.json": schema})
    assert (status, (tmp_path / "new").exists()) == (2, False)
    assert "order.json" in said
