"""Where the two schemas come from, and what is compared in them."""

import pytest

from computespec.compat import compare, compare_against
from computespec.kit.base.errors import ToolError
from computespec.kit.library import load_schema
from support import assert_fits, commit_all, computespec, computespec_json, write_files

TEXT, SHORT = {"type": "string"}, {"type": "string", "maxLength": 3}
REMOTE = "https://example.org/elsewhere/name"


def places(report):
    return [(each["file"], each["schemaPath"]) for each in report["changes"]]


@pytest.fixture
def repository(tmp_path, monkeypatch):
    """Its one change since the commit is in a file that `api/main.json` refers to."""
    main = {"properties": {"who": {"$ref": "../common/name.json"}}}
    commit_all(write_files(tmp_path, {"api/main.json": main, "common/name.json": TEXT}))
    monkeypatch.chdir(write_files(tmp_path, {"common/name.json": SHORT}))
    return tmp_path


def test_each_side_reads_its_neighbours_from_its_own_revision(repository):
    narrowed = compare("HEAD:api/main.json", "api/main.json")
    assert places(narrowed) == [("common/name.json", "/maxLength")]
    assert compare("api/main.json", "HEAD:api/main.json")["verdict"] == "compatible"
    commit_all(repository)
    committed = compare("HEAD~:api/main.json", "HEAD:api/main.json#/properties/who")
    assert places(committed)[0][0] == "HEAD:common/name.json"


@pytest.mark.parametrize("old", ["HEAD:api/main.json", "HEAD:./main.json", "HEAD:main.json"])
def test_a_revisions_path_is_found_from_a_subfolder(repository, monkeypatch, old):
    monkeypatch.chdir(repository / "api")
    assert compare(old, "main.json")["verdict"] == "breaking"


def test_files_are_compared_with_their_earlier_selves(repository):
    write_files(repository, {"added.json": TEXT})
    code, report = computespec_json("compat", "--against", "HEAD", "api/main.json", "added.json")
    assert_fits(report, "compat")
    (change,) = report["changes"]
    assert (code, change["ids"]) == (1, ["api/main.json: /who: maxLength 3"])
    assert "added.json is new" in report["notes"][0]


def test_a_file_that_is_gone_is_a_removal(repository):
    (repository / "api/main.json").unlink()
    (repository / "api").rmdir()
    (change,) = compare_against("HEAD", "api/main.json")["changes"]
    assert (change["verdict"], change["kind"]) == ("breaking", "removal")
    with pytest.raises(ToolError, match="no such file, here or in"):
        compare_against("HEAD", "api/mian.json")


@pytest.mark.parametrize(
    ("old", "cause"),
    [
        ("gone:api/main.json", "no commit called"),
        ("HEAD:gone.json", 'has no file "gone.json"'),
        ("api/main.json#/gone", "has nothing at"),
    ],
)
def test_a_side_that_is_not_there_is_refused(repository, old, cause):
    with pytest.raises(ToolError, match=cause):
        compare(old, "api/main.json")


def test_a_file_may_have_a_colon_or_a_hash_in_its_name(repository):
    write_files(repository, {"HEAD:a#1.json": {"properties": {"a": TEXT}}})
    assert compare("HEAD:a#1.json#/properties/a", "common/name.json")["verdict"] == "breaking"


@pytest.mark.parametrize(("given", "status"), [("maxLength: 2\ntype: string", 0), ("", 2)])
def test_standard_input_is_a_side(repository, given, status):
    assert computespec("compat", "-", "common/name.json", input=given).returncode == status


def test_added_files_come_from_each_sides_revision_too(repository):
    write_files(repository, {"a.json": {"$ref": REMOTE}, "lib/x.json": {"$id": REMOTE, **TEXT}})
    commit_all(repository)
    write_files(repository, {"lib/x.json": {"$id": REMOTE, **SHORT}})
    assert compare("HEAD:a.json", "a.json", resolve=["lib"])["verdict"] == "breaking"


def test_an_address_that_no_file_has_is_noted():
    assert REMOTE in compare({"$ref": REMOTE}, {"$ref": REMOTE})["notes"][0]


def test_the_dialect_is_that_of_a_schema_that_names_none(repository):
    write_files(repository, {"a.json": TEXT, "b.json": {"const": 1, **TEXT}})
    assert compare("a.json", "b.json", dialect="4")["verdict"] == "compatible"
    assert compare("a.json", "b.json")["verdict"] == "breaking"


def test_a_file_in_a_subfolder_finds_one_beneath_the_entrys_base(tmp_path):
    base = "https://example.org/"
    for side, leaf in (("old", TEXT), ("new", SHORT)):
        files = {"main": {"$ref": "a/one"}, "a/one": {"$ref": f"{base}b/two"}, "b/two": leaf}
        write_files(tmp_path / side, {f"{n}.json": {"$id": base + n, **files[n]} for n in files})
    assert compare(f"{tmp_path}/old/main.json", f"{tmp_path}/new/main.json")["changes"]


def api(version, pet):
    return {"openapi": version, "components": {"schemas": {"Pet": pet}}}


@pytest.mark.parametrize(
    "document", [api("3.1.0", TEXT), {"kind": "THING", "title": "A thing", "spec": {"size": 1}}]
)
def test_a_file_that_is_no_schema_is_refused_on_either_side(document):
    for pair in ((document, TEXT), (TEXT, document)):
        with pytest.raises(ToolError, match=r"not a schema.*pointer"):
            compare(*pair)


@pytest.mark.parametrize(("version", "verdict"), [("3.0.3", "breaking"), ("3.1.0", "compatible")])
def test_nullable_means_what_its_openapi_says(tmp_path, version, verdict):
    files = {"a.json": api(version, {"nullable": True, **TEXT}), "b.json": api(version, TEXT)}
    write_files(tmp_path, files)
    old, new = (f"{tmp_path}/{name}#/components/schemas/Pet" for name in files)
    assert compare(old, new)["verdict"] == verdict


def test_definitions_are_compared_by_name_where_the_root_asserts_nothing():
    old = {"$defs": {"a b": {"items": TEXT}, "Kept": TEXT, "Gone": TEXT}}
    new = {"$defs": {"a b": {"items": SHORT}, "Kept": {}, "Added": False}}
    removal, narrowing = compare(old, new)["changes"]
    assert removal["kind"] == "removal" and "Gone" in removal["message"]
    assert narrowing["schemaPath"] == "/$defs/a b/items/maxLength"
    assert (narrowing["witness"], narrowing["instancePath"]) == (["aaaa"], "/0")


@pytest.mark.parametrize(
    "new", [True, {}, {"title": "A", "properties": {}}, {"$defs": {"a": TEXT}}]
)
def test_a_root_that_asserts_nothing_does_not_pass_in_silence(new):
    report = compare(TEXT, new)
    assert report["verdict"] == "compatible"
    assert "asserts nothing" in report["notes"][0]


def test_a_keyword_of_an_earlier_draft_suggests_naming_the_draft():
    with pytest.raises(ToolError, match="--dialect"):
        compare(TEXT, {"items": [TEXT]})


def test_a_recursive_anchor_carries_a_demand_into_the_metaschemas_subschemas():
    metaschema = "https://json-schema.org/draft/2019-09/meta/applicator"
    plain = {"$schema": "https://json-schema.org/draft/2019-09/schema", "$id": REMOTE}
    plain |= {"$ref": metaschema, "properties": {"x": TEXT}}
    assert compare(plain, plain | {"$recursiveAnchor": True})["verdict"] == "breaking"


def test_a_side_is_a_loaded_schema_a_value_or_a_path(repository):
    loaded = load_schema("api/main.json#/properties/who")
    assert compare(loaded, TEXT)["passed"]
    assert not compare(loaded, TEXT, direction="full")["passed"]
    assert places(compare("HEAD:common/name.json", loaded)) == [("common/name.json", "/maxLength")]
    assert not compare(TEXT, load_schema(TEXT | {"format": "date"}, formats=True))["passed"]
    with pytest.raises(ToolError, match='not "both"'):
        compare(TEXT, TEXT, direction="both")
