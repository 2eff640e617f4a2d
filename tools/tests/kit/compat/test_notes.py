"""What `compat` remarks on, though no document breaks."""

import pytest

from computespec.compat import compare
from support import write_files

TEXT = {"type": "string"}


def fields(**properties):
    return {"type": "object", "properties": properties}


@pytest.mark.parametrize(
    "wrap",
    [
        lambda node: node,
        lambda node: fields(a=node),
        lambda node: {"items": {"anyOf": [node, {"type": "null"}]}},
        lambda node: {"if": node, "then": {"minLength": 1}},
        lambda node: {"propertyNames": node},
        lambda node: fields(a={"$ref": "#/$defs/a"}) | {"$defs": {"a": node}},
    ],
)
@pytest.mark.parametrize(("old", "new"), [({}, {"x-max": 1}), ({"x-max": 2}, {"x-max": 1})])
def test_an_unknown_keyword_that_changes_is_named(wrap, old, new):
    report = compare(wrap(TEXT | old), wrap(TEXT | new))
    assert (report["verdict"], "x-max" in report["notes"][0]) == ("compatible", True)


def test_a_change_far_into_a_long_value_is_shown():
    old, new = (TEXT | {"x-rule": "a" * 200 + each} for each in ("before", "after"))
    (note,) = compare(old, new)["notes"]
    assert "before" in note and "after" in note


def test_a_field_that_an_open_object_loses_is_said_to_be_ignored():
    report = compare(fields(a=fields(b=TEXT)), fields(a=fields()))
    assert report["verdict"] == "compatible"
    assert report["notes"] == [
        "/a/b is no longer declared, so a value that is set there is now ignored"
    ]


@pytest.mark.parametrize("reference", ["#definitions/x", "#/$defs/gone", "gone.json"])
def test_a_broken_reference_is_unknown_in_the_old_side_only(compat, tmp_path, reference):
    broken = {"$ref": reference}
    files = {"old.json": fields(a=broken), "any.json": fields(a={}), "text.json": fields(a=TEXT)}
    write_files(tmp_path, files)
    verdicts = [compat("old.json", each)[1]["verdict"] for each in ("any.json", "text.json")]
    assert verdicts == ["compatible", "unknown"]
    assert compat("any.json", "old.json")[0] == 2


def test_a_field_that_unevaluated_properties_now_refuses_is_named():
    old, new = (
        fields(s=each | {"unevaluatedProperties": False}) for each in (fields(loc=TEXT), fields())
    )
    assert [each["message"] for each in compare(old, new)["changes"]] == [
        "/s/loc is no longer allowed"
    ]
