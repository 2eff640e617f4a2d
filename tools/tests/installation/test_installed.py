"""Installed away from the checkout, the package carries its own schemas, prose and corpus."""

import os
import subprocess
import sys

import pytest

from docs.transcripts import GUIDE, faults_in
from samples import ITEM
from support import REPOSITORY, computespec_json, git, write_files

# Every phase of every family. The digest shows that the other cases are whole too.
CONFORM = ("conform", "--run", "*-00?-*")


def pip(*arguments):
    # Dependencies and the build backend are the test environment's, so nothing is downloaded.
    options = ["-qq", "--no-deps", "--no-build-isolation"]
    subprocess.run(
        [sys.executable, "-m", "pip", arguments[0], *options, *arguments[1:]], check=True
    )


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", "--wheel-dir", folder, REPOSITORY)
    pip("install", "--target", folder / "site", next(folder.glob("*.whl")))
    return folder / "site"


def test_the_wheel_holds_nothing_that_a_clone_lacks(from_wheel):
    """So it is the same when pip builds it from git, as for the hooks."""
    listing = git(REPOSITORY, "ls-files", "-zco", "--exclude-standard")
    package = from_wheel / "computespec"
    names = {
        os.path.relpath(f"{folder}/{name}", package)
        for folder, _, names in os.walk(package)
        for name in names
        if not name.endswith(".pyc")
    }
    homes = {f"tools/computespec/{name}".removeprefix("tools/computespec/data/") for name in names}
    assert "computespec.toml" in homes
    assert homes - set(listing.split("\0")) == set()


def test_validate_conform_and_coverage_work(from_wheel, tmp_path):
    in_the_checkout = {
        "coverage": computespec_json("coverage", cwd=REPOSITORY),
        "conform": computespec_json(*CONFORM, cwd=REPOSITORY)[1],
    }
    elsewhere = {
        "cwd": write_files(tmp_path / "work", ITEM),
        "env": {"PYTHONPATH": str(from_wheel)},
    }

    assert computespec_json("validate", ".", **elsewhere)[0] == 0
    assert computespec_json("coverage", **elsewhere) == in_the_checkout["coverage"]
    status, report = computespec_json(*CONFORM, **elsewhere)
    assert (status, report["summary"]) == (0, in_the_checkout["conform"]["summary"])
    assert report["corpus"] == in_the_checkout["conform"]["corpus"]

    data = from_wheel / "computespec" / "data"
    assert (data / "spec" / "blueprint" / "v1" / "spec.md").is_file()
    (data / "schemas" / "dist" / "listing" / "v1" / "listing.schema.json").write_text("false")
    assert computespec_json("validate", ".", **elsewhere)[0] == 1, "the checkout's bundle was used"


def test_the_guide_leads_from_init_to_a_site(from_wheel, tmp_path):
    faults = list(faults_in(GUIDE, tmp_path, installed=from_wheel))
    assert not faults, "\n".join(faults)

    pages = [path.read_text() for path in (tmp_path / "almanac/build/site").rglob("*.html")]
    for minimum in (1, 2):
        assert any(f"be an integer of at least {minimum}" in page for page in pages)
