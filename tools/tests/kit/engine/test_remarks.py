"""What is said besides plain faults: causes, warnings, unchecked rules, and unknown values."""

import random

import pytest

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.engine.remarks import is_unremarkable, unchecked_rules, warnings
from computespec.kit.engine.structural import structural_findings
from computespec.kit.library import load_schema
from kit.compat.random_schemas import random_pair, random_value

TEXT, WHOLE = {"type": "string"}, {"type": "integer"}


def messages(schema, value, **options):
    return [each["message"] for each in load_schema(schema, **options).errors(value)]


def tagged(name):
    return {"properties": {"kind": {"const": name}}}


@pytest.mark.parametrize(
    ("branches", "value", "cause"),
    [
        (
            [{"title": "A", "enum": ["a"]}, {"title": "A", "format": "uri"}],
            "a",
            '"uri" would tell them apart under --formats',
        ),
        ([{"pattern": "^#"}, TEXT], "#fff", "form 2 takes any string, so the schema likely means"),
        ([WHOLE, {"type": "number"}], 1, "form 2 takes any number"),
        ([TEXT | {"minLength": 1}, {"required": ["a"]}], "a", 'form 2 has no "type"'),
        ([tagged("a"), tagged("b")], {}, 'add the field "kind", which tells them apart'),
        ([{"minimum": 1}, {"minimum": 1}], 2, "form 1 and form 2 ask the same"),
        (
            [{"properties": {"a": TEXT}}, {"properties": {"b": TEXT}}],
            {"a": ""},
            'form 2 is open, so it also takes the field "a"',
        ),
        ([{"minimum": 1}, {"maximum": 3}], 2, "they overlap"),
    ],
)
def test_a_value_that_fits_several_branches_is_told_the_likely_cause(branches, value, cause):
    [message] = messages({"oneOf": branches}, value)
    assert cause in message and '"A" and "A"' not in message


def test_thirteen_choices_are_shown_whole_and_a_slip_is_found_among_thousands():
    assert '"l" or "m", not' in messages({"enum": list("abcdefghijklm")}, "z")[0]
    words = [f"item-{number:04}-oak" for number in range(3000)]
    assert messages({"enum": words}, "itme-2041-oak")[0].endswith('mean "item-2041-oak"?')
    described = {"oneOf": [{"const": word, "title": "A tree"} for word in words]}
    assert messages(described, "itme-2041-oak") == messages({"enum": words}, "itme-2041-oak")
    closed = {"properties": dict.fromkeys(words, True), "additionalProperties": False}
    assert 'did you mean "item-2041-oak"' in messages(closed, {"Item-2041": 1})[0]


def test_null_under_nullable_names_the_dialect():
    assert "--dialect openapi-3.0" in messages({**TEXT, "nullable": True}, None)[0]


@pytest.mark.parametrize("keyword", ["allOf", "anyOf", "oneOf"])
@pytest.mark.parametrize(
    "top", [{}, {"unevaluatedProperties": False}, {"not": {"$ref": "#/$defs/0"}}]
)
def test_a_definition_that_is_reached_by_many_ways_is_explained_once(keyword, top):
    ladder = {str(n): {keyword: [{"$ref": f"#/$defs/{n + 1}"}] * 2} for n in range(40)}
    schema = {"$ref": "#/$defs/0", "$defs": ladder | {"40": TEXT}, **top}
    assert messages(schema, 1) == ["the document must be a string, not 1; put it in quotes"]
    if "not" in top:
        assert len(messages(schema, "a")) == 1


def faults(schema, value, *unknown):
    family = load_schema(schema).family
    return [each.path for each in structural_findings(family, value, set(), unknown)]


@pytest.mark.parametrize(
    ("schema", "expected"),
    [
        ({"additionalProperties": WHOLE}, ["/b"]),
        ({"properties": {"a": False}}, ["/a"]),
        ({"required": ["a", "c"]}, [""]),
        ({"oneOf": [{"properties": {"a": TEXT}}, {"properties": {"a": {"minLength": 1}}}]}, []),
        ({"anyOf": [{"additionalProperties": WHOLE}, TEXT]}, ["/b"]),
        ({"if": {"properties": {"a": TEXT}}, "then": False}, []),
        ({"if": {"required": ["a"]}, "then": {"properties": {"b": WHOLE}}}, ["/b"]),
        ({"not": {"properties": {"a": TEXT}}}, []),
        ({"const": {"a": 1, "b": "x"}}, []),
    ],
)
def test_only_what_holds_whatever_an_unknown_value_is_gets_reported(schema, expected):
    assert faults(schema, {"a": "written", "b": "x"}, "/a") == expected


def test_no_value_for_an_unknown_one_mends_a_reported_document():
    chance, reported = random.Random(1), 0
    for _ in range(400):
        try:
            schema = load_schema(random_pair(chance)[0])
        except ToolError:
            continue
        for value in (random_value(chance) for _ in range(8)):
            if value and isinstance(value, dict | list) and not schema.family.is_library:
                place = pointers.join("", next(iter(value)) if isinstance(value, dict) else 0)
                if structural_findings(schema.family, value, set(), [place]):
                    reported += 1
                    others = [
                        pointers.resolve(value, place),
                        *(random_value(chance) for _ in range(15)),
                    ]
                    assert not any(
                        schema.is_valid(pointers.replaced(value, place, v)) for v in others
                    )
    assert reported > 100


def test_a_use_of_something_deprecated_is_a_warning_unless_another_branch_serves():
    old = {"deprecated": True}
    fields = {
        "a": {"$ref": "#/$defs/old"},
        "b": {"anyOf": [TEXT | old, {"const": "new"}]},
        "c": {"deprecationMessage": "Use d."},
    }
    family = load_schema({"properties": fields, "$defs": {"old": old}}).family
    assert [(f.path, f.message) for f in warnings(family, {"a": 1, "b": "new", "c": 1})] == [
        ("/a", '"a" is deprecated'),
        ("/c", '"c" is deprecated. Use d.'),
    ]
    assert [f.message for f in warnings(family, {"b": "x"})] == ['this form of "b" is deprecated']
    assert list(map(is_unremarkable(family), ({"b": "new"}, {"a": 1}, {"b": 1}))) == [
        True,
        False,
        False,
    ]


def test_kubernetes_rules_are_listed_and_its_lists_and_dropped_fields_are_checked():
    port = {"type": "object", "properties": {"port": WHOLE, "protocol": {"default": "TCP"}}}
    ports = {
        "items": port,
        "x-kubernetes-list-type": "map",
        "x-kubernetes-list-map-keys": ["port", "protocol"],
        "x-kubernetes-validations": [{"rule": "size(self) < 5"}],
    }
    root = {"type": "object", "properties": {"ports": ports, "metadata": {"type": "object"}}}
    schema = load_schema(root, dialect="kubernetes")
    good = {"kind": "A", "metadata": {"name": "a"}, "ports": [{"port": 1}, {"prot": 2}]}
    assert unchecked_rules(schema.family, good) == [("/ports", 'the CEL rule "size(self) < 5"')]
    assert [(f.path, f.key) for f in warnings(schema.family, good)] == [("/ports/1", "prot")]
    [error] = schema.errors({"ports": [{"port": 1}, {"port": 1, "protocol": "TCP"}]})
    assert error["message"].endswith('the same "port" and "protocol"; items 0 and 1 do')
    assert error["schema"]["keyword"] == "x-kubernetes-list-map-keys"
