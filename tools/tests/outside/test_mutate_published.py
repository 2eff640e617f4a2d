"""`mutate --write` on published schemas. A stock engine judges the tests, by the author's draft."""

import json
from pathlib import Path

import pytest
from jsonschema.validators import validator_for
from referencing import Registry, Resource

from computespec.testing import mutate
from support import OUTSIDE_DATA

TESTED = Path(OUTSIDE_DATA, "outside/schemastore/tested")
SPECS = Path(OUTSIDE_DATA, "outside/specs")


def stock_engines(path):
    def neighbour(address):
        return Resource.from_contents(json.loads(path.with_name(Path(address).name).read_bytes()))

    schema = neighbour(path.name).contents
    engine, registry = validator_for(schema), Registry(retrieve=neighbour)
    checkers = (None, engine.FORMAT_CHECKER)
    return [engine(schema, registry=registry, format_checker=each) for each in checkers]


def written_and_judged(schema, out, **tests):
    report = mutate(schema, out=out, **tests)
    written = json.loads(out.read_bytes())["tests"] if report["written"] else []
    assert len({each["description"] for each in written}) == len(written)
    for engine in stock_engines(schema):
        for test in written:
            assert engine.is_valid(test["data"]) == test["valid"], test
    return report


@pytest.mark.parametrize("folder", sorted(TESTED.iterdir()), ids=lambda each: each.name)
def test_no_written_test_is_wrong_and_few_edits_are_left(folder, tmp_path):
    tests = {verdict: folder / verdict for verdict in ("valid", "invalid")}
    report = written_and_judged(folder / f"{folder.name}.json", tmp_path / "t.json", **tests)
    left = report["undecided"] + sum("draft" not in each for each in report["survivors"])
    # One edit of a very small schema is more than 2%.
    assert left <= max(0.02 * report["total"], 1)


def test_the_tests_of_osv_pin_no_event_with_a_number_and_a_second_run_keeps_them(tmp_path):
    schema, out = SPECS / "osv/validation/schema.json", tmp_path / "t.json"
    assert written_and_judged(schema, out)["scoreAfterWriting"] == 100
    before = out.read_bytes()
    events = [
        event
        for test in json.loads(before)["tests"]
        for affected in (test["valid"] and test["data"].get("affected")) or ()
        for each in affected.get("ranges", ())
        for event in each["events"]
    ]
    assert {type(value) for event in events for value in event.values()} == {str}
    assert (mutate(schema, out=out)["score"], out.read_bytes()) == (100, before)


def test_the_definitions_of_mcp_are_mutated_by_their_folders_of_examples():
    version = SPECS / "mcp/schema/2026-07-28"
    report = mutate(version / "schema.json", valid=version / "examples")
    assert (report["problems"], report["undecided"], report["caught"] > 0) == ([], 0, True)
    assert "#/$defs/ClientRequest" in {each["target"] for each in report["survivors"]}
