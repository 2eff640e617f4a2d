"""A schema put into words, for somebody who writes its documents."""

import pytest

from computespec.kit.authoring.site.conditions import constraints, worded
from computespec.kit.authoring.site.fields import Reference
from computespec.kit.base.files import read_json
from computespec.kit.schemas.subschemas import subschemas
from support import REPOSITORY

BUNDLES = sorted(REPOSITORY.glob("schemas/dist/*/*/*"))


@pytest.mark.parametrize("path", BUNDLES, ids=lambda path: path.name)
def test_the_field_reference_leaves_no_described_field_out(path):
    bundle = read_json(path)
    tables = [table for tables in Reference(bundle).objects.values() for table in tables]
    described = {
        name
        for pointer, node in subschemas(bundle)
        for name, member in node.get("properties", {}).items()
        if "/if" not in pointer and isinstance(member, dict) and "description" in member
    }
    assert described <= {field.name for table in tables for field in table.fields}


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("^(?:a|b)$", "one of a, b"),
        ("^(a|b)-(c)$", "made of 2 words joined by -:first one of a, b;then one of c"),
        *((p, f"text that matches {p}") for p in ("^(a|b).(c)$", "(a|b)", "^(a)-(b):(c)$")),
    ],
)
def test_a_pattern_is_spelt_out_only_where_words_say_all_of_it(pattern, words):
    assert [each.striptags() for each in constraints({"pattern": pattern})] == [words]


def conditions(table):
    return [(holds, phrase.striptags()) for holds, phrase in table.conditions]


def words(facts):
    return [each.striptags() for each in facts]


def test_conditions_are_put_into_words_and_recursion_ends():
    is_a = {"properties": {"kind": {"const": "a"}}}
    bundle = {
        "properties": {"kind": {"enum": ["a", "b"], "default": "a"}, "tree": {"$ref": "#/$defs/t"}},
        "if": is_a,
        "then": {"required": ["tree"]},
        "else": {"properties": {"tree": False}},
        "dependentSchemas": {"kind": {"if": is_a, "then": {"required": ["size"]}}},
        "$defs": {"t": {"type": "object", "properties": {"child": {"$ref": "#/$defs/t"}}}},
    }
    objects = Reference(bundle).objects
    always, then, otherwise, dependent = objects[""]
    assert words(always.fields[0].value.facts) == ['One of "a", "b"', 'Default: "a"']
    assert conditions(then) == [(True, 'kind, if given, is "a"')]
    assert conditions(otherwise) == [(False, 'kind, if given, is "a"')]
    assert conditions(dependent) == [(True, 'kind is "a"')]
    assert (then.fields[0].presence, otherwise.fields[0].presence) == ("required", "forbidden")
    assert list(objects) == ["", "tree"]


@pytest.mark.parametrize(
    ("reference", "words"),
    [
        ("#/$defs/a~1b", "x, if given, fits the definition a/b"),
        ("#", "x, if given, fits this schema"),
    ],
)
def test_a_condition_names_what_its_reference_leads_to(reference, words):
    test = {"properties": {"x": {"$ref": reference}}}
    bundle = {"if": test, "then": {"required": ["y"]}, "$defs": {"a/b": {}}}
    (table,) = Reference(bundle).objects[""]
    assert conditions(table) == [(True, words)]


def test_alternatives_tuples_and_boolean_subschemas_are_shown():
    either = [{"type": "string", "minLength": 2}, {"type": "object", "required": ["url"]}]
    bundle = {
        "$comment": "Free words, and ONE-001.",
        "properties": {
            "source": {"oneOf": either, "$comment": "See ONE-002, please."},
            "pair": {"prefixItems": [{"properties": {"x": {"type": "number"}}}], "not": False},
            "again": {"$ref": "#"},
        },
        "type": "object",
        "if": {"properties": {"pair": False, "again": True}},
        "then": {"required": ["source"]},
    }
    objects = Reference(bundle).objects
    source, pair, again = objects[""][0].fields
    assert (source.value.type, source.requirements) == ("string or object", ["ONE-002"])
    text, mapping = source.value.forms["It may be"]
    assert (text.type, text.facts) == ("string", ["At least 2 characters long"])
    assert [field.name for field in objects[mapping.inner][0].fields] == ["url"]
    assert (pair.value.inner, again.value.type, again.value.inner) == ("pair[0]", "object", "")
    assert conditions(objects[""][1])[0][1].startswith("pair is absent")


def test_definitions_that_all_hold_each_other_are_linked_rather_than_multiplied():
    members = {f"f{n}": {"$ref": f"#/$defs/d{n}"} for n in range(15)}
    definitions = {f"d{n}": {"properties": {**members, f"own{n}": False}} for n in range(15)}
    objects = Reference({"properties": members, "$defs": definitions}, 50).objects
    fields = [field for tables in objects.values() for table in tables for field in table.fields]
    assert len(objects) < 100
    assert {f"own{n}" for n in range(15)} <= {field.name for field in fields}
    assert all(field.value.inner in objects for field in objects[""][0].fields)


def test_a_list_or_a_map_is_told_as_two_ways_to_write_it():
    entry = {"type": "object", "properties": {"condition": {"enum": ["up", "done"]}}}
    names = {"type": "array", "items": {"type": "string"}, "uniqueItems": True}
    detailed = {"type": "object", "patternProperties": {"^[a-z]+$": entry}}
    root = {"properties": {"needs": {"oneOf": [names, detailed]}}, "patternProperties": {"^x-": {}}}
    objects = Reference(root).objects
    needs, extension = objects[""][0].fields
    assert (needs.value.type, extension.name) == ("list of strings or map of objects", "x-…")
    short, long = needs.value.forms["It may be"]
    assert words(short.facts) == ["No item may appear twice"]
    assert words(long.facts) == ["Each key is text that matches ^[a-z]+$"]
    assert conditions(objects[long.inner][0]) == [] and long.inner == "needs.{name}"


def test_forms_of_an_object_are_told_by_what_sets_them_apart():
    def form(kind, field):
        return {"properties": {"kind": {"const": kind}, field: {"type": "string"}}}

    either = [{"required": ["a"]}, {"required": ["b", "c"]}]
    root = {"oneOf": [form("file", "path"), form("web", "url")], "anyOf": either}
    always, file, web = Reference(root).objects[""]
    assert words(always.facts) == ["Give at least one of: a, b with c."]
    assert conditions(file) + conditions(web) == [(True, 'kind is "file"'), (True, 'kind is "web"')]


def test_a_definition_that_is_laid_out_once_is_at_its_shortest_path():
    part = {"$ref": "#/$defs/part"}
    root = {"properties": {"meta": {"properties": {"tool": part}}, "part": part}}
    objects = Reference({**root, "$defs": {"part": {"properties": {"id": {}}}}}, 0).objects
    assert list(objects) == ["", "meta", "part"]
    assert objects["meta"][0].fields[0].value.inner == "part"


def test_a_list_of_a_shared_definition_is_its_home_before_a_nested_field():
    part = {"$ref": "#/$defs/part"}
    root = {"properties": {"meta": {"properties": {"tool": part}}, "parts": {"items": part}}}
    objects = Reference({**root, "$defs": {"part": {"properties": {"id": {}}}}}, 0).objects
    assert list(objects) == ["", "meta", "parts[]"]


def field_is(name, value):
    return {"required": [name], "properties": {name: {"const": value}}}


@pytest.mark.parametrize(
    ("test", "said"),
    [
        ({"anyOf": [field_is("a", 1)]}, "a is 1"),
        ({"allOf": [field_is("a", 1), {"required": ["b"]}]}, "a is 1 and b is given"),
        (
            {"anyOf": [field_is("a", 1), {"required": ["b", "c"]}]},
            "either a is 1 or (b is given and c is given)",
        ),
        ({"oneOf": [field_is("a", 1), field_is("b", 2)]}, "just one holds of: a is 1 or b is 2"),
        ({"required": ["a"], "properties": {"b": {}}}, "a is given"),
        ({"properties": {"a": {"contains": {"const": 1}}}}, "for some item a[] is 1"),
        ({"additionalProperties": False}, 'the document fits {"additionalProperties": false}'),
    ],
)
def test_a_condition_says_all_that_it_tests_and_no_more(test, said):
    assert worded(test, (), frozenset({()})).striptags() == said


@pytest.mark.parametrize(
    ("schema", "said"),
    [
        ({"enum": ["a"]}, 'Exactly "a"'),
        ({"not": {"const": "a"}}, 'Not "a"'),
        ({"not": {"type": "null"}}, "Not of type null"),
        ({"not": {"minimum": 1, "maximum": 5}}, "Not at once at least 1 and at most 5"),
        (
            {"not": {"anyOf": [{"const": 1}, {"const": 2}]}},
            "It is not allowed that either value is 1 or value is 2",
        ),
        ({"contains": {"required": ["a"]}}, "For at least 1 of its items, item.a is given"),
    ],
)
def test_a_constraint_is_a_sentence(schema, said):
    ((field,),) = (table.fields for table in Reference({"properties": {"f": schema}}).objects[""])
    assert words(field.value.facts) == [said]


def test_fields_that_exclude_each_other_are_named():
    (table,) = Reference({"properties": {"a": {}}, "not": {"required": ["a", "b"]}}).objects[""]
    assert words(table.facts) == ["It is not allowed that a is given and b is given."]


@pytest.mark.parametrize(
    ("first", "second", "said"),
    [
        ({"k": {"enum": [1, 2]}}, {"k": {"const": 3}}, ["k is one of 1, 2", "k is 3"]),
        ({"k": {"const": 1}, "a": {}}, {"k": {"const": 1}, "b": {}}, ["a is given", "b is given"]),
        (
            {"k": {"type": "string"}},
            {"k": {"type": "array"}},
            ["k is of type string", "k is of type array"],
        ),
    ],
)
def test_each_form_in_a_list_of_them_says_what_sets_it_apart(first, second, said):
    forms = [{"properties": first}, {"properties": second}]
    (field,) = Reference({"properties": {"f": {"oneOf": forms}}}).objects[""][0].fields
    assert words(form.where for form in field.value.forms["It may be"]) == said


def test_a_choice_within_a_choice_of_types_is_bracketed():
    entries = {"type": "object", "additionalProperties": {"type": ["string", "null"]}}
    root = {"properties": {"f": {"oneOf": [entries, {"type": "array"}]}}}
    assert (
        Reference(root).objects[""][0].fields[0].value.type == "map (of strings or nulls) or list"
    )
