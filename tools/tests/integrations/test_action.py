"""The action's step, run as GitHub's runner would run it."""

import json
import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
import yaml12

from integrations.runner_log import commands_in
from samples import ITEM, LISTING
from support import KEEP_BYTECODE, REPOSITORY, commit_all, git, program, replace_in, write_files
from tiny import write_tiny

ACTION = yaml12.parse_yaml((REPOSITORY / "action.yml").read_text())
[STEP] = [step for step in ACTION["runs"]["steps"] if "run" in step]
FAULTY = LISTING.replace("BETA", "GAMMA")


@pytest.fixture(scope="module")
def action(tmp_path_factory):
    runner = {"RUNNER_TEMP": str(tmp_path_factory.mktemp("runner temp"))}

    def run(workspace, environment=(), python=sys.executable, **inputs):
        values = {f"inputs.{name}": each["default"] for name, each in ACTION["inputs"].items()}
        values |= {f"inputs.{name.replace('_', '-')}": text for name, text in inputs.items()}
        values["steps.python.outputs.python-path"] = str(python)
        env = {name: values[text.strip("${} ")] for name, text in STEP["env"].items()}
        env |= {"GITHUB_ACTION_PATH": str(REPOSITORY), "GITHUB_WORKSPACE": str(workspace)}
        env |= {"GITHUB_BASE_REF": "", "GITHUB_STEP_SUMMARY": str(workspace / "summary.md")}
        env |= dict(environment)
        done = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", STEP["run"]],
            cwd=workspace,
            env={**os.environ, **KEEP_BYTECODE, **runner, **env},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        return done.returncode, done.stdout

    return run


def test_every_input_reaches_the_script_and_only_through_the_environment():
    assert "${{" not in STEP["run"]
    assert set(re.findall(r"inputs\.([a-z-]+)", str(STEP["env"]))) == set(ACTION["inputs"])


def test_the_linters_pass(tmp_path):
    subprocess.run([program("shellcheck"), REPOSITORY / "tools/action.sh"], check=True)
    schema = ["--builtin-schema", "vendor.github-actions", REPOSITORY / "action.yml"]
    subprocess.run([sys.executable, "-m", "check_jsonschema", *schema], check=True)
    names = ["action.yml", ".github/workflows/action.yml"]
    commit_all(write_files(tmp_path, {name: (REPOSITORY / name).read_text() for name in names}))
    subprocess.run([program("actionlint")], cwd=tmp_path, check=True)
    replace_in(tmp_path / "action.yml", "  sarif-file:", "  renamed:")
    done = subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True, text=True)
    assert '"sarif-file" is not defined' in done.stdout, "actionlint did not read the action"


@pytest.mark.provisioned
def test_it_installs_itself_and_passes_a_valid_item(action, tmp_path):
    write_files(
        tmp_path, {**ITEM, "venv.py": "raise SystemExit(9)", "pip.py": "raise SystemExit(9)"}
    )
    status, log = action(tmp_path)
    assert (status, commands_in(log)) == (0, []), log
    assert "3 documents checked: 3 valid" in log


@pytest.mark.provisioned
def test_a_finding_fails_it_and_reaches_every_report(action, tmp_path):
    write_files(tmp_path, {"a b/x.yaml": FAULTY, "a b/old/x.yaml": FAULTY, "c.yaml": FAULTY})
    reports = {"sarif_file": "out/r.sarif", "junit_file": "r.xml", "spec_url": "https://a.example"}
    status, log = action(tmp_path, paths=" a b \r\n\n", exclude="other\nold\n", **reports)
    assert (status, [each.properties["file"] for each in commands_in(log)]) == (1, ["a b/x.yaml"])
    [result] = json.loads((tmp_path / "out/r.sarif").read_bytes())["runs"][0]["results"]
    assert result["properties"]["helpUri"].startswith("https://a.example/spec/")
    assert ElementTree.parse(tmp_path / "r.xml").getroot().get("failures") == "1"


@pytest.mark.provisioned
def test_inputs_become_flags(action, tmp_path):
    offer = {"computeProfiles": [{"slug": "gpu.premium.large"}]}
    write_files(tmp_path, {**ITEM, "offer.json": offer, "misnamed/listing.yaml": LISTING})
    assert "ERR_UNKNOWN_COMPUTE_PROFILE" in action(tmp_path, catalog="offer.json")[1]
    assert action(tmp_path, family="listing")[0] == 1
    status, log = action(tmp_path, family="listing", standalone="true", fail_on_warning="true")
    assert (status, "2 documents checked" in log) == (0, True)


@pytest.mark.provisioned
def test_an_input_is_never_shell_or_a_flag(action, tmp_path):
    names = ["$(touch made); `touch made` *.yaml", "--help"]
    write_files(tmp_path, dict.fromkeys(names, FAULTY))
    status, log = action(tmp_path, paths="\n".join(names), exclude="$(touch made)")
    assert (status, [each.properties["file"] for each in commands_in(log)]) == (1, names)
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"standalone": "yes"}, "must be true or false"),
        ({"family": "lisitng"}, "did you mean"),
        ({"command": "compare"}, "must be validate, check, lint"),
        ({"command": "compat"}, "needs the input against"),
        ({"against": "main"}, "--against"),
    ],
)
@pytest.mark.provisioned
def test_a_bad_input_is_status_2_and_no_report(action, tmp_path, inputs, cause):
    status, log = action(write_files(tmp_path, ITEM), sarif_file="r.sarif", **inputs)
    assert (status, cause in log, (tmp_path / "r.sarif").exists()) == (2, True, False)


@pytest.mark.provisioned
def test_sites_reads_the_commit_and_gives_the_runner_no_command(action, tmp_path):
    package = shutil.copytree(REPOSITORY / "examples/coverage/own-site", tmp_path / "##[error]a")
    commit_all(write_files(tmp_path, ITEM))
    status, log = action(tmp_path, paths="notes", sites=package.name)
    assert (status, "kestrel: backed" in log) == (0, True), log
    shutil.rmtree(package / ".lean-receipts")
    commit_all(tmp_path)
    status, log = action(tmp_path, paths="notes", sites=package.name)
    assert (status, commands_in(log), "kestrel: not backed" in log) == (1, [], True), log


@pytest.mark.provisioned
def test_it_judges_files_by_any_schema(action, tmp_path):
    day = {"$id": "urn:day", "format": "date"}
    schema = {"items": [{"$ref": "urn:day"}]}
    write_files(tmp_path, {"s.json": schema, "a b/day.json": day, "days/a.yaml": "- today"})
    inputs = {"schema": "s.json", "dialect": "7", "resolve": "a b\n", "paths": "days"}
    assert action(tmp_path, **inputs)[0] == 0
    status, log = action(tmp_path, **inputs, formats="true")
    assert (status, "::error file=days/a.yaml,line=1,col=3," in log) == (1, True), log


@pytest.mark.provisioned
def test_compat_holds_a_pull_request_to_its_base_and_fills_the_summary(action, tmp_path):
    commit_all(write_files(tmp_path, {"a b.json": {"type": "string"}, "ok.yaml": ""}))
    git(tmp_path, "update-ref", "refs/remotes/origin/trunk", "HEAD")
    commit_all(write_files(tmp_path, {"a b.json": {"type": "string", "maxLength": 3}}))
    inputs = {"command": "compat", "paths": "a b.json", "accept": "ok.yaml"}
    status, log = action(tmp_path, {"GITHUB_BASE_REF": "trunk"}, **inputs, sarif_file="r.sarif")
    assert (status, [each.properties["file"] for each in commands_in(log)]) == (1, ["a b.json"])
    assert (tmp_path / "summary.md").read_text().startswith("## Compatibility: breaking")
    assert len(json.loads((tmp_path / "r.sarif").read_bytes())["runs"][0]["results"]) == 1
    assert action(tmp_path, **inputs, against="HEAD\nHEAD~1\n", direction="forward")[0] == 0
    assert action(tmp_path, **inputs, against="absent")[0] == 2
    assert "Could not be checked\n\n    computespec: " in (tmp_path / "summary.md").read_text()


@pytest.mark.provisioned
def test_check_runs_the_gates_and_fills_the_summary(action, tmp_path):
    root = write_tiny(tmp_path / "almanac")
    inputs = {"command": "check", "spec": "almanac", "gates": "drift\nprose"}
    assert action(tmp_path, **inputs)[0] == 0
    replace_in(root / "spec/event/v1/spec.md", "at least", "no less than")
    assert action(tmp_path, **inputs)[0] == 1
    summary = (tmp_path / "summary.md").read_text()
    assert (
        summary.startswith("## Gates: passed") and "## Gates: failed\n\n    FAIL drift" in summary
    )


@pytest.mark.provisioned
def test_a_branch_that_is_only_behind_its_base_breaks_nothing(action, tmp_path):
    commit_all(write_files(tmp_path, {"s.json": {"type": "integer"}}))
    commit_all(write_files(tmp_path, {"s.json": {"type": "number"}}))
    git(tmp_path, "update-ref", "refs/remotes/origin/trunk", "HEAD")
    git(tmp_path, "reset", "--quiet", "--hard", "HEAD~1")
    inputs = {"command": "compat", "paths": "s.json"}
    assert action(tmp_path, {"GITHUB_BASE_REF": "trunk"}, **inputs)[0] == 0
    assert action(tmp_path, **inputs, against="origin/trunk")[0] == 1


@pytest.mark.provisioned
def test_with_a_manifest_it_needs_no_input(action, tmp_path):
    manifest = '[schemas.port]\nschema = "port.json"\nglobs = ["*.port.yaml"]\n'
    files = {"computespec.toml": manifest, "port.json": {"type": "integer"}, "a.port.yaml": "80"}
    commit_all(write_files(tmp_path, files))
    git(tmp_path, "update-ref", "refs/remotes/origin/trunk", "HEAD")
    assert action(tmp_path)[0] == 0
    write_files(tmp_path, {"port.json": {"type": "integer", "maximum": 9, "default": 10}})
    status, log = action(tmp_path)
    marked = {each.properties["file"] for each in commands_in(log)}
    assert (status, marked) == (1, {"port.json", "a.port.yaml"}), log
    for command in ("validate", "lint", "compat"):
        status, log = action(tmp_path, {"GITHUB_BASE_REF": "trunk"}, command=command)
        assert (status, len(commands_in(log)) > 0) == (1, True), log
    assert "Narrowed" in (tmp_path / "summary.md").read_text()


@pytest.mark.provisioned
def test_a_manifest_that_could_run_code_is_not_used_unasked(action, tmp_path):
    root = write_tiny(tmp_path / "almanac")
    manifest = (root / "computespec.toml").read_text() + '[schemas.s]\nschema = "s.json"\n'
    status, log = action(write_files(root, {"computespec.toml": manifest, "s.json": {}, **ITEM}))
    assert (status, "3 documents checked" in log) == (0, True), log


@pytest.mark.provisioned
def test_mutate_asks_only_for_tests_of_what_a_pull_request_changes(action, tmp_path):
    schema = {"properties": {"a": {"type": "string"}, "b": {"type": "integer"}}}
    commit_all(write_files(tmp_path, {"s.json": schema, "good/a.json": {"b": 9}}))
    git(tmp_path, "update-ref", "refs/remotes/origin/trunk", "HEAD")
    schema["properties"]["b"]["maximum"] = 9
    write_files(tmp_path, {"s.json": schema})
    inputs = {"command": "mutate", "schema": "s.json", "valid": "good"}
    assert action(tmp_path, {"GITHUB_BASE_REF": "trunk"}, **inputs)[0] == 1
    write_files(tmp_path, {"bad/a.json": {"b": 10}})
    assert action(tmp_path, {"GITHUB_BASE_REF": "trunk"}, **inputs, invalid="bad")[0] == 0
    assert action(tmp_path, **inputs, invalid="bad")[0] == 1


@pytest.mark.provisioned
def test_a_python_outside_a_hosted_runners_folder_is_shown_its_library(action, tmp_path):
    python = '#!/bin/sh\necho "libraries: $LD_LIBRARY_PATH"\nexit 1\n'
    write_files(tmp_path, {"x64/bin/python": python, "x64/lib/libpython3.11.so.1.0": ""})
    (tmp_path / "x64/bin/python").chmod(0o755)
    environment = {"RUNNER_TEMP": str(tmp_path), "LD_LIBRARY_PATH": "/theirs"}
    _, log = action(tmp_path, environment, tmp_path / "x64/bin/python")
    assert f"libraries: {tmp_path}/x64/lib:/theirs\n" in log
