"""A specification that is started from a published schema judges that schema's own test files."""

import json
from pathlib import Path

import pytest

from computespec import validate
from computespec.cli.main import main
from computespec.kit.engine.explaining.search import find_violations
from computespec.kit.engine.specification import Specification
from computespec.kit.schemas.compiled import Application, CompiledSchema
from computespec.kit.schemas.loading import load_value
from support import OUTSIDE_DATA

FOLDERS = sorted(Path(OUTSIDE_DATA, "outside", "schemastore", "tested").iterdir())


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_published_schema_is_adopted(folder, tmp_path, capsys):
    schema = folder / f"{folder.name}.json"
    assert main(["init", str(tmp_path), "--family", "config", "--schema", str(schema)]) == 0
    sound = ["layout", "drift", "prose", "cases", "conformance"]
    assert main(["check", "--spec", str(tmp_path), *sound]) == 0, capsys.readouterr().out

    for verdict in ("valid", "invalid"):
        files = [path for path in folder.glob(f"{verdict}/*") if path.suffix != ".toml"]
        report = validate(*files, spec=Specification(tmp_path))
        assert report["errors"] == []
        # An invalid file may fail by `format` alone, which asserts nothing.
        if verdict == "valid":
            assert [each["file"] for each in report["results"] if not each["valid"]] == []


@pytest.mark.parametrize("draft", ["draft2019-09", "draft2020-12"])
@pytest.mark.parametrize("keyword", ["unevaluatedProperties", "unevaluatedItems"])
def test_a_fault_is_placed_exactly_where_the_test_suite_refuses(draft, keyword):
    [path] = Path(OUTSIDE_DATA, "outside", "json-schema-test-suite").rglob(
        f"{draft}/{keyword}.json"
    )
    for group in json.loads(path.read_text()):
        schema = CompiledSchema(load_value(group["schema"]).root)
        for test in group["tests"]:
            found = list(find_violations(schema, Application(schema.root, test["data"], "")))
            assert bool(found) != test["valid"], (group["description"], test["description"])
