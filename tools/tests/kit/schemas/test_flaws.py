"""A tolerant load lists all that is wrong; a strict one refuses what it cannot be sure of."""

import os

import pytest

from computespec.kit.base.errors import ToolError
from computespec.kit.library import load_schema
from computespec.kit.schemas.compiled import verdict_of
from computespec.kit.schemas.documents import Origin, SchemaDocument
from computespec.kit.schemas.loading import load_document, load_file
from support import commit_all, write_files

TEXT, NUMBER = {"type": "string"}, {"type": "number"}


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def tolerantly(schema):
    return load_document(SchemaDocument("s", schema), tolerant=True, every_definition=True)


def test_every_flaw_is_listed_at_once_and_the_rest_still_judges():
    loaded = tolerantly(
        {
            "properties": {"": {"$ref": "#/gone"}, "012": "string", "ok": TEXT},
            "patternProperties": {"(": {"$ref": "urn:far"}},
            "additionalProperties": False,
            "allOf": 1,
            "required": True,
            "$defs": {
                "loop": {"not": {"$ref": "#/$defs/loop"}},
                "a": {"$id": "urn:k", "pattern": "[", "$ref": "#/pattern"},
                "b": {"$id": "urn:k", "type": "text"},
            },
        }
    )
    assert {flaw.origin.pointer: flaw.kind for flaw in loaded.flaws} == {
        "/properties//$ref": "broken-ref",
        "/properties/012": "metaschema",
        "/patternProperties/(": "bad-pattern",
        "/allOf": "metaschema",
        "/required": "metaschema",
        "/$defs/loop/not/$ref": "endless-ref",
        "/$defs/a/pattern": "bad-pattern",
        "/$defs/a/$ref": "broken-ref",
        "/$defs/b/$id": "duplicate-id",
        "/$defs/b/type": "metaschema",
    }
    assert all(each.problem for each in loaded.unresolved.values())
    accepts = verdict_of(loaded.closed_root)
    assert [accepts({"ok": "a", "other": 1}), accepts({"ok": 1})] == [True, False]


def test_every_definition_covers_neighbours_and_is_found_again(tmp_path):
    parts = {"definitions": {"used": TEXT, "idle": {"items": {"$ref": "#nothing"}}}}
    write_files(tmp_path, {"a.json": {"$ref": "b.json#/definitions/used"}, "b.json": parts})
    assert not load_file("a.json", tolerant=True).flaws
    loaded = load_file("a.json", tolerant=True, every_definition=True)
    [flaw] = loaded.flaws
    assert (flaw.origin.file, flaw.origin.pointer) == ("b.json", "/definitions/idle/items/$ref")
    assert loaded.place_of(flaw.origin) == "/$defs/idle/items/$ref"
    assert loaded.place_of(Origin(flaw.origin.document, "/definitions")) is None


@pytest.mark.parametrize(
    ("name", "reference"), [({"$id": "urn:k"}, "urn:k"), ({"$anchor": "k"}, "#k")]
)
def test_a_name_that_two_schemas_have_cannot_be_referred_to(name, reference):
    rivals = {"$defs": {"a": name | TEXT, "b": name | NUMBER}}
    with pytest.raises(ToolError, match=r"ambiguous: .* /\$defs/a and /\$defs/b differ"):
        load_schema({"$ref": reference, **rivals})
    assert load_schema({"$ref": "#/$defs/b", **rivals}).is_valid(1)
    twins = {"$defs": {"a": name | TEXT, "b": name | TEXT}}
    assert not load_schema({"$ref": reference, **twins}).is_valid(1)


def test_an_id_that_two_used_files_have_cannot_be_referred_to(tmp_path):
    main = {"anyOf": [{"$ref": each} for each in ("x/a.json", "x/b.json", "urn:k")]}
    files = {"x/a.json": {"$id": "urn:k", **TEXT}, "x/b.json": {"$id": "urn:k", **NUMBER}}
    write_files(tmp_path, {"main.json": main, **files})
    with pytest.raises(ToolError, match="differ, and both have the"):
        load_schema("main.json")


@pytest.mark.parametrize("folder", [".", "lib"])
@pytest.mark.parametrize(
    ("own", "other", "reference"),
    [("Main", "common", "common"), ("https://e.org/s/main", "https://e.org/s/name", "/s/name")],
)
def test_a_neighbour_is_known_by_its_id(tmp_path, folder, own, other, reference):
    main, neighbour = {"$id": own, "$ref": reference}, {"$id": other, **TEXT}
    write_files(tmp_path, {"main.json": main, f"{folder}/n.schema.json": neighbour, "x.json": "{"})
    schema = load_schema("main.json", resolve=["lib"] if folder == "lib" else [])
    assert [schema.is_valid("a"), schema.is_valid(1)] == [True, False]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ({"name": "x", "dependencies": {}}, 'it has "name", and no keyword'),
        ({"$schema": "s.json", "port": 1}, "no keyword"),
        (
            {"openapi": "3.0.3", "components": {"schemas": {"Pet": TEXT}}},
            "#/components/schemas/Pet",
        ),
        ("KEY=hunter2", "f.yaml:1:1"),
    ],
)
def test_what_is_no_schema_is_refused(tmp_path, source, cause):
    write_files(tmp_path, {"f.yaml": source, "s.json": TEXT})
    with pytest.raises(ToolError, match=cause) as caught:
        load_schema("f.yaml")
    assert "hunter2" not in str(caught.value)


def test_definitions_alone_load_but_judge_nothing():
    schema = load_schema({"$defs": {"name": TEXT}})
    for call in (schema.is_valid, schema.errors):
        with pytest.raises(ToolError, match="has only definitions"):
            call(1)
    assert not schema.family.at("/$defs/name").schema.accepts(1)


def test_a_schema_is_read_as_its_suffix_says(tmp_path):
    write_files(tmp_path, {"a.jsonc": '{// why\n"$ref": "b",}', "b.json5": "{type: 'string'}"})
    assert not load_schema("a.jsonc").is_valid(1)
    write_files(tmp_path, {"two.yaml": "type: string\n---\ntype: number\n"})
    with pytest.raises(ToolError, match="a second document"):
        load_schema("two.yaml")


@pytest.mark.parametrize("reference", ["../home/a.json", "link.json", ".git/a.json"])
def test_a_reference_stays_in_its_work_tree_unless_resolve_names_the_place(tmp_path, reference):
    main = {"$ref": reference}
    write_files(tmp_path, {"home/a.json": {"const": "hunter2"}, "repo/s.json": main})
    os.symlink("../home/a.json", "repo/link.json")
    commit_all(tmp_path / "repo")
    write_files(tmp_path, {"repo/.git/a.json": {"const": "hunter2"}})
    with pytest.raises(ToolError, match="so it was not read"):
        load_schema("repo/s.json")
    assert load_schema("repo/s.json", resolve=["home", "repo/.git"]).is_valid("hunter2")


def test_constraints_that_are_all_under_an_unknown_keyword_are_refused():
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "markdownDescription": "Any."}
    assert load_schema(head).is_valid(1)
    with pytest.raises(ToolError, match='it has "propertes", and no keyword'):
        load_schema(head | {"propertes": {"a": TEXT}})


def test_a_metaschema_may_require_formats_and_no_unknown_vocabulary(tmp_path):
    def load(vocabulary, **options):
        meta = {"$vocabulary": {vocabulary: True}}
        write_files(tmp_path, {"s.json": {"$schema": "m.json", "format": "date"}, "m.json": meta})
        return load_schema("s.json", **options)

    assert not load("https://json-schema.org/draft/2020-12/vocab/format-assertion").is_valid("x")
    with pytest.raises(ToolError, match="requires the vocabulary"):
        load("urn:own")
    assert load("urn:own", dialect="2020-12").is_valid("x")


def test_a_format_that_cannot_be_checked_is_named():
    schema = {"anyOf": [{"format": "colour"}, {"format": "date"}]}
    assert load_schema(schema).family.notes == []
    [note] = load_schema(schema, formats=True).family.notes
    assert note.endswith('are checked, and not "colour"')


def test_a_pointer_may_hold_the_template_of_a_path(tmp_path):
    write_files(tmp_path, {"api.json": {"openapi": "3.0.0", "paths": {"/{name}": {"x": TEXT}}}})
    assert not load_schema("api.json#/paths/~1{name}/x").is_valid(1)
