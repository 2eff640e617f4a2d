"""The drafts of a family with prose, and the cases that `new-case` makes of them."""

import json
import shutil

import pytest

from computespec.cli.main import main
from computespec.kit.authoring.generated import refresh
from computespec.kit.engine.specification import Specification
from computespec.kit.mutate.family_run import mutate
from support import edit_json, write_files
from tiny import event, write_tiny


@pytest.fixture
def root(tmp_path):
    return write_tiny(tmp_path)


def survivors_with(root, **fields):
    source = root / "schemas/src/event/v1/event.schema.json"
    edit_json(source, lambda schema: schema["properties"].update(fields))
    refresh(Specification(root))
    report = mutate(Specification(root).families, write=True)
    return {each["edit"]: each for each in report["survivors"]}


def metadata(folder):
    return json.loads((folder / "metadata.json").read_text())


def test_every_draft_has_its_envelope(root):
    for folder in (root / "conformance/event/v1").glob("*/*"):
        if metadata(folder)["expected"] == "pass":
            shutil.rmtree(folder)
    survivors = survivors_with(root, room={"type": "object", "required": ["a", "b"]})
    assert survivors["drop required a"]["witness"]["room"].keys() == {"b"}
    for each in survivors.values():
        assert each["witness"].keys() >= {"version", "start", "end"}


def test_a_limit_gets_a_passing_draft_that_keeps_the_semantic_rules(root):
    # The least `start` is after the least `end`, so the smallest document runs backwards.
    fields = {"start": {"type": "integer", "minimum": 1}, "end": {"type": "integer", "minimum": -1}}
    survivors = survivors_with(root, **fields, seats={"maximum": 9})
    lowered = survivors["lower maximum by one"]
    assert (lowered["witness"]["seats"], metadata(root / lowered["draft"])["expected"]) == (
        9,
        "pass",
    )
    # No valid event ends at -1.
    raised = survivors["raise minimum by one"]
    assert (raised["at"], "draft" in raised) == ("#/properties/end", False)


def test_drafts_are_counted_and_leave_the_run_failing_until_they_are_confirmed(root, capsys):
    source = root / "schemas/src/event/v1/event.schema.json"
    edit_json(source, lambda schema: schema["properties"].update(seats={"type": "integer"}))
    refresh(Specification(root))
    assert main(["mutate", "--write", "--spec", str(root)]) == 1
    last = capsys.readouterr().out.splitlines()[-1]
    assert last.startswith("Wrote 1 draft for 1 of 1 survivor. `computespec check cases`")


def test_a_drafts_effective_values_go_into_the_new_case(root):
    draft = root / survivors_with(root, seats={"default": 4})["change the default"]["draft"]
    words = ["new-case", "event", "BASE-SHAPE-001", "four-seats", "--passing", "--spec", str(root)]
    assert main([*words, "--from", str(draft / "case.yaml")]) == 0
    (case,) = draft.parent.glob("*-four-seats")
    assert metadata(case)["effective"] == {"/seats": 4}


def test_passing_refuses_a_document_that_fails(root, capsys):
    write_files(root, {"late.yaml": event(end=0)})
    words = ["new-case", "event", "EVENT-TIME-001", "late", "--passing", "--spec", str(root)]
    assert main([*words, "--from", str(root / "late.yaml")]) == 2
    assert "late.yaml:4:" in capsys.readouterr().err
    assert not list(root.glob("conformance/*/*/*/*-late"))


def test_the_gate_wants_an_excuse_for_an_undecided_edit_and_none_for_an_equivalent(root, capsys):
    assert survivors_with(root, note={"minLength": 0, "maxItems": 0}).keys() == {
        "raise minLength by one",
        "drop maxItems",
        "raise maxItems by one",
    }
    refresh(Specification(root))
    assert main(["check", "mutation", "--spec", str(root)]) == 0
    survivors_with(root, unused={"not": {}, "properties": {"a": {"default": 1}}})
    refresh(Specification(root))
    assert main(["check", "mutation", "--spec", str(root)]) == 1
    assert "'change the default', and it is not proved" in capsys.readouterr().out
