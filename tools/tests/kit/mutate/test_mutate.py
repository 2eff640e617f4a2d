import json

import pytest

from computespec.kit.engine.locating import installed
from computespec.kit.mutate.edits.keywords import keyword_edits
from computespec.kit.mutate.edits.patterns import pattern_edits
from computespec.kit.mutate.suites.cases import CaseSuite
from support import assert_fits, computespec, computespec_json, edit_json
from tiny import write_tiny

SOURCE = "schemas/src/event/v1/event.schema.json"


@pytest.mark.parametrize(
    ("pattern", "left"),
    [
        ("^(a|bc)$", {"(a|bc)$", "^(a|bc)", "^(bc)$", "^(a)$"}),
        ("x|(?:y|)", {"(?:y|)", "x", "x|(?:)", "x|(?:y)"}),
        ("^.+a.*$", set()),
        (r"^\.+$", {r"\.+$", r"^\.+"}),
        (r"[^|$\]]\|\$\(", set()),
    ],
)
def test_a_pattern_loses_each_anchor_and_alternative(pattern, left):
    assert {each.pattern for each in pattern_edits(pattern)} == left


def test_a_dropped_alternative_comes_with_a_pattern_of_strings_that_take_it():
    lost = {each.words: each.lost for each in pattern_edits("^(a|b)(-(x|y)|z)?$")}
    assert lost["drop the alternative y"] == "^(a)(-(y))$"
    assert lost["drop the alternative b"] == "^(b)(-(x))?$"


def test_each_kind_of_edit_is_made_once_and_only_to_keywords():
    field = {"enum": ["x", "y"], "default": "x", "minLength": 0}
    schema = {"required": ["type"], "additionalProperties": False, "properties": {"type": field}}
    before = json.dumps(schema)
    edited = {edit.words: edit.apply(schema) for edit in keyword_edits(schema)}
    assert list(edited) == [
        "drop required type",
        "open the object",
        "drop enum",
        'remove "x" from enum',
        'remove "y" from enum',
        "change the default",
        "drop minLength",
        "raise minLength by one",
    ]
    assert edited["change the default"]["properties"]["type"] == {**field, "default": "y"}
    assert json.dumps(schema) == before


def test_trying_only_the_cases_that_an_edit_touches_misses_nothing(tmp_path):
    suite = CaseSuite(installed().family("blueprint/v1"), tmp_path)
    uncaught = [each for each in keyword_edits(suite.root) if not suite.catches(each)]
    assert uncaught, "the equivalent mutants of `size`"
    assert not any(suite.notices(suite.edited(each), suite.tests.all) for each in uncaught)


def tiny_with_field(folder, field):
    repository = write_tiny(folder)
    edit_json(repository / SOURCE, lambda schema: schema["properties"].update(added=field))
    assert computespec("bundle", cwd=repository).returncode == 0
    return repository


def mutate(repository, *options):
    status, report = computespec_json("mutate", *options, cwd=repository)
    assert_fits(report, "mutate")
    assert report["total"] == report["caught"] + sum(
        (report["excused"], report["equivalent"], report["undecided"], len(report["survivors"]))
    )
    return status, report


def test_drafts_catch_every_survivor_and_check_refuses_them(tmp_path):
    repository = tiny_with_field(
        tmp_path,
        {"type": "string", "enum": ["a", "bb", "cccc"], "maxLength": 3, "default": "a"},
    )
    status, report = mutate(repository, "--write")
    witnesses = {each["edit"]: each.get("witness") for each in report["survivors"]}
    assert status == 1
    assert witnesses["raise maxLength by one"]["added"] == "cccc"
    assert len(witnesses['remove "bb" from enum']) == 4, "the required fields and no more"
    assert "added" not in witnesses["change the default"]

    # No document is affected by these, and they need no excuse.
    status, report = mutate(repository)
    left = {each["edit"] for each in report["equivalentEdits"]}
    assert (status, left) == (0, {'remove "cccc" from enum', "lower maxLength by one", "drop type"})
    done = computespec("check", "cases", "drift", cwd=repository)
    assert (done.returncode, "is a draft" in done.stdout, "ok   drift" in done.stdout) == (
        1,
        True,
        True,
    )


def test_too_many_excuses_fail_and_so_does_one_for_a_real_change(tmp_path):
    repository = tiny_with_field(tmp_path, {"enum": list(range(30))})
    survivors = mutate(repository)[1]["survivors"]
    excused = [{"at": each["at"], "edits": [each["edit"]], "reason": "No."} for each in survivors]
    ledger = repository / "conformance/event/v1/excused-mutants.yaml"
    ledger.write_text(json.dumps({"excused": excused}))
    status, report = mutate(repository)
    assert (status, "more than 5%" in report["problems"][-1]) == (1, True)
    assert "affects some document" in report["problems"][0]
