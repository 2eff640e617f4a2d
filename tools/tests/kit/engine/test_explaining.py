"""What is said of a value under any schema: each keyword, and the branch that was meant."""

import json
import random

import pytest

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.trees import Memory
from computespec.kit.engine.bare import BareFamily
from computespec.kit.engine.pipeline import examine
from computespec.kit.schemas.loading import Sources, load_value
from kit.compat.random_schemas import random_pair, random_value


def family_of(schema, dialect=None):
    loaded = load_value(schema, sources=Sources(dialect=dialect))
    return BareFamily(loaded, "schema.json", "", "schema", formats=True)


def diagnostics(family, value):
    tree = Memory({"/d.json": json.dumps(value).encode()})
    return examine(family, tree, "/d.json").result["diagnostics"]


def said(schema, value, dialect=None):
    """Each message, with the schema and the value beneath a field "a"."""
    family = family_of({"properties": {"a": schema}}, dialect)
    return [each["message"] for each in diagnostics(family, {"a": value})]


def closed(*required, **properties):
    return {
        "type": "object",
        "required": list(required),
        "properties": properties,
        "additionalProperties": False,
    }


TEXT, WHOLE = {"type": "string"}, {"type": "integer"}
TCP = closed("kind", "port", kind={"const": "tcp"}, port=WHOLE)
FILE = closed("kind", "path", kind={"enum": ["file", "pipe"]}, path=TEXT)
RUN, USES = closed("run", run=TEXT, name=TEXT), closed("uses", uses=TEXT, name=TEXT)
IF_TCP = {"if": {"properties": {"kind": {"const": "tcp"}}}}

KEYWORDS = [
    ({"type": ["boolean", "null"]}, 1, '"a" must be true, false or null, not 1'),
    ({"const": {"b": 1}}, {"b": 2}, '"a" must be {"b": 1}'),
    ({"enum": [[1], None]}, 1, '"a" must be [1] or null, not 1'),
    ({"pattern": "^x", "title": "T"}, "y", '"a" must match ^x, not "y"'),
    ({"format": "date"}, "today", '"a" must be in the format "date", not "today"'),
    ({"multipleOf": 2}, 3, '"a" must be a multiple of 2, not 3'),
    ({"maxLength": 2.0}, "abc", '"a" must have at most 2 characters, not 3'),
    (
        {"uniqueItems": True},
        [1, True, 1.0],
        '"a" must not repeat an item; items 0 and 2 are the same',
    ),
    ({"contains": {"const": 1}}, [2], '"a" must have at least 1 item that is 1'),
    (
        {"contains": TEXT, "maxContains": 1},
        ["", ""],
        '"a" must have at most 1 item that is a string',
    ),
    (
        {"contains": TCP},
        [],
        '"a" must have at least 1 item that has a field "kind" that is "tcp" '
        'and has a field "port" that is a whole number',
    ),
    ({"items": {"items": TEXT}}, [[None]], 'item 0 of item 0 of "a" must be a string, not null'),
    ({"additionalProperties": TEXT}, {"200": None}, '"200" must be a string, not null'),
    (
        {"prefixItems": [{}], "unevaluatedItems": False},
        [1, 2],
        'item 1 of "a" must be left out here',
    ),
    ({"not": {"enum": ["x", "y"]}}, "x", '"a" must not be "x" or "y"'),
    ({"not": {"pattern": "x"}}, "x", '"a" must not match x'),
    ({"not": {}}, 1, '"a" must be left out here'),
    (
        {"not": {"required": ["b", "c"]}},
        {"b": 1, "c": 1},
        '"a" must not have the fields "b" and "c" together',
    ),
    (
        {"not": {"anyOf": [{"required": ["b"]}, {"required": ["c"]}]}},
        {"c": 1},
        '"a" must not have the field "c"',
    ),
    ({"propertyNames": {"pattern": "^x"}}, {"y": 1}, 'the name "y" in "a" must match ^x, not "y"'),
    (
        {"required": ["name"]},
        {"nmae": 1},
        '"a" lacks the required field "name"; did you mean "name" for "nmae"?',
    ),
    (
        {"dependentRequired": {"b": ["c"]}},
        {"b": 1},
        '"a" lacks the required field "c", since "b" is given',
    ),
    (
        {"dependencies": {"b": ["c"]}},
        {"b": 1},
        '"a" lacks the required field "c", since "b" is given',
    ),
    (
        {"dependencies": {"b": {"maxProperties": 1}}},
        {"b": 1, "c": 1},
        '"a" must have at most 1 entry, not 2, since "b" is given',
    ),
    (
        {**IF_TCP, "then": {"required": ["port"]}},
        {"kind": "tcp"},
        '"a" lacks the required field "port", since "kind" is "tcp"',
    ),
    (
        {**IF_TCP, "else": {"properties": {"port": False}}},
        {"kind": "x", "port": 1},
        '"port" must be left out here, since "kind" is "x"',
    ),
    (
        {"allOf": [{"properties": {"port": {}}}], "unevaluatedProperties": False},
        {"prot": 1},
        'unknown field "prot" (did you mean "port"?)',
    ),
    (
        {"patternProperties": {"^x-": {}}, "additionalProperties": False},
        {"b": 1},
        'unknown field "b"; "a" takes names that match ^x-',
    ),
]
UNIONS = [
    # By its tag, though the other fields look like another branch's.
    (
        [TCP, FILE],
        {"kind": "pipe", "path": 1},
        ['"path" must be a string, not 1; put it in quotes'],
    ),
    (
        [FILE, TCP],
        {"kind": "tcp", "path": ""},
        ['"a" lacks the required field "port"', 'unknown field "path"; "a" takes kind and port'],
    ),
    (
        [TCP, FILE],
        {"kind": "fiel", "path": ""},
        ['"kind" must be "tcp", "file" or "pipe", not "fiel"; did you mean "file"?'],
    ),
    (
        [{"anyOf": [TCP, TEXT]}, FILE],
        {"kind": 1},
        ['"kind" must be "tcp", "file" or "pipe", not 1'],
    ),
    ([TCP, FILE], {"path": ""}, ['"a" lacks the required field "kind"']),
    # By its fields.
    (
        [RUN, USES],
        {"uses": [], "name": []},
        ['"uses" must be a string, not a list', '"name" must be a string, not a list'],
    ),
    (
        [RUN, USES],
        {"usse": ""},
        ['"a" lacks the required field "uses"', 'unknown field "usse" (did you mean "uses"?)'],
    ),
    ([RUN, USES], {"name": ""}, ['"a" must have the field "run" or "uses"']),
    (
        [{"required": ["b", "c"]}, {"required": ["d"]}],
        {},
        ['"a" must have the fields "b" and "c", or have the field "d"'],
    ),
    ([RUN, USES], {"run": "", "uses": ""}, ['the field "uses" cannot go with "run"']),
    (
        [{"not": {"required": ["b"]}}, {"not": {"required": ["c"]}}],
        {"b": 1, "c": 1},
        ['"a" must not have the field "b", or not have the field "c"'],
    ),
    # By its type.
    (
        [TEXT, {"type": "array", "items": WHOLE}],
        [None],
        ['item 0 of "a" must be a whole number, not null'],
    ),
    ([{"const": "auto"}, {"type": "integer", "minimum": 1}], 0, ['"a" must be at least 1, not 0']),
    (
        [{"const": "auto"}, WHOLE, RUN],
        [],
        ['"a" must be "auto", a whole number or a mapping, not a list'],
    ),
    (
        [{"const": "auto"}, {"const": "none"}],
        "atuo",
        ['"a" must be "auto" or "none", not "atuo"; did you mean "auto"?'],
    ),
    ([{"const": "auto"}, {"pattern": "^x"}], "y", ['"a" must be "auto", or match ^x, not "y"']),
    # By how far in it gets.
    ([{"items": TEXT}, {"items": RUN}], [{"run": None}], ['"run" must be a string, not null']),
    (
        [{"items": TEXT}, {"items": RUN}],
        [None],
        ['item 0 of "a" must be a string or a mapping, not null'],
    ),
]


@pytest.mark.parametrize(("schema", "value", "message"), KEYWORDS, ids=lambda each: str(each)[:30])
def test_each_keyword_has_its_words(schema, value, message):
    assert said(schema, value) == [message]


@pytest.mark.parametrize("union", ["anyOf", "oneOf"])
@pytest.mark.parametrize(("branches", "value", "messages"), UNIONS, ids=lambda each: str(each)[:30])
def test_a_union_speaks_of_the_branch_that_was_meant(union, branches, value, messages):
    assert said({union: branches}, value) == messages


def test_a_value_that_fits_two_branches_is_told_which():
    either = {"oneOf": [{"required": ["b"]}, {"required": ["c"]}, {"required": ["d"]}]}
    assert said(either, {"b": 1, "d": 1}) == ['"a" must have only one of the fields "b" and "d"']
    assert said({"oneOf": [{"title": "Even"}, TEXT, {"minimum": 0}]}, 2) == [
        '"a" must fit exactly one form, but fits "Even" and form 3 (one that is at least 0); '
        '"Even" has no "type", so it takes any number'
    ]


def test_the_fields_of_a_failing_union_are_not_also_strays():
    branches = [{"properties": {name: TEXT}, "required": [name]} for name in ("run", "uses")]
    schema = {"anyOf": branches, "unevaluatedProperties": False}
    assert said(schema, {"run": None}) == ['"run" must be a string, not null']


@pytest.mark.parametrize(
    ("dialect", "schema", "value", "keyword", "pointer"),
    [
        ("4", {"minimum": 1, "exclusiveMinimum": True}, 1, "minimum", "/minimum"),
        (
            "7",
            {"items": [{}], "additionalItems": False},
            [1, 2],
            "additionalItems",
            "/additionalItems",
        ),
        ("7", {"dependencies": {"b": ["c"]}}, {"b": 1}, "dependencies", "/dependencies"),
        (
            "7",
            {"anyOf": [{"$ref": "#/definitions/x"}], "definitions": {"x": TEXT}},
            1,
            "type",
            "/definitions/x/type",
        ),
        ("7", {"anyOf": [TEXT, WHOLE]}, None, "anyOf", "/anyOf"),
        ("7", {"type": "array", "contains": {"$ref": "#"}}, [1], "contains", "/contains"),
        ("7", {"properties": {"b": False}}, {"b": 1}, "false", "/properties/b"),
        ("7", {"const": False}, 1, "const", "/const"),
        ("7", False, 1, "false", ""),
        (
            "2020-12",
            {"$ref": "#x", "$defs": {"y": {"$anchor": "x", **TEXT}}},
            1,
            "type",
            "/$defs/y/type",
        ),
        (
            "2020-12",
            {"propertyNames": {"maxLength": 1}},
            {"bb": 1},
            "maxLength",
            "/propertyNames/maxLength",
        ),
    ],
)
def test_the_keyword_is_given_as_its_author_wrote_it(dialect, schema, value, keyword, pointer):
    [found] = diagnostics(family_of(schema, dialect), value)
    assert (found["schema"]["keyword"], found["schema"]["pointer"]) == (keyword, pointer)


def test_a_recursive_union_is_explained_at_the_deepest_that_can_be_read():
    branches = [
        {"required": ["n"], "properties": {"n": {"$ref": "#"}}, **kind}
        for kind in [{"type": "object"}] * 4
    ]
    value = pointer = ""
    for _ in range(60):
        value, pointer = {"n": value}, f"{pointer}/n"
    [found] = diagnostics(family_of({"anyOf": [{"anyOf": [{"anyOf": branches}]}]}), value)
    assert found["path"] == pointer


def test_one_fault_is_found_among_many_items():
    items = [{"run": ""}] * 200 + [{"run": None}]
    assert [d["path"] for d in diagnostics(family_of({"items": RUN}), items)] == ["/200/run"]


def test_every_refusal_by_a_random_schema_has_a_keyword_and_a_place():
    rng, refused = random.Random(13), 0
    for _ in range(400):
        schema, _ = random_pair(rng)
        try:
            family = family_of(schema)
        except ToolError:
            continue
        for value in (random_value(rng) for _ in range(12)):
            found = diagnostics(family, value)
            assert bool(found) != family.schema.accepts(value), (schema, value)
            refused += bool(found)
            for each in found:
                pointers.resolve(value, each["path"])
                assert "match the schema" not in each["message"], (schema, value)
                assert pointers.resolve(schema, each["schema"]["pointer"]) is not schema
    assert refused > 1000
