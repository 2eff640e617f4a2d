"""`compat --changed`, as a hook calls it."""

import pytest

from support import commit_all, git, write_files

NUMBER, INTEGER = {"type": "number"}, {"type": "integer"}
HOOK = ("--against=HEAD", "--changed", "--")


@pytest.fixture(autouse=True)
def committed(tmp_path):
    commit_all(write_files(tmp_path, {"a.json": NUMBER, "b.json": NUMBER}))


def test_only_the_schemas_among_the_files_are_compared(compat, tmp_path):
    others = {"notes.md": "# A", "list.json": [1], "package.json": {"name": "a"}}
    write_files(tmp_path, {"a.json": INTEGER, "b.json": INTEGER, **others})
    status, report = compat(*HOOK, "a.json", *others)
    assert (status, [each["file"] for each in report["changes"]]) == (1, ["a.json"])
    assert report["notes"] == ["passed over 3 files with no sign of a schema"]


@pytest.mark.parametrize("files", [[], ["notes.md"]])
def test_no_schema_passes_and_is_not_called_compatible(compat, tmp_path, files):
    write_files(tmp_path, {"notes.md": "# A"})
    status, output = compat(*HOOK, *files, format="text")
    assert status == 0
    assert output.endswith("not compared: no schema is among the changed files\n")


@pytest.mark.parametrize("content", [{"name": "a"}, "{", {"openapi": "3.0.3"}])
def test_a_schema_that_is_one_no_longer_is_not_passed_over(compat, tmp_path, content):
    write_files(tmp_path, {"a.json": content})
    assert compat(*HOOK, "a.json")[0] == 2


@pytest.mark.parametrize("reference", ["../lib/between.yaml", "https://example.org/types/number"])
def test_a_schema_is_compared_when_only_a_file_that_it_uses_changes(compat, tmp_path, reference):
    address = {"$id": "https://example.org/types/number"}
    files = {"api/order.schema.json": {"$ref": reference}, "lib/between.yaml": {"$ref": "n.json"}}
    commit_all(write_files(tmp_path, files | {"lib/n.json": address | NUMBER, "schema.json": "{"}))
    write_files(tmp_path, {"lib/n.json": address | INTEGER})
    status, report = compat(*HOOK)
    assert (status, [each["file"] for each in report["changes"]]) == (1, ["lib/n.json"])


def test_a_deleted_schema_is_found_though_no_hook_names_it(compat, tmp_path):
    commit_all(write_files(tmp_path, {"order.schema.json": NUMBER}))
    git(tmp_path, "rm", "a.json", "order.schema.json")
    status, report = compat(*HOOK)
    assert (status, report["changes"][0]["ids"]) == (1, ["order.schema.json: removed"])


def test_a_manifest_of_tables_is_compared_whatever_files_are_given(compat, tmp_path):
    write_files(tmp_path, {"computespec.toml": '[schemas.b]\nschema = "b.json"', "b.json": INTEGER})
    assert [compat(*HOOK, *files)[0] for files in ([], ["a.json"])] == [1, 1]


def test_a_range_is_compared_with_its_merge_base(compat, tmp_path, monkeypatch):
    git(tmp_path, "branch", "topic")
    commit_all(write_files(tmp_path, {"b.json": {}}))
    git(tmp_path, "switch", "topic")
    commit_all(write_files(tmp_path, {"a.json": INTEGER}))
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "main")
    monkeypatch.setenv("PRE_COMMIT_TO_REF", "HEAD")
    status, report = compat(*HOOK, "a.json", "b.json")
    assert (status, [each["file"] for each in report["changes"]]) == (1, ["a.json"])


def test_two_changed_files_are_never_compared_with_each_other(compat):
    assert compat("--changed", "a.json", "b.json")[0] == 2
