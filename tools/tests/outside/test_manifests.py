"""One short manifest and one `check` cover each published specification, in its own layout."""

import json
import shutil
from pathlib import Path

import pytest

from computespec.cli.main import main
from support import OUTSIDE_DATA

SPECS = Path(OUTSIDE_DATA, "outside", "specs")
MANIFESTS = Path(__file__).with_name("manifests")
# The gates that have something to look at. Each one that fails has a fault that it has to name.
GATES = {
    "compose": {"lint": None, "examples": "05-services.md:1715:5"},
    "cyclonedx": {"lint": "invalid-example", "tests": None, "mutation": None, "compat": "KMAC"},
    "gateway-api": {"lint": None, "compat": None},
    "mcp": {"lint": None, "tests": None, "mutation": None, "compat": "InitializeRequest"},
    "oci": {"lint": None, "tests": None, "mutation": None, "compat": "/zos/devices"},
    "odcs": {"lint": '"i32"', "tests": None, "mutation": None, "compat": "customProperties"},
    "osv": {"lint": None},
}


@pytest.mark.parametrize("name", sorted(each.name for each in SPECS.iterdir() if each.is_dir()))
def test_one_check_looks_at_all_that_a_specification_has(name, tmp_path, monkeypatch, capsys):
    manifest = (MANIFESTS / f"{name}.toml").read_text()
    assert len(manifest.splitlines()) <= 15
    monkeypatch.chdir(shutil.copytree(SPECS / name, tmp_path / name, copy_function=shutil.copyfile))
    Path("computespec.toml").write_text(manifest)
    status = main(["check", "--format", "json"])
    gates = json.loads(capsys.readouterr().out)["gates"]
    problems = {each["name"]: "\n".join(each["problems"]) for each in gates if not each["skipped"]}
    assert list(problems) == list(GATES[name])
    for gate, fault in GATES[name].items():
        assert fault in problems[gate] if fault else not problems[gate], problems[gate]
    assert status == int(any(GATES[name].values()))
