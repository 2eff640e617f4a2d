"""What is said of each change: its field, its ids, its label, and the notes beside it."""

import itertools
import random

import pytest
import regress

from computespec.compat import compare
from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.compat.blame import visits
from computespec.kit.schemas.compiled import compile_schema
from kit.compat.random_schemas import random_pair, trial_values
from support import write_files

TEXT, NUMBER = {"type": "string"}, {"type": "number"}
SHORT = {"type": "string", "maxLength": 3}
SHARED = {"$ref": "#/$defs/shared"}


def fields(*required, **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


def closed(*required, **properties):
    return fields(*required, **properties) | {"additionalProperties": False}


def keyed_union(count, **more):
    return {"oneOf": [closed(f"k{n}", **{f"k{n}": TEXT}, **more) for n in range(count)]}


def tagged(*values):
    return {"oneOf": [fields("k", k={"const": n}, v=each) for n, each in enumerate(values)]}


def ids(old, new):
    return {each for change in compare(old, new)["changes"] for each in change["ids"]}


def labels(old, new):
    return [(c["instancePath"], "newProperty" in c) for c in compare(old, new)["changes"]]


@pytest.mark.parametrize("extensions", [{}, {"^x-": True}])
def test_a_hundred_closed_branches_that_each_gain_a_field_are_compatible(extensions):
    old, new = keyed_union(100), keyed_union(100, note=TEXT)
    for branch in old["oneOf"] + new["oneOf"]:
        branch["patternProperties"] = extensions
    assert compare(old, new)["verdict"] == "compatible"


@pytest.mark.parametrize(
    "way_in", [{"properties": {"b": True}}, {"patternProperties": {"b": True}}]
)
def test_closed_branches_overlap_when_each_admits_the_others_key(way_in):
    one = {"properties": {}, "additionalProperties": False, "required": ["a"], **way_in}
    one["properties"] = {**one["properties"], "a": True}
    branches = [one, fields("b")]
    assert compare({"anyOf": branches}, {"oneOf": branches})["verdict"] == "breaking"


def test_a_break_in_a_union_without_tags_names_the_field():
    new = keyed_union(20, v=TEXT)
    new["oneOf"][7]["properties"]["v"] = SHORT
    (change,) = compare(keyed_union(20, v=TEXT), new)["changes"]
    assert change["schemaPath"] == "/oneOf/7/properties/v/maxLength"
    assert change["instancePath"] == "/v"


def test_a_branch_that_is_gone_is_not_blamed_on_another():
    (change,) = compare(keyed_union(3), keyed_union(2))["changes"]
    assert change["schemaPath"] == "/oneOf"


@pytest.mark.parametrize("pattern", [r"^[\w-.]+$", r"^\${.+}$", "^[^]$", r"^(?<!x)a(b)\1$"])
def test_an_odd_pattern_and_a_null_description_stop_no_verdict_about_another_field(pattern):
    odd = {"pattern": pattern, "description": None, **TEXT}
    assert ids(fields("a", a=odd, b=TEXT), fields("a", a=odd, b=SHORT)) == {"/b: maxLength 3"}


def test_a_lenient_pattern_keeps_its_meaning_for_the_engine():
    pieces = [
        r"[\w-.]",
        r"[.-\d]",
        "[a-]",
        "[[a]",
        "[^]",
        "[]",
        "{",
        "}",
        "{a}",
        "a{2}",
        r"\{",
        "a",
    ]
    texts = ["".join(each) for n in range(4) for each in itertools.product("a.-{}[", repeat=n)]
    for pair in itertools.product(pieces, repeat=2):
        pattern = f"^{''.join(pair)}$"
        ours, theirs = compile_schema({"pattern": pattern}).is_valid, regress.Regex(pattern)
        assert list(filter(ours, texts)) == list(filter(theirs.find, texts)), pattern


@pytest.mark.parametrize(
    "narrow",
    [SHORT, {"enum": ["b", "a"]}, {"not": {"pattern": "^a"}}, {"anyOf": [SHORT, {"minLength": 9}]}],
)
def test_an_entry_survives_a_refactor(tmp_path, narrow):
    old, inline = fields(a=TEXT, b=TEXT), fields(a=narrow, b=narrow)
    moved = {"allOf": [fields(b=SHARED), fields(a={"allOf": [SHARED], "title": "A"})]}
    moved["$defs"] = {"shared": narrow}
    assert len(ids(old, inline)) == 2
    write_files(tmp_path, {"accept.json": dict.fromkeys(ids(old, inline), "Reviewed.")})
    (change,) = compare(old, moved, accept=tmp_path / "accept.json")["changes"]
    assert (change["accepted"], sorted(change["paths"])) == (True, ["/a", "/b"])


@pytest.mark.parametrize(
    ("old", "reviewed", "worse"),
    [
        (TEXT, SHORT, {"maxLength": 2}),
        ({"enum": [1, 2, 3]}, {"enum": [1, 2]}, {"enum": [1]}),
        (fields(), fields("a"), fields("a", "b")),
        (closed(a=TEXT, b=TEXT), closed(b=TEXT), closed()),
        (tagged(TEXT, TEXT), tagged(SHORT, TEXT), tagged(SHORT, SHORT)),
        (keyed_union(4), keyed_union(3), keyed_union(2)),
        (
            fields(a=TEXT, b=TEXT),
            fields(a=SHARED, b=TEXT) | {"$defs": {"shared": SHORT}},
            fields(a=SHARED, b=SHARED) | {"$defs": {"shared": SHORT}},
        ),
    ],
    ids=["bound", "enum", "required", "lost property", "branch", "lost branch", "second use"],
)
def test_a_further_break_has_an_id_of_its_own(old, reviewed, worse):
    assert ids(old, reviewed) and ids(old, worse) - ids(old, reviewed)


def test_a_new_property_is_one_labelled_change_and_comes_last():
    new = fields(a={"type": "string", "minLength": 1, "pattern": "x"}, z=SHORT)
    assert labels(fields(z=TEXT), new) == [("/z", False), ("/a", True)]


def test_a_new_property_is_labelled_inside_a_union():
    old = {"anyOf": [fields("a"), fields("b")]}
    assert labels(old, {"anyOf": [fields("a", n=TEXT), fields("b")]}) == [("/n", True)]


@pytest.mark.parametrize(
    ("old", "declared"),
    [
        (fields(a={}), TEXT),
        (fields("a"), TEXT),
        ({"type": "object", "allOf": [fields(a=NUMBER)]}, TEXT),
        ({"type": "object", "additionalProperties": NUMBER}, TEXT),
        ({"type": "object", "patternProperties": {"^a": NUMBER}}, TEXT),
        ({"const": {"a": 1}}, TEXT),
        (fields(), False),
    ],
)
def test_a_property_that_was_known_or_is_banned_is_not_new(old, declared):
    assert labels(old, fields(a=declared)) == [("/a", False)]


def test_a_property_that_is_new_in_one_use_of_a_definition_may_be_old_in_another():
    new = fields(x=SHARED, y=SHARED) | {"$defs": {"shared": fields(a=TEXT)}}
    assert labels(fields(x=fields(), y=fields(a=NUMBER)), new) == [("/y/a", False), ("/x/a", True)]


def test_a_break_that_only_recursion_reaches_is_placed():
    old = fields(v=SHORT, next=SHARED) | {"$defs": {"shared": fields(v=TEXT, next=SHARED)}}
    assert ids(old, fields(v=SHORT, next={"$ref": "#"})) == {"/next/v: maxLength 3"}


def test_a_break_at_a_use_that_was_not_visited_is_still_reported(monkeypatch):
    monkeypatch.setattr(visits, "_MOST_VISITS", 1)
    uses = fields(a=SHARED, b=SHARED)
    old = uses | {"$defs": {"shared": fields(v=TEXT)}}
    old["not"] = fields("a", a=fields("v"))
    new = uses | {"$defs": {"shared": fields(v=SHORT, n=TEXT)}}
    assert [is_new for _, is_new in labels(old, new)] == [False, True]


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def test_where_every_change_is_a_new_property_nothing_else_breaks():
    values, labelled = trial_values(random.Random(0)), 0
    for seed in range(300):
        rng = random.Random(seed)
        old, new = random_pair(rng)
        new["properties"] = {rng.choice("abc"): NUMBER}
        try:
            changes = compare(old, new)["changes"]
        except ToolError:
            continue
        if changes and all("newProperty" in each for each in changes):
            labelled += 1
            names = {pointers.split(each["instancePath"])[-1] for each in changes}
            before, after = (compile_schema(each).is_valid for each in (old, new))
            broken = [each for each in values if before(each) and not after(each)]
            assert all(names & keys_in(each) for each in broken), seed
    assert labelled > 30


def test_a_changed_format_or_default_is_a_note():
    old = fields(a=SHARED, b=SHARED, c={"default": 1}) | {"$defs": {"shared": TEXT}}
    new = fields(a=SHARED, b=SHARED, c={"default": True}) | {"$defs": {"shared": {"format": "uri"}}}
    report = compare(old, new)
    assert report["verdict"] == "compatible"
    on_format, on_default = report["notes"]
    assert on_format.startswith('the format of /a was none and is now "uri"')
    assert on_default == "the default of /c was 1 and is now true"


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        (TEXT, {"format": "date"}, "breaking"),
        ({"format": "date"}, {"format": "date-time"}, "breaking"),
        ({"format": "uri-reference"}, {"format": "uri"}, "breaking"),
        ({"format": "uuid"}, {"format": "uuid", "maxLength": 9}, "breaking"),
        ({"format": "uri"}, {"format": "uri-reference"}, "compatible"),
        ({"format": "date"}, TEXT, "compatible"),
        ({"enum": ["2024-02-29"]}, {"format": "date"}, "compatible"),
        (TEXT, {"format": "colour"}, "compatible"),
        ({"format": "date"}, {"maxLength": 10}, "unknown"),
    ],
)
def test_formats_assert_when_asked_to(old, new, verdict):
    assert compare(TEXT | old, TEXT | new, formats=True)["verdict"] == verdict


def test_notes_stop_when_the_time_is_up():
    old, new = fields(a={"default": 1}), fields(a={"default": 2})
    assert compare(old, new)["notes"] == ["the default of /a was 1 and is now 2"]
    assert compare(old, new, seconds=0)["notes"] == [
        "the time ran out before every format and default was compared"
    ]


def test_a_new_property_in_a_recursive_union_is_one_change():
    """Each use writes the union out, and two branches can hold the others without a tag."""

    def schema(**more):
        union = {"anyOf": [{"$ref": f"#/$defs/{name}"} for name in ("leaf", "pair", "list")]}
        branches = {
            "leaf": fields("k", k={"const": "leaf"}, **more),
            "pair": fields("left", left=union, right=union),
            "list": fields("all", all={"type": "array", "items": union}),
        }
        return fields(top=union) | {"$defs": branches}

    assert labels(schema(), schema(size=NUMBER)) == [("/top/size", True)]


def test_each_of_many_fields_that_an_object_loses_is_a_change():
    keys = [f"k{n}" for n in range(30)]
    lost = ids(fields(**dict.fromkeys(keys, TEXT)), closed())
    assert lost == {f"/{key}: not allowed" for key in (*keys, "*")}


@pytest.mark.parametrize(
    ("types", "cause"), [(["string", "text"], '"text" is not'), (["null", "null"], "none twice")]
)
def test_a_wrong_list_of_types_is_refused_with_its_cause(types, cause):
    with pytest.raises(ToolError, match=cause):
        compare({}, {"type": types})


def test_closing_one_branch_is_one_change_whatever_keys_the_others_have():
    def schema(last):
        return tagged(last, *(fields(**{f"k{n}": TEXT}) for n in range(30)))

    (change,) = compare(schema(fields(a=TEXT)), schema(closed(a=TEXT)))["changes"]
    assert change["schemaPath"] == "/oneOf/0/properties/v/additionalProperties"
