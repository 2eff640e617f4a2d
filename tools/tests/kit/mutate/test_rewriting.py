"""Writing again after the schema has changed, into one file or a folder."""

import json
import os
import re
from difflib import ndiff
from pathlib import Path

import pytest

from support import computespec, write_files


def schema(version="1.0", most=9, **fields):
    fields = {"version": {"const": version}, "size": {"maximum": most}, **fields}
    return {"s.json": {"type": "object", "required": ["version"], "properties": fields}}


def write(run, files, out="t.json"):
    status, report = run(files, "--write", "--out", out, "--format", "json")
    assert (status, report["problems"]) == (0, [])
    return report


def changed_lines(run, files, out):
    before = Path(out).read_text().splitlines()
    write(run, files, out)
    return [each for each in ndiff(before, Path(out).read_text().splitlines()) if each[0] in "+-"]


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize("out", ["t.json", "t.yaml", "t"])
def test_a_second_run_changes_nothing(run, out):
    write(run, schema(), out)
    before = contents(".")
    assert (write(run, schema(), out)["score"], contents(".")) == (100, before)


@pytest.mark.parametrize("out", ["t.json", "t.yaml"])
def test_a_moved_limit_changes_only_the_data_of_its_two_tests(run, out):
    write(run, schema(), out)
    lines = changed_lines(run, schema(most=20), out)
    sizes = [(each[0], re.search(r'data.*"size": (\d+)', each)[1]) for each in lines]
    assert sorted(sizes) == [("+", "20"), ("+", "21"), ("-", "10"), ("-", "9")]


def test_a_new_field_only_adds_and_a_removed_one_takes_its_tests_away(run):
    write(run, schema())
    before = Path("t.json").read_text()
    lines = changed_lines(run, schema(name={"type": "string"}), "t.json")
    assert {each[0] for each in lines} == {"+"}
    assert len(write(run, schema())["removed"]) == 2
    assert Path("t.json").read_text() == before


@pytest.mark.parametrize(
    ("out", "tests"), [("t.json", "--tests t.json"), ("t", "--valid t/valid --invalid t/invalid")]
)
def test_after_a_new_version_no_test_passes_for_the_wrong_reason_and_none_doubles(run, out, tests):
    first = write(run, schema(), out)
    status, said = run(schema("2.0"), *tests.split(), "--min-score", "0")
    assert (status, "should fail only at /size by maximum" in said) == (1, True)
    assert computespec("conform", "--schema", "s.json", *tests.split(), cwd=".").returncode == 1
    second = write(run, schema("2.0"), out)
    assert len(second["added"]) == len(second["removed"])
    assert set(second["added"]) <= set(first["added"])
    assert not any(b'"1.0"' in each for each in contents(".").values())
    assert run(schema("2.0"), *tests.split())[0] == 0


OWN = {
    "t.json": '{"target": "s.json", "tests": [\n'
    '\t{"description": "mine", "valid": true, "data": {"version":"1.0","size":9}}\n]}\n',
    "t.yaml": "# Ours.\r\ntarget: s.json\r\ntests:\r\n# The largest.\r\n"
    '- {description: mine, valid: true, data: {version: "1.0", size: 9}}\r\n',
}


@pytest.mark.parametrize("out", OWN)
def test_the_authors_tests_stay_as_written_even_when_wrong(run, out):
    own = [line.encode() for line in OWN[out].splitlines()]
    added = write(run, schema() | {out: OWN[out]}, out)["added"]
    assert "accepted when size is at its maximum" not in added
    status, said = run(schema("2.0"), "--write", "--out", out)
    assert (status, "mine: should be valid" in said) == (1, True)
    assert all(line in Path(out).read_bytes() for line in own)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"target": "other.json", "tests": []}, "holds the tests of another schema"),
        ({"name": "a package"}, "is no test file"),
        ("{", "t.json:1:"),
    ],
)
def test_a_file_that_holds_something_else_is_left_alone(run, tmp_path, content, cause):
    write_files(tmp_path, {"t.json": content, "other.json": {}})
    before = Path("t.json").read_bytes()
    status, said = run(schema(), "--write", "--out", "t.json")
    assert (status, cause in said, Path("t.json").read_bytes()) == (2, True, before)


def test_a_folder_has_names_that_tell_the_place_and_overwrites_nothing(run):
    write(run, schema() | {"t/invalid/Size-Is-Above-Its-Maximum.json": "[]"}, "t")
    invalid = {path.stem: json.loads(path.read_text()) for path in Path("t/invalid").iterdir()}
    assert invalid["Size-Is-Above-Its-Maximum"] == []
    assert invalid["version-is-missing"] == {}
    (name,) = [each for each in invalid if each.startswith("size-is-above-its-maximum-")]
    assert (invalid[name]["size"], re.search(r"\d", name)) == (10, None)


def test_in_a_folder_of_the_first_release_only_its_own_rotten_files_are_replaced(run):
    names = ("t/invalid/size-wrong-type.json", "t/invalid/mine.json")
    rotten = json.dumps({"version": "0.9", "size": 10}, indent=2) + "\n"
    write(run, schema() | dict.fromkeys(names, rotten), "t")
    assert [Path(each).exists() for each in names] == [False, True]
    assert rotten in Path("t/replaced.txt").read_text()


def test_an_invalid_test_with_several_faults_is_pointed_out(run):
    files = schema() | {"bad.json": {"version": "0", "size": 10}}
    (note,) = run(files, "--invalid", "bad.json", "--format", "json")[1]["notes"]
    assert all(word in note for word in ("bad.json", "/version", "/size"))


def test_an_interrupt_leaves_no_part_of_a_folder(run, monkeypatch):
    def interrupted(path, data):
        if path.name == "generated.json":
            raise KeyboardInterrupt
        return write_bytes(path, data)

    write_bytes = Path.write_bytes
    monkeypatch.setattr(Path, "write_bytes", interrupted)
    assert (run(schema(), "--write", "--out", "t")[0], os.listdir()) == (130, ["s.json"])
