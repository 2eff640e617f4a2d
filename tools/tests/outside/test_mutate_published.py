"""`mutate --write` on published schemas. A stock engine judges the files, by the author's draft."""

import json
from pathlib import Path

import pytest
from jsonschema.validators import validator_for
from referencing import Registry, Resource

from computespec.kit.conform.corpus.verdicts import SchemaTests
from computespec.kit.engine.bare import bare_family
from computespec.kit.mutate.schema_run import mutate_schema
from support import OUTSIDE_DATA

TESTED = Path(OUTSIDE_DATA, "outside/schemastore/tested")


def stock_engines(folder):
    def neighbour(address):
        return Resource.from_contents(json.loads((folder / Path(address).name).read_bytes()))

    schema = neighbour(f"{folder.name}.json").contents
    engine, registry = validator_for(schema), Registry(retrieve=neighbour)
    checkers = (None, engine.FORMAT_CHECKER)
    return [engine(schema, registry=registry, format_checker=each) for each in checkers]


@pytest.mark.parametrize("folder", sorted(TESTED.iterdir()), ids=lambda each: each.name)
def test_no_written_test_is_wrong_and_few_edits_are_left(folder, tmp_path):
    family = bare_family(str(folder / f"{folder.name}.json"))
    tests = SchemaTests([str(folder / "valid")], [str(folder / "invalid")])
    report = mutate_schema(family, tests, out=tmp_path, seconds=600)
    for engine in stock_engines(folder):
        for path in map(Path, report["written"]):
            is_valid = engine.is_valid(json.loads(path.read_bytes()))
            assert is_valid == (path.parent.name == "valid"), path
    left = report["undecided"] + sum("draft" not in each for each in report["survivors"])
    # One edit of a very small schema is more than 2%.
    assert left <= max(0.02 * report["total"], 1)
