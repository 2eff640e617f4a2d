"""`diff` lists each edit once, by field."""

from pathlib import Path

import pytest

from computespec import compat
from kit.compat.refactors import REFACTORS
from support import commit_all, write_files

TEXT, WHOLE, PAIR = {"type": "string"}, {"type": "integer"}, ("old.json", "new.json")
SHORT, CLOSED = TEXT | {"maxLength": 3}, {"additionalProperties": False}


def fields(**properties):
    return {"type": "object", "properties": properties}


def listed(old, new):
    changes = compat.diff(old, new)["changes"]
    return [(each["change"], each["paths"][0], each.get("verdict")) for each in changes]


@pytest.mark.parametrize(
    ("old", "new", "change", "path", "verdict"),
    [
        (TEXT, SHORT, "narrowed", "/a", "breaking"),
        (SHORT, TEXT, "widened", "/a", "compatible"),
        (SHORT, SHORT | {"maxLength": 4}, "widened", "/a", "compatible"),
        (TEXT, WHOLE, "changed", "/a", "breaking"),
        ({"enum": [1, 2]}, {"enum": [2, 3]}, "changed", "/a", "breaking"),
        ({"items": TEXT}, {"items": SHORT}, "narrowed", "/a/*", "breaking"),
        (
            {"additionalProperties": TEXT},
            {"additionalProperties": SHORT},
            "narrowed",
            "/a/*",
            "breaking",
        ),
        (fields(b=TEXT), fields(b=TEXT) | {"required": ["b"]}, "narrowed", "/a/b", "breaking"),
        (fields() | CLOSED, fields(b=fields(c=TEXT)) | CLOSED, "added", "/a/b", "compatible"),
        (fields(), fields(b=TEXT) | {"required": ["b"]}, "added", "/a/b", "breaking"),
        (fields(b=fields(c=TEXT)), fields(), "removed", "/a/b", "compatible"),
        (fields(b=TEXT) | CLOSED, fields() | CLOSED, "removed", "/a/b", "breaking"),
        (fields(b=TEXT), fields(b=False), "removed", "/a/b", "breaking"),
        (TEXT, TEXT | {"deprecated": True}, "deprecated", "/a", None),
        (TEXT | {"default": "x"}, TEXT | {"default": "y"}, "default", "/a", None),
        (TEXT | {"default": 1}, TEXT | {"default": True}, "default", "/a", None),
        (TEXT, TEXT | {"description": "A."}, "documentation", "/a", None),
        (TEXT, TEXT | {"format": "date"}, "changed", "/a", None),
        (TEXT, TEXT | {"x-unit": "s"}, "changed", "/a", None),
        (TEXT, TEXT | {"pattern": r"^(a*)\1b$"}, "narrowed", "/a", "breaking"),
    ],
)
def test_one_edit_is_one_entry(old, new, change, path, verdict):
    assert listed(fields(a=old), fields(a=new)) == [(change, path, verdict)]


def test_a_break_has_a_witness_and_an_enum_names_its_members():
    old, new = fields(a={"enum": ["x", "y"]}), fields(a={"enum": ["y", "z"]})
    (change,) = compat.diff(old, new)["changes"]
    assert (change["witness"], change["lost"], change["gained"]) == ({"a": "x"}, ["x"], ["z"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (fields(a=SHORT), fields(a={"$ref": "#/$defs/s"}) | {"$defs": {"s": SHORT}}),
        (fields(a=TEXT, b=TEXT), {"allOf": [fields(b=TEXT), fields(a=TEXT)]}),
        (WHOLE | {"minimum": 1}, WHOLE | {"exclusiveMinimum": 0}),
        ({"enum": ["a"]}, TEXT | {"const": "a"}),
        ({"type": ["string", "null"]}, {"oneOf": [{"type": "null"}, TEXT]}),
        (TEXT | {"pattern": "^[0-9]+$"}, TEXT | {"pattern": r"^\d\d*$"}),
        (fields(a=TEXT), {"type": "object", "patternProperties": {"^a$": TEXT}}),
        (TEXT, TEXT | {"minLength": 0, "deprecated": False}),
        (fields(), fields() | {"additionalProperties": True, "required": []}),
        (
            {"$schema": "http://json-schema.org/draft-04/schema#", "items": [fields(a=TEXT)]},
            {"prefixItems": [fields(a=TEXT)]},
        ),
    ],
)
def test_a_refactor_lists_nothing(old, new):
    assert listed(old, new) == listed(new, old) == []


@pytest.mark.parametrize("refactor", REFACTORS)
def test_a_refactor_hides_no_edit(refactor):
    def schema(note):
        kind = {"enum": ["a", "b"]}
        return fields(kind=kind, note={"$ref": "#/$defs/n"}) | {"$defs": {"n": note}}

    changes = [e for e in listed(schema(TEXT), refactor(schema(SHORT))) if e[0] != "documentation"]
    assert changes == [("narrowed", "/note", "breaking")]


@pytest.mark.parametrize(
    "edited", [fields(n=SHORT), fields(n=TEXT, m=TEXT), fields(), fields(n=TEXT | {"default": ""})]
)
def test_an_edit_to_a_shared_definition_is_one_entry_led_by_its_shortest_path(edited):
    def schema(definition):
        use = {"$ref": "#/$defs/d"}
        deep = {f"a{number}": fields(b={"items": use}) for number in range(20)}
        return fields(**deep, z=use) | {"$defs": {"d": definition}}

    (change,) = compat.diff(schema(fields(n=TEXT)), schema(edited))["changes"]
    assert (change["paths"][0][:3], len(change["paths"])) == ("/z/", 21)


def test_each_removed_field_has_a_witness_of_its_own():
    others = {"additionalProperties": TEXT}
    changes = compat.diff(fields(a=WHOLE, b=WHOLE) | others, fields() | others)["changes"]
    assert [(each["paths"], list(each["witness"])) for each in changes] == [
        (["/a"], ["a"]),
        (["/b"], ["b"]),
    ]


def test_new_properties_in_the_branches_of_an_open_union_are_all_placed():
    union = {"anyOf": [fields(a=TEXT, b=TEXT), fields(b=TEXT, c=TEXT), fields(a=TEXT, d=TEXT)]}
    report = compat.diff(fields(), union)
    assert report["complete"]
    assert {each["paths"][0] for each in report["changes"]} == {"/a", "/b", "/c", "/d"}


def test_the_markdown_is_a_section_of_a_changelog(diff):
    described = TEXT | {"description": "Who <b>pays</b> for it. More on that."}
    old, new = fields(a=TEXT, **{"`b`": TEXT}) | CLOSED, fields(a=TEXT, c=described) | CLOSED
    write_files(Path(), {"old.json": old, "new.json": new})
    status, page = diff(*PAIR, format="markdown")
    assert (status, page.split("\n\n")[:3]) == (
        0,
        ["### Removed", "- **Breaking:** `` /`b` ``", "### Added"],
    )
    assert "- `/c`: Who " in page and "<b>" not in page and "More on that" not in page


def test_an_entry_is_placed_in_the_file_that_has_the_edit(diff, tmp_path):
    commit_all(write_files(tmp_path, {"s.json": fields(a={"$ref": "t.json"}), "t.json": TEXT}))
    write_files(tmp_path, {"t.json": SHORT, "fresh.json": TEXT})
    status, report = diff("--against=HEAD", "s.json", "fresh.json")
    places = [(each["change"], each["file"], each["line"]) for each in report["changes"]]
    assert (status, places) == (0, [("narrowed", "t.json", 3), ("added", "fresh.json", 1)])
    assert diff("--against=HEAD", "s.json", format="github")[1].startswith("::warning file=t.json")


def test_a_list_that_the_time_cut_short_says_so_and_calls_nothing_compatible():
    report = compat.diff(fields(a=TEXT, b=TEXT), fields(a=SHORT), seconds=1e-9)
    assert not report["complete"]
    assert "compatible" not in [each.get("verdict") for each in report["changes"]]


def test_a_flawed_keyword_is_undecided_and_hides_no_other_change():
    new = fields(a=SHORT, b={"maximum": "n/a"})
    assert listed(fields(a=TEXT, b={}), new) == [
        ("narrowed", "/a", "breaking"),
        ("changed", "/b", "unknown"),
    ]


@pytest.mark.parametrize("new", ["{", {"name": "a document"}])
def test_what_cannot_be_compared_is_status_2(diff, new):
    write_files(Path(), {"old.json": TEXT, "new.json": new})
    assert diff(*PAIR)[0] == 2
