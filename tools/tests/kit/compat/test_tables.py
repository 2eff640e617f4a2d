"""`compat` and `diff` on the `[schemas.NAME]` tables of a manifest."""

from pathlib import Path

import pytest

from support import commit_all, write_files

TEXT, SHORT = {"type": "string"}, {"type": "string", "maxLength": 3}
HEAD = "--against=HEAD"


def manifest(**tables):
    return {"computespec.toml": "\n".join(f"[schemas.{k}]\n{v}" for k, v in tables.items())}


def write(files):
    return write_files(Path.cwd(), files)


def schemas(result):
    status, report = result
    return status, [each["schema"] for each in report["changes"]]


def test_each_table_is_compared_and_family_picks_some(compat, diff, monkeypatch):
    tables = manifest(a='schema = "a.json"', b='schema = "in/b.json"')
    commit_all(write(tables | {"a.json": TEXT, "in/b.json": TEXT}))
    write({"in/b.json": SHORT})
    assert schemas(compat(HEAD)) == (1, ["in/b.json"])
    assert schemas(diff(HEAD)) == (0, ["in/b.json"])
    for command in (compat, diff):
        assert schemas(command(HEAD, "--family=a")) == (0, [])
        assert [command(*each)[0] for each in ([HEAD, "--family=c"], [])] == [2, 2]
    write({"accepted-changes.yaml": {compat(HEAD)[1]["changes"][0]["ids"][0]: "Reviewed."}})
    monkeypatch.chdir("in")
    status, report = compat(HEAD)
    assert (status, report["changes"][0]["reason"]) == (0, "Reviewed.")


@pytest.mark.parametrize("arguments", [[], [HEAD]])
def test_a_file_for_each_version_is_held_to_the_previous_one(compat, diff, arguments):
    commit_all(write({"1.json": TEXT}))
    write(manifest(a='schema = "2.json"\nprevious = "1.json"') | {"2.json": SHORT})
    status, report = compat(*arguments)
    assert (status, len(report["changes"]), report["notCompared"]) == (1, 1, [])
    assert [each["change"] for each in diff(*arguments)[1]["changes"]] == ["narrowed"]


def test_a_table_means_the_file_that_it_named_then(compat):
    commit_all(write(manifest(a='schema = "1.json"') | {"1.json": TEXT}))
    write(manifest(a='schema = "2.json"') | {"2.json": SHORT})
    assert schemas(compat(HEAD)) == (1, ["2.json"])


def test_a_break_since_both_the_previous_file_and_a_revision_is_one_change(compat):
    tables = manifest(a='schema = "2.json"\nprevious = "1.json"')
    commit_all(write(tables | {"1.json": TEXT, "2.json": TEXT}))
    write({"2.json": SHORT})
    assert schemas(compat(HEAD)) == (1, ["2.json"])


@pytest.mark.parametrize("later", [{}, {"c": 'schema = "c.json"'}])
def test_a_table_that_goes_with_its_schema_is_a_removal(compat, diff, later):
    kept = {"a": 'schema = "a.json"'}
    commit_all(write(manifest(**kept, b='schema = "b.json"') | {"a.json": TEXT, "b.json": TEXT}))
    Path("b.json").unlink()
    write(manifest(**kept, **later) | {"c.json": {"required": ["quite", "another"]}})
    status, report = compat(HEAD)
    assert (status, [each["ids"] for each in report["changes"]]) == (1, [["b.json: removed"]])
    assert "removed" in [each["change"] for each in diff(HEAD)[1]["changes"]]
    assert compat(HEAD, "--family=a")[0] == 0


def test_a_renamed_table_that_names_a_new_file_does_not_pass_as_new(compat):
    commit_all(write(manifest(a='schema = "1.json"') | {"1.json": TEXT}))
    write(manifest(b='schema = "2.json"') | {"2.json": SHORT})
    assert compat(HEAD)[0] == 1


def test_a_table_that_is_only_renamed_breaks_nothing(compat):
    commit_all(write(manifest(a='schema = "1.json"') | {"1.json": TEXT}))
    write(manifest(b='schema = "1.json"'))
    assert compat(HEAD)[1]["verdict"] == "compatible"


def test_a_name_stands_for_each_file(compat):
    files = {f"s/{name}.json": TEXT for name in "ab"}
    commit_all(write(manifest(s='schema = "s/{name}.json"') | files | {"s/c.json": {"enum": [1]}}))
    write({"s/b.json": SHORT})
    Path("s/c.json").unlink()
    status, report = compat(HEAD)
    assert (status, [each["kind"] for each in report["changes"]]) == (1, ["schema", "removal"])
    assert [compat(HEAD, f"--family=s/{name}")[0] for name in "ab"] == [0, 1]


def test_a_name_stands_for_each_definition(compat):
    library = {"type": "object", "$defs": {"A": TEXT, "B": TEXT, "C": TEXT}}
    commit_all(write(manifest(s='schema = "s.json#/$defs/{name}"') | {"s.json": library}))
    write({"s.json": library | {"$defs": {"A": TEXT, "B": SHORT}}})
    assert len(compat(HEAD)[1]["changes"]) == 2
    assert [compat(HEAD, f"--family=s/{name}")[0] for name in "AB"] == [0, 1]
    write({"s.json": library | {"$defs": {"D": TEXT}}})
    assert compat(HEAD, "--family=s/D")[1]["compared"] == 0


def test_a_table_may_name_its_schema_by_an_anchor(compat):
    old, new = ({"$defs": {"a": each | {"$anchor": "it"}}} for each in (TEXT, SHORT))
    commit_all(write(manifest(s='schema = "s.json#it"') | {"s.json": old}))
    write({"s.json": new})
    assert compat(HEAD)[0] == 1


@pytest.mark.parametrize(
    ("option", "old", "new", "statuses"),
    [
        ('direction = "forward"', TEXT, SHORT, [1, 0]),
        ("allow-new-properties = true", {"type": "object"}, {"properties": {"a": TEXT}}, [1, 0]),
        ("formats = true", TEXT, TEXT | {"format": "date"}, [0, 1]),
        ('dialect = "openapi-3.0"', TEXT | {"nullable": True}, TEXT, [0, 1]),
    ],
)
def test_a_table_has_its_own_options(compat, option, old, new, statuses):
    tables = manifest(plain='schema = "a.json"', own=f'schema = "b.json"\n{option}')
    commit_all(write(tables | {"a.json": old, "b.json": old}))
    write({"a.json": new, "b.json": new})
    assert [compat(HEAD, f"--family={name}")[0] for name in ("plain", "own")] == statuses
