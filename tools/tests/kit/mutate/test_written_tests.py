"""What `mutate --schema --write` puts on disk, judged by a stock python-jsonschema."""

import json
import os
import random
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from computespec.kit.conform.corpus.verdicts import SchemaTests
from computespec.kit.engine.bare import bare_family
from computespec.kit.mutate.edits.keywords import further_edits, keyword_edits
from computespec.kit.mutate.schema_run import Options, mutate_schema
from support import computespec, write_files

SERVER = {
    "type": "object",
    "required": ["name"],
    "additionalProperties": False,
    "properties": {
        "name": {"type": "string", "pattern": "^[a-z]+$", "maxLength": 8, "examples": ["web"]},
        "port": {"type": "integer", "minimum": 1, "maximum": 65535},
        "load": {"type": "number", "exclusiveMinimum": 0, "maximum": 0.5},
        "mode": {"enum": ["fast", "safe"]},
        "home": {"type": "string", "format": "uri", "pattern": "^http"},
        "note": {"type": "string", "pattern": "^.*$"},
        "tags": {"type": "array", "minItems": 1, "uniqueItems": True, "items": {"type": "string"}},
        "disk": {"oneOf": [{"$ref": "#/$defs/disk"}, {"type": "boolean"}]},
        "../x": {"type": "null"},
    },
    "dependentRequired": {"load": ["mode"]},
    "$defs": {
        "disk": {
            "type": "object",
            "required": ["size", "kind"],
            "properties": {"size": {"type": "integer"}, "next": {"$ref": "#/$defs/disk"}},
        }
    },
}


def write(folder, schema, tests=SchemaTests(), **options):  # noqa: B008
    write_files(folder, {"s.json": schema})
    family = bare_family(str(folder / "s.json"), **options)
    return mutate_schema(family, tests, Options(folder / "out"))


def documents(folder, verdict):
    return {p.stem: json.loads(p.read_text()) for p in (folder / "out" / verdict).glob("*")}


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    write(folder, SERVER)
    return folder


@pytest.mark.parametrize("checker", [None, Draft202012Validator.FORMAT_CHECKER])
def test_each_valid_file_has_no_fault_and_each_invalid_one_has_one(server, checker):
    faults = Draft202012Validator(SERVER, format_checker=checker).iter_errors
    assert {len(list(faults(each))) for each in documents(server, "valid").values()} == {0}
    assert {len(list(faults(each))) for each in documents(server, "invalid").values()} == {1}


def test_a_file_is_named_for_its_fault_and_made_of_the_authors_values(server):
    invalid = documents(server, "invalid")
    assert invalid["port-above-maximum"] == {"name": "web", "port": 65536}
    assert invalid["load-not-above-exclusive-minimum"]["load"] == 0
    assert invalid["name-missing"] == {}
    assert invalid["note-bad-prefix"]["note"].strip().count("\n") == 1
    assert {"tags-item-wrong-type", "load-without-mode", "x-wrong-type"} <= invalid.keys()


def test_a_name_says_which_map_and_which_fields_exclude_each_other(tmp_path):
    env = {"propertyNames": {"pattern": "^[A-Z]$"}, "additionalProperties": {"type": "string"}}
    fields = {"env": env, "id": {"pattern": "^[A-Z]{2}[0-9]{6}$"}}
    write(tmp_path, {"properties": fields, "not": {"required": ["url", "path"]}, "type": "object"})
    invalid = documents(tmp_path, "invalid")
    assert {"env-a-wrong-type", "root-has-url-and-path"} <= invalid.keys()
    assert len(invalid["id-bad-suffix"]["id"]) == 9


def test_few_valid_files_sit_on_all_the_limits(server):
    valid = documents(server, "valid").values()
    assert len(valid) <= 4
    assert {1, 65535} <= {each.get("port") for each in valid}
    assert 0.5 in {each.get("load") for each in valid}


def test_a_second_run_finds_nothing_and_writes_nothing(server):
    before = contents(server)
    report = write(server, SERVER)
    assert (report["score"], report["problems"], contents(server)) == (100, [], before)


def test_the_bytes_depend_on_neither_the_hash_seed_nor_the_cores(server, tmp_path):
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        options = ("--schema", server / "s.json", "--write", "--out", tmp_path)
        said = computespec("mutate", *options, env={"PYTHONHASHSEED": "7"}).stdout
    finally:
        os.sched_setaffinity(0, cores)
    assert contents(tmp_path) == contents(server / "out")
    assert "pin what the schema says today" in said


def test_no_file_is_overwritten_and_the_tests_values_are_used(tmp_path):
    mine = {"out/invalid/Port-Above-Maximum.json": "[]", "mine.yaml": "name: mine\n"}
    write_files(tmp_path, mine)
    write(tmp_path, SERVER, SchemaTests(valid=[str(tmp_path / "mine.yaml")]))
    invalid = documents(tmp_path, "invalid")
    assert invalid["Port-Above-Maximum"] == []
    assert invalid["port-above-maximum-2"] == {"name": "mine", "port": 65536}


@pytest.mark.parametrize(
    ("schema", "edit"),
    [
        ({"type": "string", "format": "date", "minLength": 1}, "raise minLength by one"),
        ({"type": "integer", "maximum": 2**63 - 1}, "raise maximum by one"),
    ],
)
def test_nothing_is_written_that_engines_would_dispute(tmp_path, schema, edit):
    (survivor,) = [each for each in write(tmp_path, schema)["survivors"] if each["edit"] == edit]
    assert ("draft" in survivor, "engines would not agree" in survivor["reason"]) == (False, True)


def test_with_formats_a_format_gets_its_test(tmp_path):
    write(tmp_path, {"properties": {"day": {"format": "date"}}}, formats=True)
    assert list(documents(tmp_path, "invalid")) == ["day-wrong-format"]


def test_an_interrupt_leaves_nothing(tmp_path, monkeypatch):
    rename = Path.rename

    def interrupted(path, target):
        if len(os.listdir(target.parent)) == 2:
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path, SERVER)
    assert os.listdir(tmp_path) == ["s.json"]


SCALARS = [None, True, -1, 0, 1, 1.5, 2, 3, "", "a", "ab", "b"]
ENTRIES = [*SCALARS, [], {}, [1], ["a"], {"a": 1}, {"b": "a"}]
UNIVERSE = [*ENTRIES, [1, 1], [1, "a"], {"a": 1, "b": "a"}, {"c": 1}]
UNIVERSE += [shape for each in ENTRIES for shape in ([each], {"a": each}, {"b": each})]


def random_schema(choose, depth, is_entry=False):
    def inner(is_entry=is_entry):
        return random_schema(choose, depth - 1, is_entry)

    keywords = {
        "type": lambda: choose.choice(["string", "integer", "object", ["array", "number"]]),
        "enum": lambda: choose.sample(SCALARS, 2),
        "maximum": lambda: 1,
        "minLength": lambda: 1,
        "required": lambda: ["a"],
    }
    if is_entry:
        keywords["$ref"] = lambda: "#"
    if depth:
        keywords |= dict.fromkeys(("anyOf", "oneOf", "allOf"), lambda: [inner(), inner()])
        keywords |= dict.fromkeys(("not", "if", "then"), inner)
        keywords |= dict.fromkeys(("items", "additionalProperties"), lambda: inner(True))
        keywords["properties"] = lambda: {"a": inner(True), "b": inner(True)}
        keywords["unevaluatedProperties"] = lambda: False
    return {each: keywords[each]() for each in choose.sample(sorted(keywords), 1 + depth)}


@pytest.mark.parametrize("seed", range(12))
def test_on_random_schemas_each_proof_holds_and_each_file_catches_its_edit(tmp_path, seed):
    schema = random_schema(random.Random(seed), 2)
    report = write(tmp_path, schema)
    accepts = Draft202012Validator(schema).is_valid
    mutants = {
        (f"#{each.pointer}", each.words): Draft202012Validator(each.apply(schema)).is_valid
        for each in (*keyword_edits(schema), *further_edits(schema, formats=False))
    }
    verdicts = list(map(accepts, UNIVERSE))
    for each in report["equivalentEdits"]:
        assert list(map(mutants[each["at"], each["edit"]], UNIVERSE)) == verdicts, each
    for each in report["survivors"]:
        path = Path(each["draft"])
        document, valid = json.loads(path.read_text()), path.parent.name == "valid"
        assert accepts(document) == valid != mutants[each["at"], each["edit"]](document), each
    assert report["undecided"] == 0
