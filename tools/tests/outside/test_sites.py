"""Real Lean packages, and the output of a real sacct."""

import shutil
from pathlib import Path

import pytest
import yaml

from compute.lean.packages import EASLEY, RECEIPT, codes, committed, declaring, receipt
from computespec import validate
from computespec.compute.families.site_profile import BUILT_IN
from computespec.sites import credit, seal
from support import OUTSIDE_DATA, write_files

PACKAGES = Path(OUTSIDE_DATA) / "outside" / "lean-packages"
SACCT = Path(OUTSIDE_DATA) / "outside" / "sacct"


def package(name, tmp_path, files):
    shutil.copytree(PACKAGES / name, tmp_path / name, copy_function=shutil.copyfile)
    (tmp_path / name).chmod(0o755)
    return committed(tmp_path / name, files)


def test_every_real_document_is_valid():
    report = validate(PACKAGES)
    families = sorted(each["family"] for each in report["results"] if each["valid"])
    assert families == ["coverage"] * 2 + ["receipt"] * 12 + ["site-profile"] * 2
    assert (len(report["results"]), report["errors"]) == (16, [])


@pytest.mark.parametrize("name", ["easley.yaml", "github-actions.yaml"])
def test_our_built_in_profiles_say_what_the_owners_do(name):
    ours, theirs = (Path(folder, name) for folder in (BUILT_IN, PACKAGES / "built-in-profiles"))
    assert yaml.safe_load(ours.read_text()) == yaml.safe_load(theirs.read_text())


def test_a_real_package_backs_easley(tmp_path):
    report = credit(package("scalar-pitchfork-lean", tmp_path, {}))
    assert (report["valid"], report["acknowledgments"]) == (True, [EASLEY])


@pytest.mark.parametrize(
    ("name", "job", "miss"),
    [
        ("gromov-filling-lean", "slurm-5546126", "easley-5546126"),
        ("rmt-foundations-lean", "slurm-5581013", "bare number"),
    ],
)
def test_ids_written_by_hand_back_nothing(tmp_path, name, job, miss):
    report = credit(package(name, tmp_path, {"coverage.yaml": declaring(easley=[job])}))
    assert codes(report) == ["ERR_UNBACKED_JOB"]
    assert miss in report["diagnostics"][0]["message"]


def test_a_real_github_run_is_backed(tmp_path):
    coverage = declaring(**{"github-actions": ["gha-40501641370-1"]})
    report = credit(package("neumann-cosine-lean", tmp_path, {"coverage.yaml": coverage}))
    assert report["sites"]["github-actions"]["backed"] and not report["acknowledgments"]


@pytest.mark.parametrize("width", ["", "-wide"])
@pytest.mark.parametrize(
    ("name", "job", "reason"),
    [
        ("completed", "1", "sacct -j 1 "),
        ("failed", "2", "FAILED"),
        ("cancelled", "3", "CANCELLED"),
        ("cancelled-pending", "5", "CANCELLED"),
        ("array", "4_0", "sacct -j 4_0 "),
        ("array", "4_1", "sacct -j 4_1 "),
        ("array", "4_2", "FAILED"),
        ("array", "4_3", "sacct -j 4_3 "),
        ("array", "4", "sacct -j 4 "),
    ],
)
def test_no_saved_file_can_seal(tmp_path, name, width, job, reason):
    write_files(tmp_path, {RECEIPT: receipt(job_id=f"slurm-{job}")})
    assert reason in seal(tmp_path / RECEIPT, SACCT / f"sacct-{name}{width}.txt")["reason"]


@pytest.mark.parametrize(("job", "state"), [("3", "RUNNING"), ("4_1", "PENDING")])
def test_a_job_in_flight_is_refused_by_its_state(tmp_path, job, state):
    write_files(tmp_path, {RECEIPT: receipt(job_id=f"slurm-{job}")})
    assert state in seal(tmp_path / RECEIPT, SACCT / "sacct-in-flight.txt")["reason"]
