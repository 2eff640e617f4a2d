"""What a run edits, and by which tests: changes, neighbours, libraries, targets and tables."""

import json
from pathlib import Path

import pytest

from support import commit_all, write_files

JSON = ("--format", "json")
AGAINST = ("--against", "HEAD")
OLD = {
    "type": "object",
    "required": ["a"],
    "properties": {
        "a": {"enum": ["x", "y"]},
        "b": {"anyOf": [{"type": "null"}, {"$ref": "#/$defs/size"}]},
    },
    "$defs": {"size": {"type": "integer", "maximum": 9}},
}


def edited(old, new):
    text = json.dumps(OLD)
    assert old in text
    return {"s.json": text.replace(old, new)}


def survivors(report):
    return {each["edit"] for each in report["survivors"]}


@pytest.fixture
def committed(tmp_path):
    commit_all(write_files(tmp_path, {"s.json": OLD}))


@pytest.mark.usefixtures("committed")
class TestAgainst:
    @pytest.mark.parametrize(
        ("old", "new", "asked"),
        [
            ("9", "8", {"drop maximum", "raise maximum by one", "lower maximum by one"}),
            ('["a"]', '["a", "b"]', {"drop required b"}),
            ('"y"', '"y", "z"', {"drop enum", 'remove "z" from enum'}),
            ('"b": {', '"c": {"type": "null"}, "b": {', {"allow no value", "drop type"}),
        ],
    )
    def test_only_the_keywords_that_changed_are_asked_for(self, run, old, new, asked):
        status, report = run(edited(old, new), *AGAINST, *JSON)
        assert (status, survivors(report), report["total"]) == (1, asked, len(asked))

    @pytest.mark.parametrize(
        ("old", "new"),
        [
            ("size", "count"),
            ('"x", "y"', '"y", "x"'),
            ('"enum"', '"title": "A", "enum"'),
            ('{"$ref": "#/$defs/size"}', '{"type": "integer", "maximum": 9}'),
            (
                '{"type": "null"}, {"$ref": "#/$defs/size"}',
                '{"$ref": "#/$defs/size"}, {"type": "null"}',
            ),
        ],
    )
    def test_saying_the_same_otherwise_asks_for_nothing(self, run, old, new):
        status, said = run(edited(old, new), *AGAINST)
        assert (status, "No keyword was added or changed since HEAD" in said) == (0, True)

    def test_writing_adds_just_the_tests_that_pass_the_gate(self, run):
        files = edited("9", "8")
        assert len(run(files, *AGAINST, "--write", "--out", "t.json", *JSON)[1]["added"]) == 2
        assert [run(files, "--tests", "t.json", *each)[0] for each in (AGAINST, ())] == [0, 1]

    def test_all_of_a_new_schema_has_changed(self, run):
        assert survivors(run({"new.json": {"type": "null"}}, *AGAINST, *JSON)[1]) == {"drop type"}

    def test_an_unknown_revision_is_refused(self, run):
        status, said = run({"s.json": OLD}, "--against", "nowhere")
        assert (status, "nowhere" in said) == (2, True)


NEIGHBOURS = {
    "s.json": {"type": "array", "items": {"$ref": "vendor/id.json"}},
    "vendor/id.json": {"type": "string", "maxLength": 3},
}


def test_a_change_to_a_neighbour_counts(run, tmp_path):
    commit_all(write_files(tmp_path, NEIGHBOURS))
    changed = NEIGHBOURS | {"vendor/id.json": {"type": "string", "maxLength": 4}}
    places = {(e["file"], e["line"]) for e in run(changed, *AGAINST, *JSON)[1]["survivors"]}
    assert places == {("vendor/id.json", 3)}


@pytest.mark.parametrize("glob", ["vendor", "vendor/*.json", "**/id.json"])
def test_an_excluded_neighbour_is_obeyed_but_not_edited(run, glob):
    _, report = run(NEIGHBOURS, "--exclude", glob, *JSON)
    assert {each["file"] for each in report["survivors"]} == {"s.json"}
    assert (report["excluded"], "drop $ref" in survivors(report)) == (["vendor/id.json"], True)


def test_an_exclusion_that_matches_nothing_is_pointed_out(run):
    assert "--exclude matches no file" in run(NEIGHBOURS, "--exclude", "vendr")[1]


LIBRARY = {"s.json": {"$defs": {"Name": {"type": "string"}, "Flag": {"type": "boolean"}}}}


def a_test_file(target, *documents):
    tests = [{"valid": False, "data": each} for each in documents]
    return {"target": target, "tests": tests}


def test_a_library_is_mutated_by_name_with_a_folder_of_tests_for_each(run):
    _, report = run(LIBRARY | {"bad/Name/a.json": "1"}, "--invalid", "bad", *JSON)
    (survivor,) = report["survivors"]
    assert (report["caught"], survivor["target"]) == (1, "#/$defs/Flag")


def test_a_library_gets_a_test_file_for_each_definition(run):
    assert "--out 't/{name}.json'" in run(LIBRARY, "--write", "--out", "t.json")[1]
    assert run(LIBRARY, "--write", "--out", "t/{name}.json")[0] == 0
    assert json.loads(Path("t/Flag.json").read_text())["target"] == "../s.json#/$defs/Flag"
    assert run(LIBRARY, "--tests", "t")[0] == 0


def test_a_file_may_have_several_targets(run):
    both = a_test_file(["s.json#/$defs/Name", "s.json#/$defs/Flag"], 1)
    status, report = run(LIBRARY | {"t.json": both}, "--tests", "t.json", *JSON)
    assert (status, report["caught"]) == (0, 2)


def test_a_test_of_another_schema_is_never_put_to_this_one(run):
    files = {"s.json": {"type": "string"}, "other.json": {"type": "string"}}
    files |= {"t/other.json": a_test_file("../other.json", 1)}
    status, said = run(files, "--tests", "t")
    assert (status, "found no test of s.json" in said) == (2, True)
    _, report = run(files | {"a.json": '"a"'}, "--tests", "t", "--valid", "a.json", *JSON)
    assert (report["caught"], "passed over 1 test" in report["notes"][0]) == (0, True)


def test_the_official_suites_groups_count_where_their_schema_is_this_one(run):
    groups = [
        {"description": name, "schema": {"type": name}, "tests": [{"data": data, "valid": False}]}
        for name, data in (("string", 1), ("null", "a"))
    ]
    status, report = run(
        {"s.json": {"type": "string"}, "t.json": groups}, "--tests", "t.json", *JSON
    )
    assert (status, report["caught"], report["problems"]) == (0, 1, [])


def tables(least):
    manifest = (
        '[schemas.name]\nschema = "name.json"\ninvalid = ["one.json"]\n'
        f'[schemas.size]\nschema = "size.json"\ninvalid = ["ten.json"]\nmin-score = {least}\n'
    )
    schemas = {"name.json": {"type": "string"}, "size.json": {"maximum": 9, "type": "number"}}
    return {"computespec.toml": manifest, **schemas, "one.json": "1", "ten.json": "10"}


@pytest.mark.parametrize(
    ("least", "options", "status"),
    [
        (30, (), 0),
        (40, (), 1),
        (40, ("--family", "name"), 0),
        (40, ("--min-score", "30"), 0),
        (30, ("--min-score", "40"), 1),
    ],
)
def test_each_table_is_held_to_its_own_least_score(run, least, options, status):
    # Of the six edits of `size`, 10 catches the dropped and the raised maximum.
    assert run(tables(least), *options)[0] == status


def test_a_tables_least_score_does_not_excuse_an_untested_change(run, tmp_path):
    commit_all(write_files(tmp_path, tables(0)))
    assert run(tables(0), *AGAINST)[0] == 0
    assert run(tables(0) | {"size.json": {"maximum": 8, "type": "number"}}, *AGAINST)[0] == 1


def test_one_test_file_takes_one_table(run):
    writing = ("--write", "--out", "t.json")
    assert run(tables(0), *writing)[0] == 2
    assert run(tables(100), *writing, "--family", "size")[0] == 0
    assert json.loads(Path("t.json").read_text())["target"] == "size.json"


def test_a_table_by_name_edits_the_definitions_that_have_tests(run):
    manifest = '[schemas.part]\nschema = "s.json#/$defs/{name}"\ninvalid = ["bad/{name}"]\n'
    status, report = run({"computespec.toml": manifest, **LIBRARY, "bad/Name/a.json": "1"}, *JSON)
    assert (status, report["caught"], report["total"]) == (0, 1, 1)
