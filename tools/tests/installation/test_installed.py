"""Installed away from the checkout, the package carries its own schemas, prose and corpus."""

import subprocess
import sys

import pytest

from samples import ITEM
from support import commit_all, computespec_json, write_files


def pip(*arguments):
    # Dependencies and the build backend are the test environment's, so nothing is downloaded.
    options = ["-qq", "--no-deps", "--no-build-isolation"]
    subprocess.run(
        [sys.executable, "-m", "pip", arguments[0], *options, *arguments[1:]], check=True
    )


def from_wheel(repository, folder):
    pip("wheel", "--wheel-dir", folder, repository)
    return next(folder.glob("*.whl"))


def from_git(repository, folder):
    commit_all(repository)
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_validate_conform_and_coverage_work(source, scratch_repository, tmp_path):
    site = tmp_path / "site"
    pip("install", "--target", site, source(scratch_repository, tmp_path / "wheels"))
    elsewhere = {"cwd": write_files(tmp_path / "work", ITEM), "env": {"PYTHONPATH": str(site)}}

    assert computespec_json("validate", ".", **elsewhere)[0] == 0
    assert computespec_json("coverage", **elsewhere) == computespec_json("coverage")
    status, report = computespec_json("conform", **elsewhere)
    assert (status, report["summary"]) == (0, computespec_json("conform")[1]["summary"])

    data = site / "computespec" / "data"
    assert (data / "spec" / "blueprint" / "v1" / "spec.md").is_file()
    (data / "schemas" / "dist" / "listing" / "v1" / "listing.schema.json").write_text("false")
    assert computespec_json("validate", ".", **elsewhere)[0] == 1, "the checkout's bundle was used"
