"""`computespec.validate`, as a program calls it."""

import pytest

from computespec import ToolError, validate
from computespec.kit.library import load_schema
from support import write_files
from tiny import write_tiny

SCHEMA = {"properties": {"port": {"type": "integer"}}}


def verdicts(report):
    return [each["valid"] for each in report["results"]]


def test_a_schema_may_be_a_path_a_value_or_loaded(tmp_path):
    write_files(tmp_path, {"s.json": SCHEMA, "a.yaml": "port: 1", "b.yaml": "port: x"})
    files = [tmp_path / "a.yaml", tmp_path / "b.yaml"]
    for schema in (tmp_path / "s.json", SCHEMA, load_schema(SCHEMA)):
        assert verdicts(validate(files, schema=schema)) == [True, False]
    assert verdicts(validate(*files, schema=False)) == [False, False]


def test_a_specification_is_named_by_its_folder(tmp_path):
    write_tiny(tmp_path)
    write_files(tmp_path, {"a.event.yaml": "{}"})
    [result] = validate(tmp_path / "a.event.yaml", spec=tmp_path)["results"]
    assert (result["family"], result["valid"]) == ("event", False)
    with pytest.raises(ToolError, match="only one of"):
        validate(tmp_path, spec=tmp_path, schema=SCHEMA)
