"""`validate --schema` on schemas and documents that others wrote."""

import json
from pathlib import Path

import pytest

from computespec.cli.main import main
from computespec.kit.base import pointers
from computespec.kit.base.files import json_bytes
from computespec.kit.reading import JSON, read
from support import OUTSIDE_DATA

SUITE = Path(OUTSIDE_DATA, "outside", "json-schema-test-suite")
FOLDERS = sorted(Path(OUTSIDE_DATA, "outside", "schemastore", "tested").iterdir())


def results(capsys, schema, *words):
    status = main(["validate", "--format", "json", "--schema", *map(str, (schema, *words))])
    out, err = capsys.readouterr()
    assert status < 2, err
    return json.loads(out)["results"]


def assert_placed(result):
    assert any(each["severity"] == "error" for each in result["diagnostics"]) != result["valid"]
    for each in result["diagnostics"]:
        lines = Path(result["file"]).read_bytes().splitlines() or [b""]
        assert each["column"] <= len(lines[each["line"] - 1]) + 1
        assert each["schema"]["line"] or each["schema"]["file"].startswith("http")
        assert "match the schema" not in each["message"]


@pytest.mark.parametrize("draft", ["draft4", "draft6", "draft7", "draft2019-09", "draft2020-12"])
def test_every_required_test_gets_its_verdict_and_a_place(draft, tmp_path, capsys):
    options = ["--dialect", draft, "--resolve", f"http://localhost:1234/={SUITE / 'remotes'}"]
    tried = 0
    for path in sorted((SUITE / "tests" / draft).glob("*.json")):
        for group in read(path.read_bytes(), JSON, exact_numbers=True).value:
            schema, tests = tmp_path / "schema.json", group["tests"]
            schema.write_bytes(json_bytes(group["schema"]))
            files = [tmp_path / f"{number}.json" for number in range(len(tests))]
            for file, test in zip(files, tests, strict=True):
                file.write_bytes(json_bytes(test["data"]))
            for test, result in zip(tests, results(capsys, schema, *options, *files), strict=True):
                assert result["valid"] == test["valid"], (path, group["description"], test)
                assert_placed(result)
                for each in result["diagnostics"]:
                    pointers.resolve(test["data"], each["path"])
                tried += 1
    assert tried > 500


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_published_schema_judges_its_own_files(folder, capsys):
    for result in results(
        capsys, folder / f"{folder.name}.json", "--formats", *folder.glob("*valid")
    ):
        assert result["valid"] == (Path(result["file"]).relative_to(folder).parts[0] == "valid")
        assert_placed(result)
