"""Anybody's schema, loaded: what it accepts, where its parts came from, and what is refused."""

import json
import subprocess
import sys
from decimal import Decimal

import pytest

from computespec.kit.base.commits import Commit
from computespec.kit.base.errors import ToolError
from computespec.kit.schemas import addresses
from computespec.kit.schemas.compiled import CompiledSchema
from computespec.kit.schemas.loading import Sources, load_file, load_value
from computespec.kit.schemas.subschemas import subschemas
from support import commit_all, write_files

DRAFT_4, DRAFT_7 = (f"http://json-schema.org/draft-0{n}/schema#" for n in (4, 7))
DRAFT_2019 = "https://json-schema.org/draft/2019-09/schema"
TEXT, NUMBER = {"type": "string"}, {"type": "number"}


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Writes files, and loads the first."""
    monkeypatch.chdir(tmp_path)

    def load(files, fragment="", **sources):
        write_files(tmp_path, files)
        return load_file(next(iter(files)), fragment, Sources(**sources))

    return load


def accepted(schema, *values):
    return list(filter(CompiledSchema(schema.root).accepts, values))


@pytest.mark.parametrize(
    ("base", "reference", "expected"),
    [
        ("tag://host/a/b", "c", "tag://host/a/c"),
        ("tag://host/a/b", "../../../c/./d/..", "tag://host/c/"),
        ("tag://host/a/b?q", "", "tag://host/a/b?q"),
        ("tag://host/a/b?q", "?r", "tag://host/a/b?r"),
        ("tag://host/a/b", "/c", "tag://host/c"),
        ("tag://host/a/b", "//other/c", "tag://other/c"),
        ("tag://host", "c", "tag://host/c"),
        ("tag://host/a//b", "c", "tag://host/a//c"),
        ("urn:a:b", "urn:c", "urn:c"),
        ("urn:a:b", "HTTP://Host/%7e%2fA", "http://host/~%2FA"),
    ],
)
def test_an_address_is_resolved_under_any_scheme(base, reference, expected):
    assert addresses.join(base, reference) == expected


@pytest.mark.parametrize(
    "schema",
    [
        {"$ref": "#/$defs/Page<Item>", "$defs": {"Page<Item>": TEXT}},
        {"$ref": "#/$defs/a%25~1%20%C3%A9", "$defs": {"a%/ é": TEXT}},
        {"$ref": "#/$defs/", "$defs": {"": TEXT}},
        {"$id": "x://h/a", "$ref": "x://h/b", "$defs": {"b": {"$id": "b", **TEXT}}},
        {"$schema": DRAFT_4, "$ref": "#it", "definitions": {"a": {"id": "#it", **TEXT}}},
        {"$schema": DRAFT_7, "$ref": "#/kept/a", "kept": {"a": TEXT}, "maxLength": 0},
        {"allOf": [{"$ref": "#/a/x"}, {"$ref": "#/b/x"}], "a": {"x": {}}, "b": {"x": TEXT}},
        {"allOf": [{"$ref": "#/d/a b"}, {"$ref": "#/d/a_b"}], "d": {"a b": {}, "a_b": TEXT}},
        {"$ref": "#/$defs/a", "$dynamicRef": "#/$defs/b", "$defs": {"a": {}, "b": TEXT}},
        {**TEXT, "description": None, "$defs": {"unused": {"$ref": "#/gone", "type": 1}}},
    ],
)
def test_a_reference_leads_to_its_own_target(schema):
    before = json.dumps(schema)
    loaded = load_value(schema)
    assert accepted(loaded, "a", 1) == ["a"]
    assert json.dumps(schema) == before
    for _, node in subschemas(loaded.root):
        assert "$ref" not in node or node["$ref"].removeprefix("#/$defs/") in loaded.root["$defs"]


@pytest.mark.parametrize(
    ("head", "anchor", "reference"),
    [
        ({}, {"$dynamicAnchor": "node"}, {"$dynamicRef": "#node"}),
        ({"$schema": DRAFT_2019}, {"$recursiveAnchor": True}, {"$recursiveRef": "#"}),
    ],
)
def test_a_dynamic_reference_means_the_outermost_anchor_on_each_way(load, head, anchor, reference):
    fields = {"any": {"$ref": "tree.json"}, "short": {"$ref": "short.json"}}
    schema = load(
        {
            "main.json": {**head, "properties": fields},
            "tree.json": {**anchor, "items": reference},
            "short.json": {**anchor, "$ref": "tree.json", "maxItems": 1},
        }
    )
    assert accepted(schema, {"any": [[1, 2]]}, {"short": [[1, 2]]}) == [{"any": [[1, 2]]}]


@pytest.mark.parametrize(
    ("identifier", "reference"),
    [
        ("", "parts/a%20b.yaml"),
        ("urn:example:main", "parts/a b.yaml"),
        ("https://example.org/main", "../here/parts/a b.yaml"),
        ("https://example.org/v1/main", "https://example.org/v1/parts/a%20b.yaml"),
        ("https://example.org/v1/main", "/v1/parts/a%20b"),
    ],
)
def test_a_neighbour_is_found_and_finds_its_own(load, identifier, reference):
    schema = load(
        {
            "here/main.json": {"$id": identifier, "$ref": reference},
            "here/parts/a b.yaml": "$ref: ../text.json\n",
            "here/text.json": TEXT,
        }
    )
    assert accepted(schema, "a", 1) == ["a"]
    assert schema.documents[-1].name == "here/text.json"


def test_a_subschema_that_refers_to_the_root_is_judged_with_that_root():
    schema = CompiledSchema(
        load_value({"type": "array", "contains": {"$ref": "#"}, "minContains": 0}).root
    )
    assert [schema.satisfies(schema.root["contains"], each) for each in ([], 1)] == [True, False]


def test_a_reference_back_means_this_schema_and_not_another_with_its_id(load):
    def version(leaf):
        return {"$id": "https://example.org/main.json", "$ref": "part.json", "$defs": {"a": leaf}}

    part = {"$ref": "main.json#/$defs/a"}
    schema = load({"new.json": version(TEXT), "main.json": version(NUMBER), "part.json": part})
    assert accepted(schema, "a", 1) == ["a"]


def test_an_id_is_found_in_a_file_that_is_read_later(load):
    parts = {"$defs": {"a": {"$id": "urn:text", **TEXT}}}
    main = {"allOf": [{"$ref": "urn:text"}, {"$ref": "parts.json"}]}
    assert accepted(load({"main.json": main, "parts.json": parts}), "a", 1) == ["a"]


def test_neighbours_are_read_from_the_same_revision(tmp_path):
    commit_all(write_files(tmp_path, {"main.json": {"$ref": "a.json"}, "a.json": TEXT}))
    write_files(tmp_path, {"a.json": NUMBER})
    with Commit(tmp_path) as commit:
        schema = load_file(f"{commit.folder}/main.json", sources=Sources(tree=commit))
    assert accepted(schema, "a", 1) == ["a"]


def test_another_address_is_unresolved_until_a_file_with_that_id_is_added(load):
    files = {
        "main.json": {"items": {"$ref": "https://example.org/a#/$defs/b"}},
        "lib/deep/any.yaml": json.dumps({"$id": "https://example.org/a", "$defs": {"b": TEXT}}),
        "lib/broken.json": "{",
    }
    (missing,) = load(files).unresolved.values()
    assert (missing.address, missing.origin.pointer) == (
        "https://example.org/a#/$defs/b",
        "/items/$ref",
    )
    assert accepted(load(files, resolve=["lib"]), ["a"], [1]) == [["a"]]
    with pytest.raises(ToolError, match="differ, and both have the"):
        load(files | {"lib/rival.json": {"$id": "https://example.org/a"}}, resolve=["lib"])


@pytest.mark.parametrize("address", [DRAFT_4, DRAFT_7.replace("http", "https"), DRAFT_2019])
def test_the_metaschemas_are_built_in(address):
    good, bad = {"not": TEXT}, {"not": {"type": 1}}
    assert accepted(load_value({"$ref": address}), good, bad) == [good]


def test_a_dialect_holds_where_no_draft_is_named_and_neighbours_inherit_it(load):
    files = {"main.json": {"$ref": "one.json"}, "one.json": {"const": 1}}
    assert accepted(load(files), 1, 2) == [1]
    assert accepted(load(files, dialect="draft-04"), 1, 2) == [1, 2]
    files["one.json"]["$schema"] = DRAFT_7
    assert accepted(load(files, dialect="4"), 1, 2) == [1]


def test_a_metaschema_of_ones_own_chooses_the_vocabularies(load):
    vocabulary = {"https://json-schema.org/draft/2020-12/vocab/applicator": True}
    main = {"$schema": "meta.json", "items": False, "type": "array"}
    schema = load({"main.json": main, "meta.json": {"$vocabulary": vocabulary}})
    assert accepted(schema, 1, [1]) == [1]


def test_a_pointer_selects_a_schema_in_a_file_that_is_none(load):
    api = "paths:\n  200: {$ref: '#/parts/a'}\nparts:\n  a: {<<: &t {type: string}}\n"
    assert accepted(load({"api.yaml": api}, "/paths/200"), "a", 1) == ["a"]


def test_each_keyword_is_traced_to_the_file_line_and_keyword_that_the_author_wrote(load):
    main = f"""\
$schema: "{DRAFT_4}"
items:
  - $ref: size.yaml
additionalItems: false
dependencies:
  a: [b]
not: {{$ref: "#/items/0"}}
"""
    schema = load({"main.yaml": main, "size.yaml": "exclusiveMinimum: true\nminimum:\n  3\n"})
    places = {
        "/items": ("main.yaml", "/additionalItems", 4),
        "/dependentRequired/a/0": ("main.yaml", "/dependencies/a/0", 6),
        "/$defs/0/$ref": ("main.yaml", "/items/0/$ref", 3),
        "/$defs/size/exclusiveMinimum": ("size.yaml", "/minimum", 2),
    }
    for pointer, expected in places.items():
        origin = schema.origin(pointer)
        assert (origin.file, origin.pointer, origin.span.line) == expected
    assert schema.added == {"/prefixItems/0/$ref"}


@pytest.mark.parametrize("name", ["a.json", "a.yaml"])
@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("0.1", 0.1),
        ("9007199254740993.0", 9007199254740993),
        ("-1E400", -(10**400)),
        ("1e-400", Decimal("1e-400")),
        ("0.10000000000000000001", Decimal("0.10000000000000000001")),
    ],
    ids=lambda each: str(each)[:24],
)
def test_a_number_is_never_rounded(load, name, text, number):
    found = load({name: f'{{"maximum":{text}}}'}).root["maximum"]
    assert (found, type(found)) == (number, type(number))


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"a.yaml": "not:\n  $ref: b.json"}, {}, 'a.yaml:2:3: the $ref "b.json" at /not names an'),
        ({"a.yaml": "$ref: b.yaml#/x", "b.yaml": "{}"}, {}, "names nothing in b.yaml"),
        ({"a.yaml": "$ref: b.yaml", "b.yaml": "\ntype: 1"}, {}, "b.yaml:2:1: not a schema at /t"),
        ({"a.yaml": "$ref: b.json", "b.json": "{"}, {}, "b.json:1:"),
        ({"a.yaml": "$ref: b.yaml", "b.yaml": "$ref: a.yaml"}, {}, "refers to itself without end"),
        ({"a.yaml": "$ref: 1"}, {}, "a.yaml:1:1: not a schema at /$ref"),
        ({"a.yaml": "$ref: '#/x'\nx: 1"}, {}, "names something in a.yaml that is no schema"),
        ({"a.yaml": "maximum: 1e999999999"}, {}, "a.yaml:1:10: this number has more than"),
        ({"a.yaml": "maximum: " + "9" * 5000}, {}, "a.yaml:1:10: this number has more than"),
        ({"a.yaml": "$schema: a.yaml"}, {}, "only drafts from 4 to 2020-12"),
        ({"a.yaml": "{}"}, {"fragment": "/x"}, 'a.yaml: has nothing at "#/x"'),
        (
            {"a.yaml": "{}"},
            {"dialect": "5"},
            "choose from 4, 6, 7, 2019-09, 2020-12, openapi-3.0 or",
        ),
        ({"a.yaml": "{}"}, {"resolve": ["gone"]}, "gone: no such file or folder"),
    ],
)
def test_a_refusal_names_the_file_the_place_and_the_cause(load, files, options, message):
    with pytest.raises(ToolError) as caught:
        load(files, **options)
    assert message in str(caught.value)


def test_loading_a_schema_imports_nothing_slow(tmp_path):
    write_files(tmp_path, {"a.json": {"$schema": DRAFT_7, "$ref": "b.json"}, "b.json": TEXT})
    script = (
        "import sys; from computespec.kit.schemas.loading import load_file; "
        "load_file('a.json'); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert {"jsonschema_rs", "jsonschema", "referencing"} & set(loaded.split()) == {"jsonschema_rs"}
