"""What `mutate --schema --write` puts on disk, judged by a stock python-jsonschema."""

import json
import os
import random
from datetime import datetime

import pytest
from jsonschema import Draft202012Validator

from computespec.kit.mutate.edits.keywords import further_edits, keyword_edits
from computespec.testing import mutate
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


def write(folder, schema, out="t.json", **options):
    write_files(folder, {"s.json": schema})
    return mutate(folder / "s.json", out=folder / out, **options)


def written(folder):
    """By description, the tests of the file."""
    return {e["description"]: e for e in json.loads((folder / "t.json").read_text())["tests"]}


def documents(folder, valid):
    return [each["data"] for each in written(folder).values() if each["valid"] == valid]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    assert write(folder, SERVER)["scoreAfterWriting"] == 100
    return folder


@pytest.mark.parametrize("checker", [None, Draft202012Validator.FORMAT_CHECKER])
def test_each_valid_test_has_no_fault_and_each_invalid_one_has_one(server, checker):
    faults = Draft202012Validator(SERVER, format_checker=checker).iter_errors
    assert {len(list(faults(each))) for each in documents(server, True)} == {0}
    assert {len(list(faults(each))) for each in documents(server, False)} == {1}


def test_a_test_says_what_it_shows_and_where_it_fails_with_the_authors_values(server):
    tests = written(server)
    assert tests["rejected when port is above its maximum"] == {
        "description": "rejected when port is above its maximum",
        "valid": False,
        "data": {"name": "web", "port": 65536},
        "fails": {"at": "/port", "keyword": "maximum"},
        "generated": True,
    }
    assert tests["accepted when port is at its minimum"]["data"] == {"name": "web", "port": 1}
    assert tests["rejected when name is missing"]["data"] == {}
    assert tests["rejected when tags[] is a number"]["fails"]["at"] == "/tags/0"
    assert "rejected when mode is missing beside load" in tests


def test_the_file_names_its_schema_and_is_in_its_order_with_a_line_of_data_a_test(server):
    text = (server / "t.json").read_text()
    assert json.loads(text)["target"] == "s.json"
    assert len(written(server)) == text.count('"description"') == text.count('"data": ')
    assert '"data": {\n' not in text
    places = [text.index(f"rejected when {key} is a") for key in ("name", "port", "load", "tags")]
    assert places == sorted(places)


def test_tests_of_one_field_in_several_forms_are_told_apart_by_the_tag(tmp_path):
    forms = [
        {
            "if": {"properties": {"kind": {"const": kind}}, "required": ["kind"]},
            "then": {"properties": {"host": {"type": "string"}}},
        }
        for kind in ("ftp", "ssh")
    ]
    assert write(tmp_path, {"type": "object", "allOf": forms})["scoreAfterWriting"] == 100
    both = {f'rejected when host is a number and kind is "{kind}"' for kind in ("ftp", "ssh")}
    assert both <= written(tmp_path).keys()


@pytest.mark.parametrize(
    "items", [{"enum": [f"m{n}" for n in range(40)]}, {"pattern": "^(m0|m1|m2|m3|m4|m5|m6|m7)$"}]
)
def test_a_valid_test_shows_several_members_but_stays_short(tmp_path, items):
    assert write(tmp_path, {"type": "array", "items": items})["scoreAfterWriting"] == 100
    assert max(map(len, documents(tmp_path, True))) == 6


def test_the_bytes_depend_on_neither_the_hash_seed_nor_the_cores(server, tmp_path):
    write_files(tmp_path, {"s.json": SERVER})
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        options = ("--schema", "s.json", "--write", "--out", "t.json")
        said = computespec("mutate", *options, cwd=tmp_path, env={"PYTHONHASHSEED": "7"}).stdout
    finally:
        os.sched_setaffinity(0, cores)
    assert (tmp_path / "t.json").read_bytes() == (server / "t.json").read_bytes()
    assert "pin what the schema says today" in said


@pytest.mark.parametrize(
    ("schema", "edit"),
    [
        ({"type": "string", "format": "date", "minLength": 1}, "raise minLength by one"),
        ({"type": "integer", "maximum": 2**63 - 1}, "raise maximum by one"),
        ({"type": "string", "pattern": "^.*$"}, "drop pattern"),
    ],
)
def test_nothing_is_written_that_engines_would_dispute(tmp_path, schema, edit):
    (survivor,) = [each for each in write(tmp_path, schema)["survivors"] if each["edit"] == edit]
    assert ("draft" in survivor, "engines would not agree" in survivor["reason"]) == (False, True)


def test_a_map_of_any_keys_is_tested_in_full_with_no_line_break(tmp_path):
    schema = {"patternProperties": {"^.+$": {"type": "string"}}, "additionalProperties": False}
    assert write(tmp_path, schema)["scoreAfterWriting"] == 100
    assert "\\n" not in (tmp_path / "t.json").read_text()


def test_a_pattern_beside_a_format_gets_strings_that_are_in_the_format(tmp_path):
    schema = {"type": "string", "format": "date-time", "pattern": "(\\+00:00|Z)$"}
    assert write(tmp_path, schema)["scoreAfterWriting"] == 100
    assert all(map(datetime.fromisoformat, documents(tmp_path, True)))


def test_with_formats_a_format_gets_its_test(run, tmp_path):
    schema = {"properties": {"day": {"format": "date"}}}
    run({"s.json": schema}, "--formats", "--write", "--out", "t.json")
    assert "rejected when day is not in its format" in written(tmp_path)


def test_no_valid_test_pins_the_lack_of_an_anchor(tmp_path):
    write(tmp_path, {"type": "string", "pattern": "always|never"})
    assert documents(tmp_path, True) == ["always", "never"]


def test_no_valid_test_pins_a_wrong_value_that_gets_an_object_through_a_one_of(tmp_path):
    def event(name):
        return {"properties": {name: {"type": "string"}}, "required": [name]}

    events = {"type": "object", "oneOf": [event("start"), event("end")]}
    assert write(tmp_path, events)["scoreAfterWriting"] == 100
    assert {type(value) for each in documents(tmp_path, True) for value in each.values()} == {str}
    history = {"type": "array", "items": events, "contains": {"required": ["start"]}}
    assert write(tmp_path, history)["scoreAfterWriting"] == 100
    values = [value for each in documents(tmp_path, True) for e in each for value in e.values()]
    assert set(map(type, values)) == {str}
    # Now nothing but such a document can show the type of `end`.
    report = write(tmp_path, events | event("start"), out="u.json")
    (left,) = [each for each in report["survivors"] if "draft" not in each]
    assert (left["at"], left["edit"]) == ("#/oneOf/1/properties/end", "drop type")
    assert "wrong value" in left["reason"]


SCALARS = [None, True, -1, 0, 1, 1.5, 2, 3, "", "a", "ab", "b"]
ENTRIES = [*SCALARS, [], {}, [1], ["a"], {"a": 1}, {"b": "a"}]
UNIVERSE = [*ENTRIES, [1, 1], [1, "a"], {"a": 1, "b": "a"}, {"a": "a", "b": 2}, {"c": 1}]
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
    if depth and choose.random() < 0.3:
        # A form with a tag, which the slices of a schema may leave out.
        tagged = {"properties": {"a": {"const": choose.choice("ab")}}, "required": ["a"]}
        form = choose.choice([{"if": tagged, "then": inner(), "else": inner()}, tagged])
        return {"type": "object", choose.choice(["allOf", "oneOf"]): [form, inner()]}
    if is_entry:
        keywords["$ref"] = lambda: "#"
    if depth:
        keywords |= dict.fromkeys(("anyOf", "oneOf", "allOf"), lambda: [inner(), inner()])
        keywords |= dict.fromkeys(("not", "if", "then"), inner)
        keywords |= dict.fromkeys(("items", "additionalProperties"), lambda: inner(True))
        keywords["properties"] = lambda: {"a": inner(True), "b": inner(True)}
        keywords["unevaluatedProperties"] = lambda: False
    return {each: keywords[each]() for each in choose.sample(sorted(keywords), 1 + depth)}


@pytest.mark.parametrize("seed", range(16))
def test_on_random_schemas_each_proof_holds_and_each_test_catches_its_edit(tmp_path, seed):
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
        test = written(tmp_path)[each["test"]] if "test" in each else each
        document, valid = test.get("data", each["witness"]), test["valid"]
        assert "test" in each or "wrong value" in each["reason"]
        assert accepts(document) == valid != mutants[each["at"], each["edit"]](document), each
    assert report["undecided"] == 0
