"""`load_schema` and the `Schema` that it gives."""

import datetime
import json

import pytest

from computespec.kit.base.errors import ToolError
from computespec.kit.library import load_schema
from support import write_files

PORT = {"type": "integer", "maximum": 65535}
SERVICE = {"properties": {"port": {"$ref": "#/$defs/port"}}, "$defs": {"port": PORT}}
LOOP = {}
LOOP["items"] = LOOP


def test_a_path_a_pointer_and_a_value_are_sources(tmp_path):
    path = write_files(tmp_path, {"c#1.json": json.dumps(SERVICE)}) / "c#1.json"
    for source in (path, str(path), SERVICE):
        schema = load_schema(source)
        assert [schema.is_valid({"port": port}) for port in (80, 65536)] == [True, False]
    part = load_schema(f"{path}#/$defs/port")
    assert [part.is_valid(value) for value in (80, {"port": 80})] == [True, False]
    assert [load_schema(each).is_valid(1) for each in (True, False)] == [True, False]


def test_errors_name_the_value_and_the_keyword():
    schema = load_schema(SERVICE)
    assert schema.errors({"port": 80}) == []
    [error] = schema.errors({"port": 65536})
    assert (error["code"], error["path"]) == ("ERR_BAD_VALUE", "/port")
    assert error["schema"]["pointer"] == "/$defs/port/maximum"


def test_the_options_are_those_of_the_commands(tmp_path):
    write_files(tmp_path, {"port.json": json.dumps({"$id": "urn:port", **PORT})})
    for reference, resolve in (
        ("urn:port", tmp_path),
        ("urn:port", [str(tmp_path / "port.json")]),
        ("https://example.org/v1/port.json", f"https://example.org/v1={tmp_path}"),
    ):
        assert not load_schema({"$ref": reference}, resolve=resolve).is_valid(65536)
    assert load_schema({"const": 1}, dialect="4").is_valid(2)
    assert load_schema({"format": "date"}).is_valid("x")
    assert not load_schema({"format": "date"}, formats=True).is_valid("x")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("absent.json", "absent.json"),
        ({"type": "text"}, '"text" is not'),
        ({"$ref": "urn:port"}, "unresolved"),
        ([], "not a schema"),
        ({"enum": [datetime.date(2020, 1, 1)]}, "not JSON"),
        (LOOP, "not JSON"),
    ],
)
def test_an_unusable_schema_is_refused_with_its_cause(source, cause):
    with pytest.raises(ToolError, match=cause):
        load_schema(source)


def test_a_value_that_json_lacks_is_refused_by_its_type():
    with pytest.raises(ToolError, match=r"not JSON.*date"):
        load_schema(SERVICE).errors({"port": datetime.date(2020, 1, 1)})


def test_lint_gives_the_findings_of_the_command():
    [finding] = load_schema({"type": "string", "default": 1}).lint()
    assert (finding["rule"], finding["schemaPath"]) == ("invalid-default", "/default")
