"""The workflow that `init` writes: its scripts are run, with stand-ins for pip and for GitHub."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from support import REPOSITORY, commit_all, computespec, git, program, replace_in, write_files

WORKFLOW = ".github/workflows/specification.yml"
# Each records its words. A word that names no file shows a glob that matched nothing.
STAND_INS = {
    "pip": '#!/bin/sh\necho pip "$@" >> "$CALLS"\n',
    "gh": '#!/bin/sh\necho gh "$@" >> "$CALLS"; echo SITE_URL=https://example.org/almanac/\n',
}


@pytest.fixture
def root(tmp_path):
    assert computespec("init", tmp_path / "almanac", "--family", "event").returncode == 0
    for path in write_files(tmp_path / "bin", STAND_INS).iterdir():
        path.chmod(0o755)
    commit_all(tmp_path / "almanac")
    return tmp_path / "almanac"


def run_job(root, job, source="git+https://example.org/tool@1", **variables):
    """Give the output of the step that failed, if any, and then the calls of the stand-ins."""
    calls, exported = root.parent / "calls", root.parent / "env"
    write_files(root.parent, {"calls": "", "env": ""})
    path = [str(root.parent / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]]
    variables |= {"PATH": os.pathsep.join(path), "CALLS": calls, "GITHUB_ENV": exported}
    for step in yaml.safe_load((root / WORKFLOW).read_text())["jobs"][job]["steps"]:
        variables |= dict(line.split("=", 1) for line in exported.read_text().splitlines())
        done = subprocess.run(
            ["bash", "-ec", step.get("run", "")],
            cwd=root,
            env=os.environ | variables | {"COMPUTESPEC_SOURCE": source},
            capture_output=True,
            text=True,
        )
        if done.returncode:
            return done.stdout + done.stderr, calls.read_text()
    return None, calls.read_text()


def test_it_passes_actionlint(root):
    subprocess.run([program("actionlint"), root / WORKFLOW], check=True)


def test_no_workflow_needs_what_a_forks_pull_request_lacks(root):
    for path in (root / WORKFLOW, *REPOSITORY.glob(".github/workflows/*")):
        assert not re.search(r"\b(vars|secrets)\.", path.read_text()), path


def test_without_a_source_nothing_is_installed(root):
    failure, calls = run_job(root, "check", source="")
    assert ("fill it in" in failure, calls) == (True, "")


def test_a_tag_is_published_with_the_archive_that_was_recorded_and_served_on_the_site(root):
    assert computespec("release", "event", cwd=root).returncode == 0
    assert git(root, "status", "--porcelain") == "?? releases/\n"
    commit_all(root)
    git(root, "tag", "event/v1.0.0")
    failure, calls = run_job(root, "release", GITHUB_REF_NAME="event/v1.0.0")
    archive = "build/release/event-1.0.0.tar.gz"
    assert failure is None
    assert f"gh release create event/v1.0.0 {archive} {archive}.sha256 " in calls
    assert "--notes-file build/release/event-1.0.0.notes.md\n" in calls
    assert (root / archive).read_bytes() == (root / "dist/event-1.0.0.tar.gz").read_bytes()

    assert run_job(root, "site", GITHUB_REPOSITORY="acme/almanac")[0] is None
    released = (root / "releases/event/1.0.0.schema.json").read_bytes()
    assert (root / "build/site/releases/event/1.0.0.schema.json").read_bytes() == released
    [catalog] = root.glob("build/site/**/catalog.json")
    assert json.loads(catalog.read_text())["schemas"][0]["url"].startswith("https://example.org/")


def test_a_tag_that_fails_a_gate_is_not_published(root):
    replace_in(root / "spec/event/v1/spec.md", "string | optional", "string | required")
    failure, calls = run_job(root, "release", GITHUB_REF_NAME="event/v1.0.0")
    assert ("FAIL agreement" in failure, "gh" in calls.split()) == (True, False)
