"""An accept entry, or `--allow-new-properties`, passes what was reviewed and nothing later."""

import pytest

from computespec.compat import compare
from support import write_files

TEXT, WHOLE = {"type": "string"}, {"type": "integer"}
SHORT, CLOSED = TEXT | {"maxLength": 3}, {"additionalProperties": False}


def fields(**properties):
    return {"type": "object", "properties": properties}


def shared(definition, count):
    uses = {f"f{number:02}": {"$ref": "#/$defs/p"} for number in range(count)}
    return fields(**uses) | {"$defs": {"p": definition}}


def tagged(**branches):
    each = (
        fields(kind={"const": tag}, a=a) | {"required": ["kind"]} for tag, a in branches.items()
    )
    return {"oneOf": list(each)}


def accept_file(folder, report):
    entries = {name: "Reviewed." for each in report["changes"] for name in each["toAccept"]}
    return write_files(folder, {"accept.yaml": entries}) / "accept.yaml"


@pytest.mark.parametrize(
    ("first", "second", "third"),
    [
        ({}, CLOSED | {"patternProperties": {"^x-": {}}}, CLOSED),
        (
            CLOSED | {"patternProperties": {"^a": {}, "^b": {}}},
            CLOSED | {"patternProperties": {"^a": {}}},
            CLOSED,
        ),
        (fields(a={}, b={}) | CLOSED, fields(a={}) | CLOSED, CLOSED),
        ({"enum": [1, 2, 3]}, {"enum": [1, 2]}, {"enum": [1]}),
        (tagged(x=TEXT, y=TEXT), tagged(x=SHORT, y=TEXT), tagged(x=SHORT, y=SHORT)),
        (
            {"prefixItems": [{}]},
            {"prefixItems": [{}, {}], "items": False},
            {"prefixItems": [{}], "items": False},
        ),
        ({}, {"prefixItems": [{}], "items": TEXT}, {"items": TEXT}),
        ({}, fields(a={}) | {"additionalProperties": TEXT}, {"additionalProperties": TEXT}),
        (
            {},
            fields(a={}, b={}) | {"unevaluatedProperties": False},
            fields(a={}) | {"unevaluatedProperties": False},
        ),
        (
            {},
            {"if": {"required": ["a"]}, "then": {"required": ["z"]}},
            {"if": {"required": ["b"]}, "then": {"required": ["z"]}},
        ),
        ({}, {"dependentRequired": {"a": ["z"]}}, {"dependentRequired": {"b": ["z"]}}),
        ({}, {"not": {"const": 1}}, {"not": {"enum": [1, 2]}}),
        ({}, {"propertyNames": {"maxLength": 5}}, {"propertyNames": {"maxLength": 4}}),
        (fields(), fields(a=TEXT), fields(a=SHORT)),
        ({"$defs": {"A": {}, "B": {}}}, {"$defs": {"A": {}}}, {"$defs": {}}),
    ],
)
def test_an_entry_does_not_swallow_the_next_break(tmp_path, first, second, third):
    accept = accept_file(tmp_path, compare(first, second))
    assert compare(first, second, accept=accept)["passed"]
    assert not compare(second, third, accept=accept)["passed"]
    assert not compare(first, third, accept=accept)["passed"]


def test_one_edit_has_one_id_which_counts_its_fields(tmp_path):
    needy = {"required": ["name"]}
    report = compare(shared({}, 40), shared(needy, 40))
    (change,) = report["changes"]
    assert (len(change["ids"]), len(change["paths"])) == (1, 40)
    assert change["ids"][0].startswith('/f00 and 39 more: required "name"')
    accept = accept_file(tmp_path, report)
    assert compare(shared({}, 40), shared(needy, 40), accept=accept)["passed"]
    assert not compare(shared({}, 41), shared(needy, 41), accept=accept)["passed"]


def test_the_entries_that_the_first_release_asked_for_still_pass(tmp_path):
    entries = {f'/f{number:02}: required "name"': "Reviewed." for number in range(12)}
    accept = write_files(tmp_path, {"accept.yaml": entries}) / "accept.yaml"
    assert compare(shared({}, 40), shared({"required": ["name"]}, 40), accept=accept)["passed"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (fields(a={}), fields(a=WHOLE)),
        ({"required": ["a"]}, fields(a=WHOLE) | {"required": ["a"]}),
        ({"patternProperties": {"^a$": {}}}, fields(a=WHOLE)),
        ({"propertyNames": {"enum": ["a"]}}, fields(a=WHOLE) | {"propertyNames": {"enum": ["a"]}}),
        ({"dependentRequired": {"b": ["a"]}}, fields(a=WHOLE)),
        ({"anyOf": [{"required": ["a"]}, {"required": ["b"]}]}, fields(a=WHOLE)),
        ({"additionalProperties": TEXT}, fields(a=WHOLE)),
        ({}, fields(a={"enum": []})),
        ({}, fields(a={"not": {}})),
        ({}, fields(a=TEXT | {"minLength": 2, "maxLength": 1})),
        ({}, fields(a=WHOLE) | {"required": ["a"]}),
    ],
)
def test_a_key_that_was_named_or_is_now_banned_is_no_new_property(old, new):
    assert not compare({"type": "object"} | old, new, allow_new_properties=True)["passed"]


def test_failing_changes_are_all_shown_and_accepted_ones_only_counted(compat, tmp_path):
    narrowed, fresh = ({f"{letter}{n}": SHORT for n in range(30)} for letter in "ab")
    old = fields(**dict.fromkeys(narrowed, TEXT))
    write_files(tmp_path, {"old.json": old, "new.json": fields(**fresh, **narrowed)})
    output = compat("old.json", "new.json", "--allow-new-properties", format="text")[1]
    assert (output.count("\n  witness: "), "accepted: " in output) == (30, False)
    assert output.endswith("30 breaking changes and 30 accepted changes\n")
