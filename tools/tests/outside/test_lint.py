"""`lint` on schemas that others wrote. A second engine confirms each error, as it is written."""

import csv
import json
import statistics
from functools import cache
from pathlib import Path
from urllib.parse import quote, urljoin

import jsonschema
import pytest
import referencing.jsonschema

from computespec.kit.base import pointers
from computespec.kit.lint.run import Subject, lint
from kit.lint.audit import audit
from support import OUTSIDE_DATA

OUTSIDE = Path(OUTSIDE_DATA, "outside")
STORE = OUTSIDE / "schemastore"
FLAWED = sorted(STORE.glob("flawed/*.json"))
TESTED = [folder / f"{folder.name}.json" for folder in sorted(STORE.glob("tested/*"))]
EDITED = [folder / "new" / f"{folder.name}.json" for folder in sorted(STORE.glob("history/*"))]
KNOWN = {
    "compose/schema/compose-spec.json": [
        ("ignored-keyword", "/definitions/gpus/oneOf/1/additionalProperties"),
        ("loose-pattern", "/definitions/service/properties/pull_policy/pattern"),
    ],
    "osv/validation/schema.json": [("unchecked-field", "/properties/introduced")],
    "odcs/schema/odcs-json-schema-v3.1.0.json": [("invalid-default", "/format/default")],
    "oci/v1.3.0/schema/config-schema.json": [("broken-ref", "/ArrayOfUint32/items/$ref")],
    "cyclonedx/1.7.1/schema/bom-1.7.schema.json": [("invalid-example", "/cwes/examples/0")],
    "mcp/schema/2026-07-28/schema.json": [],
}
PLAIN_VALUES = [None, True, 0, 1, 0.5, "", "a", [], ["a"], {}]


@cache
def findings(path):
    report = lint([Subject(str(path))])
    assert report["complete"]
    return report["findings"]


def test_every_known_flaw_of_schemastore_is_named():
    with (STORE / "flawed/expected.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    for row in rows:
        found = (e for e in findings(STORE / "flawed" / row["file"]) if e["rule"] == row["rule"])
        assert any(pointers.within(each["schemaPath"], row["subschema"]) for each in found), row
    assert rows


@pytest.mark.parametrize("name", KNOWN)
def test_the_known_flaws_of_a_specification_are_named(name):
    found = findings(OUTSIDE / "specs" / name)
    for rule, ending in KNOWN[name]:
        assert any(each["rule"] == rule and each["schemaPath"].endswith(ending) for each in found)
    assert bool(found) == bool(KNOWN[name])


def test_the_median_schema_gets_at_most_one_finding():
    assert statistics.median(len(findings(path)) for path in TESTED) <= 1


def scalars_in(value):
    if not isinstance(value, dict | list):
        return [value]
    entries = value.values() if isinstance(value, dict) else value
    return [scalar for each in entries for scalar in scalars_in(each)]


@cache
def engine(path):
    """python-jsonschema, with the file's neighbours."""
    schema = json.loads(path.read_text())
    address = schema.get("$id", schema.get("id", path.as_uri())).removesuffix("#")
    files = [
        (urljoin(address, f.name), json.loads(f.read_text())) for f in path.parent.glob("*.json")
    ]
    kind = jsonschema.validators.validator_for(schema)
    draft = referencing.jsonschema.specification_with(kind.META_SCHEMA["$schema"])
    registry = referencing.Registry().with_contents(
        [*files, (address, schema)], default_specification=draft
    )
    return schema, lambda at, value: [
        kind({"$ref": f"{address}#{quote(at)}"}, registry=registry).is_valid(value)
    ]


def test_no_error_is_contradicted():
    paths = [*FLAWED, *TESTED, *EDITED, *(OUTSIDE / "specs" / name for name in KNOWN)]
    errors = [each for path in paths for each in findings(path) if each["severity"] == "error"]
    for finding in errors:
        schema, accepts = engine(Path(finding["file"]))
        near = pointers.resolve(schema, finding["schemaPath"])
        audit(finding, schema, accepts, [*PLAIN_VALUES, *scalars_in(near)])
    assert len(errors) > 100
