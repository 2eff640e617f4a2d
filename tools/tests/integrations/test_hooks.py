"""The hooks, installed by real pre-commit from a local clone and run by real git."""

import os
import shutil
import subprocess
import sys

import pytest

from samples import COMPONENT, ITEM, LISTING
from support import (
    GIT_ENVIRONMENT,
    KEEP_BYTECODE,
    REPOSITORY,
    commit_all,
    copy_repository,
    git,
    replace_in,
    write_files,
)

pytestmark = pytest.mark.provisioned

PRE_COMMIT = [sys.executable, "-m", "pre_commit"]


@pytest.fixture(scope="module")
def adopt(tmp_path_factory):
    """Commits a folder and installs the hooks there. It gives a function that runs git."""
    home = tmp_path_factory.mktemp("pre-commit")
    source = copy_repository(home / "computespec")
    commit_all(source)
    revision = git(source, "rev-parse", "HEAD").strip()
    env = {**os.environ, **GIT_ENVIRONMENT, "PRE_COMMIT_HOME": str(home / "cache")}
    env["PIP_CONSTRAINT"] = str(REPOSITORY / "tools/requirements.txt")
    # The hooks import a small part of what is installed, so only that part is compiled.
    env |= {**KEEP_BYTECODE, "PIP_COMPILE": "0"}

    def install(folder, hooks=({"id": "computespec-validate"}, {"id": "computespec-sites"})):
        config = {"repos": [{"repo": str(source), "rev": revision, "hooks": hooks}]}

        def run(*command):
            streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
            done = subprocess.run(command, cwd=folder, env=env, text=True, **streams)
            return done.returncode, done.stdout

        commit_all(write_files(folder, {".pre-commit-config.yaml": config}))
        stages = ["--hook-type=pre-commit", "--hook-type=pre-push"]
        status, output = run(*PRE_COMMIT, "install", "--install-hooks", *stages)
        assert status == 0, output
        return run

    return install


def commit(run):
    run("git", "add", "--all")
    return run("git", "commit", "--message=change")


def test_changing_a_component_checks_the_item_that_holds_it(adopt, tmp_path):
    run = adopt(write_files(tmp_path, {**ITEM, "other/listing.yaml": "untouched: and faulty"}))
    write_files(tmp_path, {"notes/components/app.yaml": COMPONENT.replace("2.1", "2.2")})
    status, output = commit(run)
    assert (status, "Passed" in output) == (0, True), output

    # Each is valid alone; only the blueprint can tell that nothing refers to them.
    write_files(tmp_path, {f"notes/components/spare-{n}.yaml": COMPONENT for n in range(12)})
    status, output = commit(run)
    assert (status, "notes/blueprint.yaml:" in output) == (1, True), output
    assert output.count("documents checked") == 1
    assert "other/" not in output


def test_a_commit_that_only_deletes_is_checked(adopt, tmp_path):
    run = adopt(write_files(tmp_path, ITEM))
    (tmp_path / "notes/components/app.yaml").unlink()
    status, output = commit(run)
    assert (status, "ERR_COMPONENT_NOT_FOUND" in output) == (1, True), output


def test_a_pushed_commit_that_only_deletes_is_checked(adopt, tmp_path):
    run = adopt(write_files(tmp_path / "work", ITEM), [{"id": "computespec-validate"}])
    git(tmp_path, "init", "--quiet", "--bare", "remote")
    assert run("git", "push", "../remote", "main")[0] == 0
    run("git", "rm", "notes/components/app.yaml")
    run("git", "commit", "--no-verify", "--message=change")
    status, output = run("git", "push", "../remote", "main")
    assert (status, "ERR_COMPONENT_NOT_FOUND" in output) == (1, True), output


def test_other_files_pass_and_no_name_is_a_flag(adopt, tmp_path):
    run = adopt(tmp_path)
    write_files(tmp_path, {"compose.yaml": "services: {}", "--notes.txt": "", "-": ""})
    assert commit(run)[0] == 0
    write_files(tmp_path, {"--help": "", "-a.yaml": LISTING.replace("BETA", "GAMMA")})
    status, output = commit(run)
    assert (status, "-a.yaml:11:" in output) == (1, True), output


def test_sites_lets_receipts_be_committed_and_stops_an_unbacked_push(adopt, tmp_path):
    package = tmp_path / "package"
    run = adopt(write_files(package, {"README.md": ""}))
    git(tmp_path, "init", "--quiet", "--bare", "remote")
    shutil.copytree(REPOSITORY / "examples/coverage/built-in-site", package, dirs_exist_ok=True)
    assert commit(run)[0] == 0
    status, output = run("git", "push", "../remote", "main")
    assert (status, "computespec sites" in output) == (0, True), output

    replace_in(package / "coverage.yaml", "slurm-4242", "slurm-4243")
    run("git", "commit", "--all", "--no-verify", "--message=change")
    status, output = run("git", "push", "../remote", "main")
    assert (status, "hook id: computespec-sites" in output) == (1, True), output


def test_changed_files_are_judged_by_any_schema(adopt, tmp_path):
    hook = {"id": "computespec-schema", "files": "^servers/", "args": ["--schema=s.json", "--"]}
    run = adopt(write_files(tmp_path, {"s.json": {"required": ["port"]}}), [hook])
    write_files(tmp_path, {"servers/a.toml": "port = 1", "other.json": {}})
    status, output = commit(run)
    assert (status, "Passed" in output) == (0, True), output

    write_files(tmp_path, {"servers/b.yaml": "host: a"})
    status, output = commit(run)
    assert (status, "servers/b.yaml:1:1:" in output) == (1, True), output


def test_a_breaking_schema_edit_stops_a_commit_until_it_is_accepted(adopt, tmp_path):
    files = {"a.schema.json": {"type": "string"}, "b.schema.json": {"type": "integer"}}
    hook = {"id": "computespec-compat", "args": ["--accept=accepted.yaml", "--"]}
    run = adopt(write_files(tmp_path, {**files, "accepted.yaml": ""}), [hook])
    edits = {
        "a.schema.json": {"type": "string", "maxLength": 3},
        "b.schema.json": {"type": "number"},
    }
    write_files(tmp_path, {**edits, "new.schema.json": {"type": "null"}, "data.json": [1]})
    status, output = commit(run)
    assert (status, "1 breaking change since HEAD" in output) == (1, True), output
    write_files(tmp_path, {"accepted.yaml": "'a.schema.json: the document: maxLength 3': Unused."})
    status, output = commit(run)
    assert (status, "Passed" in output) == (0, True), output


def test_a_range_of_commits_is_compared_and_not_head_with_itself(adopt, tmp_path):
    files = {"a.schema.json": {"type": "number"}}
    run = adopt(write_files(tmp_path, files), [{"id": "computespec-compat"}])
    write_files(tmp_path, {"a.schema.json": {"type": "integer"}})
    git(tmp_path, "commit", "--all", "--no-verify", "--message=narrow")
    status, output = run(*PRE_COMMIT, "run", "--from-ref=HEAD~1", "--to-ref=HEAD")
    assert (status, "1 breaking change" in output) == (1, True), output
    write_files(tmp_path, {"notes.txt": "no schema"})
    assert commit(run)[0] == 0


def test_with_a_manifest_the_hooks_need_no_arguments(adopt, tmp_path):
    manifest = '[schemas.port]\nschema = "port.json"\nglobs = ["*.port.yaml"]\n'
    files = {"computespec.toml": manifest, "port.json": {"type": "integer"}, "a.port.yaml": "80"}
    names = ("validate", "lint", "compat", "check")
    run = adopt(write_files(tmp_path, files), [{"id": f"computespec-{each}"} for each in names])
    write_files(tmp_path, {"b.port.yaml": "81"})
    assert commit(run)[0] == 0
    write_files(tmp_path, {"port.json": {"type": "integer", "maximum": 80, "default": 81}})
    status, output = commit(run)
    assert (status, output.count("Failed")) == (1, 3), output
    assert run(*PRE_COMMIT, "run", "--hook-stage=manual", "computespec-check")[0] == 1
