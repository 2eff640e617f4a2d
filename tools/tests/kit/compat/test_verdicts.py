"""Pairs of schemas whose verdict is known by reasoning."""

import copy
import json

import pytest

from computespec.compat import compare
from computespec.kit.base import pointers
from computespec.kit.compat.contrast import time_for
from computespec.kit.compat.subjects import Subject
from computespec.kit.engine.specification import Specification
from computespec.kit.schemas.loading import load_value
from computespec.kit.schemas.second_engine import second_validator
from kit.compat.refactors import REFACTORS
from support import REPOSITORY

SIZE = (
    r"^(general|compute|memory|storage|gpu|accelerator)\.(economy|standard|performance|premium)"
    r"\.(nano|small|medium|large|xlarge)$"
)
REMOTE = "https://example.org/other.json"


def text(**keywords):
    return {"type": "string", **keywords}


def array(items, **keywords):
    return {"type": "array", "items": items, **keywords}


def closed(*required, **fields):
    shape = {"properties": fields, "required": list(required), "additionalProperties": False}
    return {"type": "object", **shape}


def nullable(schema):
    return {"anyOf": [schema, {"type": "null"}]}


def tree(name, leaf):
    reference = {"$ref": f"#/$defs/{name}"}
    return {**reference, "$defs": {name: closed("value", value=leaf, children=array(reference))}}


def union(count, longest):
    branches = [closed("k", "v", k={"const": n}, v=text(maxLength=longest)) for n in range(count)]
    return {"oneOf": branches}


def conditions(longest):
    def rule(n):
        then = {"required": [f"b{n}"], "properties": {f"b{n}": text(maxLength=longest)}}
        test = {"properties": {f"a{n}": {"const": 1}}}
        return {"if": test, "then": then, "else": {"required": [f"c{n}"]}}

    return {"type": "object", "allOf": [rule(n) for n in range(16)]}


def extensible(item):
    inner = {"$id": "list", "items": {"$dynamicRef": "#item"}}
    inner["$defs"] = {"any": {"$dynamicAnchor": "item"}}
    definitions = {"list": inner, "item": {"$dynamicAnchor": "item", **item}}
    return {"$id": "https://example.org/root", "$ref": "list", "$defs": definitions}


def sealed(*names):
    return {"allOf": [{"properties": dict.fromkeys(names, True)}], "unevaluatedProperties": False}


# The second accepts strictly more. Turned round, the change breaks at the given keyword.
WIDENINGS = {
    "nullable": (text(), nullable(text()), "/type"),
    "enum": ({"enum": ["a"]}, {"enum": ["a", "b"]}, "/enum"),
    "true is not 1": ({"enum": [1]}, {"enum": [1.0, True]}, "/enum"),
    "optional field": (closed(a=text()), closed(a=text(), b=text()), "/additionalProperties"),
    "required": (closed("a", a=text()), closed(a=text()), "/required/0"),
    "field of an open object": ({"properties": {"a": text()}}, {}, "/properties/a/type"),
    "pattern": (text(pattern="^[a-z]+$"), text(pattern="^[a-z0-9]+$"), "/pattern"),
    "anchor": (text(pattern="^a$"), text(pattern="^a"), "/pattern"),
    "final line break": (text(pattern="^a$"), text(pattern="^a\n?$"), "/pattern"),
    "ASCII digits": (text(pattern=r"^\d$"), text(pattern=r"^\p{Nd}$"), "/pattern"),
    "lookahead": (text(pattern="^(?!x|y)[a-z]$"), text(pattern="^[^x]$"), "/pattern"),
    "enum to pattern": ({"enum": ["gpu.premium.nano"]}, text(pattern=SIZE), "/enum"),
    "longest size": (text(pattern=SIZE, maxLength=29), text(pattern=SIZE), "/maxLength"),
    "long string": (text(maxLength=65535), text(maxLength=65536), "/maxLength"),
    "integer": ({"type": "integer"}, {"type": "number"}, "/type"),
    "bound": ({"exclusiveMinimum": 0}, {"minimum": 0}, "/exclusiveMinimum"),
    "64 bits": ({"maximum": 2**63 - 1}, {"maximum": 2**63}, "/maximum"),
    "decimals": ({"multipleOf": 0.1}, {"multipleOf": 0.01}, "/multipleOf"),
    "unique": (array(text(), uniqueItems=True), array(text()), "/uniqueItems"),
    "many unique": (
        array(closed("a", a=text()), uniqueItems=True, maxItems=200),
        array(closed("a", a=text()), uniqueItems=True),
        "/maxItems",
    ),
    "many keys": ({"maxProperties": 500}, {}, "/maxProperties"),
    "tuple": ({"prefixItems": [True], "items": False}, {"prefixItems": [True]}, "/items"),
    "contains": ({"contains": text(), "maxContains": 2}, {"contains": text()}, "/maxContains"),
    "names": ({"propertyNames": {"maxLength": 3}}, {}, "/propertyNames"),
    "keys": ({"patternProperties": {"^x": False}}, {}, "/patternProperties/^x"),
    "dependent": ({"dependentRequired": {"a": ["b"]}}, {}, "/dependentRequired/a"),
    "not": ({"not": {"enum": [1, 2]}}, {"not": {"const": 1}}, "/not"),
    "overlap": ({"oneOf": [text(), text(minLength=2)]}, text(), "/oneOf"),
    "recursion": (tree("a", text()), tree("b", nullable(text())), "/$defs/a/properties/value/type"),
    "large union": (union(80, 5), union(81, 5), "/oneOf"),
    "unevaluated": (sealed("a"), sealed("a", "b"), "/unevaluatedProperties"),
    "dynamic": (extensible(text()), extensible({}), "/$defs/item/type"),
    "boolean": (False, True, ""),
    "beside a lookbehind": (
        closed(a=text(pattern="(?<!x)$"), b=text()),
        closed(a=text(pattern="(?<!x)$"), b=True),
        "/properties/b/type",
    ),
    "beside another document": (
        closed(a={"$ref": REMOTE}, b=text()),
        closed(a={"$ref": REMOTE}, b=True),
        "/properties/b/type",
    ),
}
SAME = {
    "subsumed length": (text(pattern=SIZE, maxLength=128), text(pattern=SIZE, maxLength=64)),
    "respelt pattern": (text(pattern=r"^\d{2}$"), text(pattern="^[0-9][0-9]$")),
    "unanchored": (text(pattern="a"), text(pattern="a+.*")),
    "annotations": (text(format="email", title="A", **{"x-a": 1}), text(format="uri", default=1)),
    "whole bounds": ({"type": "integer", "minimum": 1}, {"type": "integer", "exclusiveMinimum": 0}),
    "small range": ({"type": "integer", "minimum": 1, "maximum": 2}, {"enum": [2, 1]}),
    "pigeonholes": (
        array({"type": "boolean"}, uniqueItems=True),
        array({"enum": [True, False]}, uniqueItems=True, maxItems=2),
    ),
    "renamed recursion": (tree("a", text()), tree("b", text())),
    "no finite value": (closed("next", next={"$ref": "#"}), False),
    "anchor": ({"$ref": "#a", "$defs": {"x": text(**{"$anchor": "a"})}}, text()),
    "escaped pointer": ({"$ref": "#/$defs/a~1b%20c", "$defs": {"a/b c": text()}}, text()),
    "exclusive branches": (union(30, 5), {"anyOf": union(30, 5)["oneOf"]}),
    "fields named as keywords": (
        closed(**{"$ref": text()}),
        closed(**{"$ref": {"allOf": [text()]}}),
    ),
}
UNDECIDED = {
    "lookbehind": (text(pattern="a$"), text(pattern="(?<=a$)"), "/pattern", "lookbehind"),
    "backreference": (text(pattern="^aa$|^b+b$"), text(pattern=r"(.)\1"), "/pattern", "backref"),
    "another document": ({"$ref": REMOTE}, {"$ref": f"{REMOTE}#/a"}, "/$ref", "fetched"),
    "dependencies": ({}, {"dependencies": {"a": ["b"]}}, "/dependencies", "engines disagree"),
    "huge witness": (text(), text(maxLength=2**31), "/maxLength", "2,147,483,649 characters"),
    "backtracking": (text(pattern="^a{60}b$"), text(pattern="^(a+)+$"), "/pattern", "confirm"),
}


def breaks(old, new):
    """The changes by keyword, each with a witness that does what it claims."""
    report = compare(old, new, seconds=30)
    assert report["verdict"] == "breaking"
    for change in report["changes"]:
        assert second_validator(old).is_valid(change["witness"])
        assert not second_validator(new).is_valid(change["witness"])
        pointers.resolve(change["witness"], change["instancePath"])
    return {change["schemaPath"]: change for change in report["changes"]}


@pytest.mark.parametrize("name", WIDENINGS)
def test_a_widening_is_compatible_and_its_reverse_breaks(name):
    narrow, wide, keyword = WIDENINGS[name]
    report = compare(narrow, wide, seconds=30)
    assert (report["verdict"], report["changes"]) == ("compatible", [])
    assert list(breaks(wide, narrow)) == [keyword]


@pytest.mark.parametrize("name", SAME)
def test_a_restatement_is_compatible_both_ways(name):
    one, other = SAME[name]
    assert compare(one, other)["verdict"] == compare(other, one)["verdict"] == "compatible"


@pytest.mark.parametrize("name", UNDECIDED)
def test_what_is_not_decided_is_unknown_with_its_place_and_reason(name):
    old, new, keyword, reason = UNDECIDED[name]
    report = compare(old, new, seconds=1)
    (change,) = report["changes"]
    assert (report["verdict"], change["schemaPath"]) == ("unknown", keyword)
    assert reason in change["message"]


def test_running_out_of_time_is_never_compatible():
    old, new = text(pattern="^[ab]*a[ab]{30}$"), text(pattern="^[ab]*a[ab]{30}c?$")
    report = compare(old, new, seconds=0.2)
    assert report["verdict"] == "unknown"
    assert report["changes"][0]["message"] == "the time ran out"


@pytest.mark.parametrize(
    ("demand", "verdict"),
    [
        ({"additionalProperties": {"type": "string"}}, "compatible"),
        ({"additionalProperties": {"maxLength": 3}}, "breaking"),
        ({"patternProperties": {"^f1": {"type": "string"}}}, "compatible"),
        ({"dependentSchemas": {"f7": {"properties": {"f8": {"type": "string"}}}}}, "compatible"),
        ({"maxProperties": 39}, "breaking"),
    ],
)
def test_a_wide_object_keeps_the_fields_that_a_question_does_not_name(demand, verdict):
    fields = {f"f{number}": text() for number in range(40)}
    wide = {"type": "object", "properties": fields, "additionalProperties": False}
    assert compare(wide, demand)["verdict"] == verdict


def test_a_large_schema_has_more_time_unless_a_limit_is_given():
    small, large = (load_value({"prefixItems": [text()] * size}, "s") for size in (1, 4999))
    assert time_for(Subject(small, small), None) == 3
    assert [time_for(Subject(small, large), limit) for limit in (None, 2)] == [30, 2]


def test_independent_conditions_are_not_tried_in_every_combination():
    assert compare(conditions(5), conditions(6), seconds=20)["verdict"] == "compatible"
    assert len(breaks(conditions(6), conditions(5))) == 16


def test_each_narrowing_of_node_compute_gets_a_witness_of_its_own():
    def blueprint(size, dedication, term, **features):
        advanced = closed(cpuDedication=nullable(dedication), features=array(term, **features))
        node = closed("size", size=size, advanced=nullable({"$ref": "#/$defs/advanced"}))
        return {"additionalProperties": node, "$defs": {"advanced": advanced}}

    old = blueprint(text(minLength=1, maxLength=128), text(), text())
    token = text(pattern="^[a-z0-9][a-z0-9_-]*$")
    new = blueprint(text(pattern=SIZE), text(enum=["shared", "dedicated"]), token, uniqueItems=True)
    changes = breaks(old, new)
    assert {keyword: change["instancePath"] for keyword, change in changes.items()} == {
        "/additionalProperties/properties/size/pattern": "/a/size",
        "/$defs/advanced/properties/cpuDedication/anyOf/0/enum": "/a/advanced/cpuDedication",
        "/$defs/advanced/properties/features/items/pattern": "/a/advanced/features/0",
        "/$defs/advanced/properties/features/uniqueItems": "/a/advanced/features",
    }
    for keyword, change in changes.items():
        mended = copy.deepcopy(new)
        holder, _, name = keyword.rpartition("/")
        del pointers.resolve(mended, holder)[name]
        assert second_validator(mended).is_valid(change["witness"])
        assert len(json.dumps(change["witness"])) < 120


def test_a_new_required_field_does_not_hide_other_changes():
    new = closed("b", a=text(minLength=1), b=text())
    assert set(breaks(closed(a=text()), new)) == {"/required/0", "/properties/a/minLength"}


def test_the_blame_in_a_tagged_union_falls_on_the_tagged_branch():
    new = union(3, 5)
    new["oneOf"][1]["properties"]["v"]["maxLength"] = 4
    assert list(breaks(union(3, 5), new)) == ["/oneOf/1/properties/v/maxLength"]


@pytest.mark.parametrize("refactor", REFACTORS)
@pytest.mark.parametrize("family", Specification(REPOSITORY).families, ids=lambda each: each.name)
def test_every_bundle_is_proved_equal_to_its_refactoring(family, refactor):
    bundle = family.schema.root
    changed = refactor(bundle)
    assert changed != bundle
    assert compare(bundle, changed, seconds=30)["verdict"] == "compatible"
    assert compare(changed, bundle, seconds=30)["verdict"] == "compatible"
