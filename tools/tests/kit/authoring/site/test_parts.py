"""The pieces that pages are made of, on input that the repository does not hold."""

import dataclasses

import pytest
from markupsafe import Markup

from computespec.kit.authoring.site.conditions import constraints
from computespec.kit.authoring.site.context import Context
from computespec.kit.authoring.site.fields import Reference
from computespec.kit.authoring.site.highlighting import highlighted
from computespec.kit.base.files import read_json
from computespec.kit.engine.locating import installed
from computespec.kit.schemas.subschemas import subschemas
from support import REPOSITORY, write_files

AWKWARD = '<script>alert(1)</script> ``` </pre> href="~/x" &lt; {{ 7 * 7 }}'
BUNDLES = sorted(REPOSITORY.glob("schemas/dist/*/*/*"))


@pytest.fixture(scope="module")
def context():
    return Context(installed())


def render(context, markdown):
    renderer = context.renderer("docs/ci.md")
    return renderer.render(renderer.parse(markdown))


def test_a_case_stays_text(context, tmp_path):
    write_files(tmp_path, {"case.yaml": f"a: {AWKWARD}\x1b\n{'b' * 1_000_000}"})
    model = context.evidence.cases["blueprint/structural-001-minimal"]
    case = dataclasses.replace(model, id="awkward", summary=AWKWARD, subject=tmp_path / "case.yaml")
    context.evidence.cases[case.name] = case
    html = context.cases.folded(case)
    assert "<script" not in html and "\x1b" not in html and 'href="~/x' not in html
    assert html.striptags().count(AWKWARD) == 2
    assert len(html) < 3000


@pytest.mark.parametrize("language", ["yaml", "json", "console", "unheard-of", ""])
@pytest.mark.parametrize("text", ["", "\n\na: |\n  x\n\n", AWKWARD, '{"a": [1,\n"', "$ a\nb"])
def test_highlighting_keeps_every_character(language, text):
    html = str(highlighted(text, language, frozenset({1})))
    pieces = [piece.partition(">")[2] for piece in html.split("<")]
    assert Markup("".join(pieces)).unescape() == text


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("[a](../README.md#install)", 'href="~/readme.html#install"'),
        ("[a](../.github/workflows/ci.yml)", 'href="~/source/dot-github/workflows/ci.yml.html"'),
        ("[a](../schemas/catalog.json)", 'href="~/schemas/catalog.json"'),
        ("[a](../conformance/blueprint/v1/structural/001-minimal/)", "#blueprint/structural-001"),
        ("See BP-ID-001.", 'href="~/spec/blueprint/v1/spec.html#BP-ID-001"'),
        ("`ERR_SLUG_MISMATCH`", 'href="~/codes/ERR_SLUG_MISMATCH.html"'),
        ("![a badge](https://example.org/a.svg)", "<p>a badge</p>"),
        ("| a |\n|---|\n| `x\\|y` |", "<code>x|y</code>"),
        ("| a | b |\n|-|-|\n| x | y |", '<td data-label="b">y'),
        ('```console\n$ a \\\n  "b"\nsaid\n$ c\n```', 'data-copy="a \\\n  &quot;b&quot;\nc"'),
        ("## `a`, b\n## `a`, b", '<h2 id="a-b-1">'),
        ('<a id="given"></a>\n## Title', '<h2 id="given">'),
    ],
)
def test_markdown(context, markdown, html):
    assert html in render(context, markdown)


@pytest.mark.parametrize("target", ["gone.md", "../..", "/"])
def test_a_link_to_nothing_in_the_repository_is_reported(context, target):
    render(context, f"[a]({target})")
    assert context.links.problems.pop().startswith(f"docs/ci.md: the link {target} leads")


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
    objects = Reference({"properties": members, "$defs": definitions}).objects
    fields = [field for tables in objects.values() for table in tables for field in table.fields]
    assert len(objects) < 3000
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
