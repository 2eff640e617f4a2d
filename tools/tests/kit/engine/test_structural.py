"""Core §5.2 under schemas of every shape, not only the ones that the families use."""

import json

import pytest

from computespec.kit.base.trees import Memory
from computespec.kit.engine.locating import installed
from computespec.kit.engine.pipeline import examine
from computespec.kit.schemas.compiled import CompiledSchema, effective_value

TYPE, VALUE = "ERR_INVALID_TYPE", "ERR_INVALID_VALUE"
MISSING, UNKNOWN = "ERR_MISSING_FIELD", "ERR_UNKNOWN_FIELD"


def diagnostics(schema, document):
    family = installed().family("listing/v1").with_bundle(schema).with_rules([])
    text = document if isinstance(document, str) else json.dumps(document)
    return examine(family, Memory({"/d": text.encode()}), "/d").result["diagnostics"]


def pairs(schema, document):
    return sorted((each["code"], each["path"]) for each in diagnostics(schema, document))


def field(schema):
    return {"properties": {"a": schema}}


def tagged(tag, name):
    properties = {"tag": {"const": tag}, name: {"type": "string"}}
    return {"required": ["tag", name], "properties": properties, "additionalProperties": False}


@pytest.mark.parametrize("key", ["", "012", "+1", "a/b", "m~n", "__proto__"])
def test_the_pointer_keeps_every_key_as_written(key):
    escaped = key.replace("~", "~0").replace("/", "~1")
    assert pairs({"additionalProperties": {"type": "null"}}, {key: 1}) == [(TYPE, f"/{escaped}")]


def test_a_wrong_type_hides_all_at_and_beneath_it():
    schema = field({"type": "null", "required": ["x"], "properties": {"y": {"type": "string"}}})
    assert pairs(schema, {"a": {"y": 1}}) == [(TYPE, "/a")]


def test_a_wrong_type_does_not_hide_a_sibling_with_a_longer_name():
    schema = {"properties": {"a": {"type": "null"}, "ab": {"const": 0}}}
    assert pairs(schema, {"a": 1, "ab": 1}) == [(TYPE, "/a"), (VALUE, "/ab")]


@pytest.mark.parametrize("number", [".nan", ".inf", "-.inf"])
def test_a_non_finite_number_is_neither_null_nor_whole(number):
    assert pairs(field({"type": ["integer", "null"]}), f"a: {number}") == [(TYPE, "/a")]
    assert pairs(field({"type": "number"}), f"a: {number}") == []
    assert bool(pairs(field({"minimum": 0}), f"a: {number}")) == (number != ".inf")


@pytest.mark.parametrize("number", ["9" * 5000, "0x" + "f" * 65_534], ids=["decimal", "hex"])
def test_an_integer_may_be_of_any_size(number):
    assert pairs(field({"type": "integer", "minimum": 1}), f"a: {number}") == []
    assert pairs(field({"type": "integer", "maximum": 1}), f"a: {number}") == [(VALUE, "/a")]


def test_a_union_reports_only_the_branch_that_was_meant():
    schema = field({"oneOf": [{"type": "null"}, tagged("x", "one"), tagged("y", "other")]})
    assert pairs(schema, {"a": {"tag": "y", "one": ""}}) == [(MISSING, "/a"), (UNKNOWN, "/a")]
    assert pairs(schema, {"a": {"tag": "y", "other": 1}}) == [(TYPE, "/a/other")]


@pytest.mark.parametrize(
    ("schema", "value", "expected"),
    [
        (False, 1, (VALUE, "/a")),
        ({"not": {"const": 1}}, 1, (VALUE, "/a")),
        ({"oneOf": [{}, {}]}, 1, (VALUE, "/a")),
        ({"contains": {"const": 1}}, [2], (VALUE, "/a")),
        ({"prefixItems": [{}], "items": {"type": "null"}}, [1, 2], (TYPE, "/a/1")),
        ({"propertyNames": {"maxLength": 1}}, {"long": 1}, (VALUE, "/a")),
        ({"dependentRequired": {"x": ["y"]}}, {"x": 1}, (MISSING, "/a")),
        ({"dependentSchemas": {"x": {"required": ["y"]}}}, {"x": 1}, (MISSING, "/a")),
        ({"if": {"const": 1}, "else": {"type": "null"}}, 2, (TYPE, "/a")),
        (
            {"patternProperties": {"^x$": {}}, "additionalProperties": False},
            {"x\n": 1},
            (UNKNOWN, "/a"),
        ),
    ],
)
def test_each_keyword_has_its_code_and_place(schema, value, expected):
    assert pairs(field(schema), {"a": value}) == [expected]


def test_stray_keys_share_one_diagnostic_that_names_each_and_its_near_field():
    schema = {"properties": {"colour": {}, "size": {}}, "additionalProperties": False}
    [found] = diagnostics(schema, "size: 1\ncolor: 2\nweight: 3\n")
    assert found["message"] == 'unknown fields "color" (did you mean "colour"?) and "weight"'
    assert (found["line"], found["column"]) == (2, 1)


@pytest.mark.parametrize(
    ("schema", "value", "message"),
    [
        ({"type": "string"}, 5, '"a" must be a string, not 5; put it in quotes'),
        (
            {"type": "integer"},
            "5",
            '"a" must be a whole number, not the string "5"; take off the quotes',
        ),
        (
            {"type": "object", "required": ["b"]},
            1,
            '"a" must be a mapping with the field "b", not 1',
        ),
        ({"type": "string", "enum": ["x", "y"]}, 1, '"a" must be "x" or "y", not 1'),
        (
            {"if": {}, "then": {"description": "So.", "properties": {"b": False}}},
            {"b": 1},
            '"b" must be left out here. So.',
        ),
        (
            {"if": {"required": ["b"]}, "else": {"description": "Give b.", "not": {}}},
            {"c": 1},
            '"a" is not valid as written. Give b.',
        ),
        (
            {"enum": ["TCP", "UDP"]},
            "udp",
            '"a" must be "TCP" or "UDP", not "udp"; did you mean "UDP"?',
        ),
        ({"pattern": "x", "description": "Hold an x."}, "", '"a" is not valid. Hold an x.'),
        ({"maximum": 9}, 10, '"a" must be at most 9, not 10'),
        ({"minLength": 1}, "", '"a" must not be empty'),
        ({"maxItems": 1}, [1, 2], '"a" must have at most 1 item, not 2'),
        (
            {"pattern": "^x", "title": "Tag", "description": "Start with x."},
            "y",
            '"y" is not a valid tag. Start with x.',
        ),
    ],
)
def test_messages_use_the_authors_terms(schema, value, message):
    assert [each["message"] for each in diagnostics(field(schema), {"a": value})] == [message]


def test_defaults_fill_only_beneath_what_is_written_and_follow_the_branch_taken():
    inner = {"properties": {"n": {"$ref": "#/$defs/n"}}}
    schema = CompiledSchema(
        {
            "properties": {"a": inner, "b": inner},
            "if": {"required": ["a"]},
            "then": {"properties": {"c": {"default": "then"}}},
            "else": {"properties": {"c": {"default": "else"}}},
            "$defs": {"n": {"default": 3}},
        }
    )
    written = {"a": {}}
    assert effective_value(schema, written) == {"a": {"n": 3}, "c": "then"}
    assert written == {"a": {}}


@pytest.mark.parametrize(
    ("version", "codes"),
    [("v1", ["ERR_INVALID_TYPE"]), ("v2", ["ERR_INVALID_TYPE", "ERR_INVALID_VALUE"])],
)
def test_a_forbidden_field_of_the_wrong_type_is_kept_where_the_manifest_names_it(version, codes):
    schema = {"properties": {"a": {"type": "string"}}, "allOf": [{"properties": {"a": False}}]}
    family = installed().family("listing", version).with_bundle(schema)
    found = examine(family, Memory({"/d": b"a: null"}), "/d").result["diagnostics"]
    assert sorted(each["code"] for each in found) == codes
