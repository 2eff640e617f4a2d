"""The loader on schemas that others wrote: restating one changes no verdict."""

import json
from pathlib import Path

import pytest

from computespec.kit.schemas.compiled import compile_schema
from computespec.kit.schemas.loading import Sources, load_file, load_value
from computespec.kit.schemas.subschemas import subschemas
from support import OUTSIDE_DATA

OUTSIDE = Path(OUTSIDE_DATA, "outside")
SUITE = OUTSIDE / "json-schema-test-suite"


@pytest.mark.parametrize("draft", ["draft4", "draft6", "draft7", "draft2019-09", "draft2020-12"])
def test_every_required_test_of_a_draft_gets_its_verdict(draft):
    sources = Sources(dialect=draft, mirrors={"http://localhost:1234/": str(SUITE / "remotes")})
    wrong, tried = [], 0
    for path in sorted((SUITE / "tests" / draft).glob("*.json")):
        for group in json.loads(path.read_text()):
            schema = load_value(group["schema"], f"{path.name}: {group['description']}", sources)
            assert not schema.unresolved
            accepts = compile_schema(schema.root).is_valid
            tried += len(group["tests"])
            wrong += [
                (path.name, group["description"], test["description"])
                for test in group["tests"]
                if accepts(test["data"]) != test["valid"]
            ]
    assert tried > 500
    assert wrong == []


def test_every_keyword_of_a_published_schema_is_traced_to_its_file():
    store = OUTSIDE / "schemastore"
    folders = [*store.glob("history/*/*"), *store.glob("tested/*")]
    assert len(folders) > 100
    for folder in folders:
        name = folder.parent.name if folder.name in ("old", "new") else folder.name
        schema = load_file(str(folder / f"{name}.json"))
        for pointer, node in subschemas(schema.root):
            for keyword in node.keys() & {"type", "enum", "pattern", "required", "maximum"}:
                assert schema.origin(f"{pointer}/{keyword}").value == node[keyword]
