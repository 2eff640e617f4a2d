"""`computespec compat OLD NEW`, as a user runs it."""

import json
import subprocess

import pytest
from markdown_it import MarkdownIt

from computespec.compat import compare
from computespec.kit.base.errors import ToolError
from computespec.kit.schemas.compiled import compile_schema
from support import COMPUTESPEC, REPOSITORY, computespec, computespec_json, write_files

OUTPUT = json.loads((REPOSITORY / "schemas/dist/tool/v1/compat.schema.json").read_text())
DRAFT_2019 = "https://json-schema.org/draft/2019-09/schema"
DRAFT_4, DRAFT_7 = (f"http://json-schema.org/draft-0{n}/schema#" for n in (4, 7))


def verdict(folder, old, new):
    write_files(folder, {"old.json": old, "new.json": new})
    return compare(folder / "old.json", folder / "new.json")["verdict"]


@pytest.mark.parametrize(
    ("new", "status", "expected"),
    [({}, 0, "compatible"), (False, 1, "breaking"), ({"$ref": "urn:other"}, 1, "unknown")],
)
def test_status_and_json(tmp_path, new, status, expected):
    write_files(tmp_path, {"old.json": {"type": "string"}, "new.json": new})
    code, report = computespec_json("compat", "old.json", "new.json", cwd=tmp_path)
    assert (code, report["verdict"]) == (status, expected)
    compile_schema(OUTPUT).validate(report)


def test_yaml_a_byte_order_mark_and_a_pipe_are_read(tmp_path):
    write_files(tmp_path, {"old.yaml": "\ufeffenum: [no, on]\r\n"})
    script = '"$@" compat old.yaml <(echo \'{"type": "string"}\')'
    done = subprocess.run(
        ["bash", "-c", script, "-", *COMPUTESPEC], cwd=tmp_path, capture_output=True
    )
    assert (done.returncode, done.stdout[:11]) == (0, b"compatible:")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"type": ', "new.json:1:"),
        ("", "new.json:1:1"),
        ("[]", "not a schema at the root"),
        ({"properties": {"a": {"type": "text"}}}, 'at /properties/a/type: "text" is not array,'),
        ({"$ref": "#/x", "x": {"minimum": "1"}}, "not a schema at /x/minimum"),
        ({"$ref": "#/$defs/gone"}, "names nothing"),
        ({"$ref": "beside.json"}, "names another file"),
        ({"allOf": [{"$ref": "#"}]}, "without end"),
        ({"$ref": "#", "unevaluatedItems": False}, "without end"),
        ({"anyOf": [{"$ref": "#"}, True]}, "without end"),
        ({"pattern": "("}, "not a regular expression"),
        ({"$schema": "https://example.org/mine", "type": "null"}, "drafts from 4 to 2020-12"),
    ],
)
def test_a_bad_schema_is_named_with_its_cause(tmp_path, content, cause):
    with pytest.raises(ToolError, match=r"new\.json") as caught:
        verdict(tmp_path, {}, content)
    assert cause in str(caught.value)


@pytest.mark.parametrize("words", [[], ["a.json"], ["a.json", "--against", "HEAD"], ["a", "b"]])
def test_a_wrong_call_is_status_2(tmp_path, words):
    done = computespec("compat", *words, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("computespec: ")


@pytest.mark.parametrize(
    ("earlier", "modern"),
    [
        (
            {
                "$schema": DRAFT_7,
                "items": [{"type": "null"}],
                "additionalItems": {"$ref": "#/items/0"},
            },
            {"items": {"type": "null"}},
        ),
        ({"$schema": DRAFT_7, "dependencies": {"a": ["b"]}}, {"dependentRequired": {"a": ["b"]}}),
        ({"$schema": DRAFT_7, "$ref": "#/a", "a": {"$ref": "#/b", "const": 1}, "b": {}}, {}),
        ({"$schema": DRAFT_4, "minimum": 1, "exclusiveMinimum": True}, {"exclusiveMinimum": 1}),
        ({"$schema": DRAFT_4, "const": 1}, {}),
        (
            {"$schema": DRAFT_2019, "contains": {}, "unevaluatedItems": False},
            {"not": {"type": "array"}},
        ),
        ({"$schema": DRAFT_2019, "items": [{}], "unevaluatedItems": False}, {"maxItems": 1}),
    ],
)
def test_an_earlier_draft_keeps_its_own_meaning(tmp_path, earlier, modern):
    assert verdict(tmp_path, earlier, modern) == verdict(tmp_path, modern, earlier) == "compatible"


def referring(head, leaf):
    """Two targets whose names differ only in a character that no definition's name has."""
    fields = {"a": {"$ref": "#/types/a:b"}, "b": {"$ref": "#/types/a;b"}}
    return {**head, "properties": fields, "types": {"a:b": {}, "a;b": leaf}}


def embedding(leaf):
    inner = {"item": {"$id": "item", **leaf}}
    return {"$id": "tag://host/root", "items": {"$ref": "tag://host/item"}, "$defs": inner}


@pytest.mark.parametrize(
    ("old", "new", "keyword"),
    [
        (referring({"$schema": DRAFT_7}, {}), referring({"$schema": DRAFT_7}, False), "/types/a;b"),
        (embedding({}), embedding({"maxLength": 1}), "/$defs/item/maxLength"),
        ('{"const": 9007199254740993.0}', {"maximum": 9007199254740992}, "/maximum"),
        ({"multipleOf": 0.5}, {"multipleOf": 10**400}, "/multipleOf"),
        ({}, {"$schema": DRAFT_7, "items": [{}], "additionalItems": False}, "/additionalItems"),
    ],
    ids=["similar names", "custom scheme", "long decimal", "huge multiple", "earlier keyword"],
)
def test_restating_hides_no_break_and_moves_none(tmp_path, old, new, keyword):
    write_files(tmp_path, {"old.json": old, "new.json": new})
    (change,) = compare(tmp_path / "old.json", tmp_path / "new.json")["changes"]
    assert (change["verdict"], change["schemaPath"]) == ("breaking", keyword)


def test_a_bound_that_moves_by_less_than_a_float_can_show_is_not_compatible(tmp_path):
    assert verdict(tmp_path, '{"maximum": 0.10000000000000000001}', {"maximum": 0.1}) == "unknown"


def test_a_break_in_a_neighbour_names_that_file_and_its_line(tmp_path):
    for side, name in (("old", "type: string\n"), ("new", "type: string\nmaxLength: 3\n")):
        write_files(tmp_path / side, {"main.json": {"$ref": "name.yaml"}, "name.yaml": name})
    done = computespec("compat", "old/main.json", "new/main.json", cwd=tmp_path)
    assert (done.returncode, "#/maxLength (new/name.yaml:2)" in done.stdout) == (1, True)


def test_a_schemas_text_stays_text(tmp_path):
    key = "<img src=x> [a](https://example.org) **b** @team\n```\x1b[2J"
    write_files(tmp_path, {"old.json": {}, "new.json": {"properties": {key: False}}})
    assert "\x1b" not in computespec("compat", "old.json", "new.json", cwd=tmp_path).stdout
    page = computespec(
        "compat", "old.json", "new.json", "--format", "markdown", cwd=tmp_path
    ).stdout
    html = MarkdownIt().render(page)
    assert "<img" not in html and "<a " not in html and html.count("<strong>") == 1
    fence, _entry = (token for token in MarkdownIt().parse(page) if token.type == "fence")
    assert list(json.loads(fence.content)) == [key]
