"""Schemas inside an API description or a CRD are read as their owners read them."""

import json

import pytest

from computespec.kit.base.errors import ToolError
from computespec.kit.library import load_schema
from support import write_files

TEXT = {"type": "string"}
NULLABLE = {**TEXT, "nullable": True}
INT_OR_STRING = {
    "x-kubernetes-int-or-string": True,
    "anyOf": [{"type": "integer"}, {"type": "string"}],
}
# With no `type`, only the first branch fits, since the default is filled in.
ADDRESS = {
    "properties": {"type": {"default": "IP"}},
    "oneOf": [
        {"required": ["type"], "properties": {"type": {"enum": ["IP"]}}, "maxProperties": 2},
        {"properties": {"type": {"not": {"enum": ["IP"]}}}},
    ],
}


def crd(kind="Tree", **versions):
    listed = [
        {
            "name": name,
            "served": name != "v0",
            "schema": {"openAPIV3Schema": {"properties": {"spec": spec}}},
        }
        for name, spec in versions.items()
    ]
    spec = {"group": "e.org", "names": {"kind": kind}, "versions": listed}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "spec": spec,
    }


def resource(version, spec, kind="Tree"):
    return {"apiVersion": f"e.org/{version}", "kind": kind, "spec": spec}


@pytest.mark.parametrize(
    ("head", "schema", "takes_null"),
    [
        ({"openapi": "3.0.3"}, NULLABLE, True),
        ({"openapi": 3.0}, NULLABLE, True),
        ({"openapi": "3.0.3"}, {**NULLABLE, "enum": ["a"]}, False),
        ({"openapi": "3.1.0"}, NULLABLE, False),
        ({"swagger": "2.0"}, {**TEXT, "x-nullable": True}, True),
        ({"swagger": "2.0"}, {"type": "file"}, False),
        ({}, {**NULLABLE, "$schema": "https://spec.openapis.org/oas/3.1/dialect/base"}, False),
    ],
)
def test_an_api_description_gives_its_schemas_their_dialect(tmp_path, head, schema, takes_null):
    api = head | {"components": {"schemas": {"A": schema}}}
    outer = {"$ref": "api.json#/components/schemas/A"}
    write_files(tmp_path, {"api.json": api, "outer.json": outer})
    for source in ("api.json#/components/schemas/A", "outer.json"):
        loaded = load_schema(f"{tmp_path}/{source}")
        assert [loaded.is_valid(each) for each in ("a", None, 1)] == [True, takes_null, False]


def test_nullable_asks_for_its_dialect():
    assert load_schema(NULLABLE, dialect="openapi-3.0").is_valid(None)
    assert not load_schema(NULLABLE).is_valid(None)


@pytest.mark.parametrize(
    ("schema", "good", "bad"),
    [
        (NULLABLE, None, 1),
        ({"x-kubernetes-int-or-string": True}, "5%", 1.5),
        ({**INT_OR_STRING, "nullable": True}, None, []),
        (
            {"type": "object", "nullable": True, "oneOf": [{"required": [k]} for k in "ab"]},
            None,
            {},
        ),
        ({"required": ["a", "b"], "properties": {"a": {"default": 1}}}, {"b": 1}, {"a": 1}),
        ({"x-kubernetes-embedded-resource": True}, resource("v1", 1), {"kind": "Pod"}),
        (ADDRESS, {"value": "192.0.2.1"}, {"value": "192.0.2.1", "a": 1, "b": 2}),
        ({"x-kubernetes-list-type": "set"}, [1, 2], [1, 1]),
        ({"minimum": 1, "exclusiveMinimum": True}, 2, 1),
        ({"format": "ipv4"}, "192.0.2.1", "host"),
        ({**TEXT, "format": "duration"}, "1h30m", 1),
        ({"pattern": r"\A[[:alpha:]]\pN\z"}, "a1", "Aa1z"),
    ],
)
def test_a_schema_in_a_crd_is_read_as_kubernetes_reads_it(tmp_path, schema, good, bad):
    write_files(tmp_path, {"crd.json": crd(v1=schema)})
    for loaded in (
        load_schema(tmp_path / "crd.json"),
        load_schema(f"{tmp_path}/crd.json#v1"),
        load_schema({"properties": {"spec": schema}}, dialect="kubernetes"),
    ):
        assert loaded.errors(resource("v1", good)) == []
        assert {each["path"] for each in loaded.errors(resource("v1", bad))} == {"/spec"}


def test_a_whole_file_of_crds_picks_a_served_version(tmp_path):
    stream = [
        {"kind": "Namespace"},
        crd(v0=TEXT, v1=TEXT, v2={"type": "integer"}),
        crd("Bush", v1={}),
    ]
    write_files(tmp_path, {"all.yaml": "\n---\n".join(map(json.dumps, stream))})
    schema = load_schema(tmp_path / "all.yaml")

    def faults(*arguments):
        return [(e["path"], e["schema"]["line"]) for e in schema.errors(resource(*arguments))]

    assert faults("v1", "a") == faults("v2", 1) == faults("v1", 1, "Bush") == []
    assert faults("v2", "a") == [("/spec", 3)]
    assert faults("v0", "a") == [("/apiVersion", 3)]
    assert faults("v2", 1, "Bush") == [("/apiVersion", 5)]
    assert faults("v1", 1, "Pod") == [("/kind", 3)]
    assert not load_schema(f"{tmp_path}/all.yaml#Tree/v1").is_valid({"spec": 1})
    with pytest.raises(ToolError, match=r"several versions .* #Tree/v2 or #Bush/v1"):
        load_schema(f"{tmp_path}/all.yaml#v1")
