"""What `sites` reads from the commit and what from the disk, in real repositories."""

import os
import shutil

import pytest

from compute.lean.packages import (
    EASLEY,
    EXAMPLES,
    LOG_FILE,
    RECEIPT,
    backed_files,
    codes,
    committed,
    declaring,
    profile,
    receipt,
)
from computespec import validate
from computespec.kit.base.errors import ToolError
from computespec.sites import credit
from support import commit_all, computespec_json, git, write_files


@pytest.fixture
def package(tmp_path):
    return committed(tmp_path / "package", backed_files())


def test_a_committed_receipt_earns_the_sentence(package):
    assert credit(package) == {
        "valid": True,
        "commit": git(package, "rev-parse", "HEAD").strip(),
        "sites": {
            "easley": {"backed": True, "jobs": ["slurm-77"]},
            "github-actions": {"backed": False, "jobs": []},
        },
        "easley": {"backed": True, "jobs": ["slurm-77"]},
        "acknowledgments": [EASLEY],
        "diagnostics": [],
    }


def test_with_no_commit_yet_nothing_is_backed(tmp_path):
    git(write_files(tmp_path, backed_files()), "init", "--quiet")
    report = credit(tmp_path)
    assert (report["commit"], codes(report)) == (None, ["ERR_UNBACKED_JOB", "ERR_UNBACKED_MENTION"])
    assert f"{RECEIPT} is present but not committed" in report["diagnostics"][0]["message"]


def test_a_detached_head_is_read_and_not_the_branch(package):
    git(package, "rm", "--quiet", RECEIPT)
    commit_all(package)
    assert not credit(package)["valid"]
    git(package, "checkout", "--quiet", "--detach", "HEAD~1")
    assert credit(package)["acknowledgments"] == [EASLEY]


def test_a_shallow_clone_gives_the_same_credit(package, tmp_path):
    commit_all(package)
    git(tmp_path, "clone", "--quiet", "--depth=1", package.as_uri(), "shallow")
    assert credit(tmp_path / "shallow") == credit(package)
    with pytest.raises(ToolError, match="shallow"):
        credit(tmp_path / "shallow", "HEAD~1")


def test_a_linked_work_tree_and_a_bare_repository_are_read(package, tmp_path):
    git(package, "worktree", "add", "--quiet", "--detach", tmp_path / "linked")
    git(tmp_path, "clone", "--quiet", "--bare", package, "bare")
    assert credit(tmp_path / "linked") == credit(tmp_path / "bare", "main") == credit(package)


def test_a_staged_receipt_is_not_committed(package):
    name = ".lean-receipts/new.json"
    write_files(package, {name: receipt(job_id="slurm-78"), "README.md": ""})
    write_files(package, {"coverage.yaml": declaring(easley=["slurm-77", "slurm-78"])})
    git(package, "add", "--all")
    report = credit(package)
    assert report["easley"] == {"backed": False, "jobs": ["slurm-77", "slurm-78"]}
    [error] = report["diagnostics"]
    assert "slurm-78" in error["message"]
    assert f"{name} is present but not committed" in error["message"]
    assert all(each["valid"] for each in validate(package)["results"])


def test_a_receipt_spoilt_or_deleted_after_its_commit_still_backs(package):
    write_files(package, {RECEIPT: receipt(sorry_count=3)})
    (package / LOG_FILE).unlink()
    assert credit(package)["diagnostics"] == []
    assert not validate(package / "coverage.yaml")["results"][0]["valid"]


def test_a_receipt_mended_after_its_commit_does_not_back_yet(package):
    committed(package, {RECEIPT: receipt(sorry_count=3)})
    write_files(package, {RECEIPT: receipt()})
    message = credit(package)["diagnostics"][0]["message"]
    assert '"sorry_count" must be 0, not 3' in message
    assert "that change is not committed" in message


def test_an_uncommitted_profile_is_not_known_and_cannot_refuse_the_package(package):
    write_files(package, {"lean-pkg-sites/a.yaml": "broken: ["})
    assert credit(package)["valid"]
    write_files(package, {"coverage.yaml": declaring(easley=["slurm-77"], a=["slurm-78"])})
    [error] = credit(package)["diagnostics"]
    assert error["code"] == "ERR_UNKNOWN_SITE"
    assert "lean-pkg-sites/a.yaml is present but not committed" in error["message"]


def test_a_crlf_checkout_gives_the_same_credit(tmp_path):
    origin = shutil.copytree(EXAMPLES / "coverage" / "own-site", tmp_path / "origin")
    commit_all(origin)
    git(tmp_path, "clone", "--quiet", "--config", "core.autocrlf=true", origin, "windows")
    windows = tmp_path / "windows"
    assert b"\r\n" in next(windows.glob(".lean-receipts/*sacct.txt")).read_bytes()
    assert credit(windows) == credit(origin)
    assert credit(windows)["sites"]["kestrel"]["backed"]
    # As they stand the hashed files are other bytes, and the message says what did it.
    results = validate(windows / ".lean-receipts")["results"]
    assert all(".gitattributes" in d["message"] for each in results for d in each["diagnostics"])
    assert [each["valid"] for each in results] == [False, False]


def test_a_package_in_a_subfolder_has_only_its_own_files(tmp_path):
    inner = {f"lean/pr imés/{name}": content for name, content in backed_files().items()}
    outer = {
        "lean-pkg-sites/a.yaml": "broken",
        "other/coverage.yaml": declaring(easley=["slurm-77"]),
    }
    committed(tmp_path, inner | outer | {RECEIPT: receipt()})
    assert credit(tmp_path / "lean" / "pr imés")["acknowledgments"] == [EASLEY]
    assert codes(credit(tmp_path / "other")) == ["ERR_UNBACKED_JOB"]


def test_a_committed_link_out_of_the_package_backs_nothing(tmp_path):
    files = {"a.json": receipt(), "package/coverage.yaml": declaring(easley=["slurm-77"])}
    write_files(tmp_path, files | {"package/.lean-receipts/README": ""})
    (tmp_path / "package/.lean-receipts/a.json").symlink_to("../../a.json")
    commit_all(tmp_path)
    assert codes(credit(tmp_path / "package")) == ["ERR_UNBACKED_JOB"]


def test_a_revision_supplies_all_four(package):
    git(package, "tag", "--annotate", "--message", "one", "v1")
    git(package, "rm", "--quiet", RECEIPT)
    committed(package, {"lean-pkg-sites/a.yaml": profile("a"), "README.md": "Thanks to a."})
    write_files(package, {"coverage.yaml": "compute: 1\n"})
    report = credit(package, "v1")
    assert (report["acknowledgments"], report["diagnostics"]) == ([EASLEY], [])
    assert codes(credit(package, "HEAD")) == ["ERR_UNBACKED_JOB", "ERR_UNBACKED_MENTION"]
    assert codes(credit(package)) == ["ERR_INVALID_TYPE"]


def test_without_git_or_a_repository_the_job_cannot_be_done(package, tmp_path):
    status, output = computespec_json("sites", package, env={"PATH": ""})
    assert (status, "git" in output["error"]) == (2, True)
    with pytest.raises(ToolError, match="not inside a git repository"):
        credit(write_files(tmp_path / "plain", backed_files()))


def test_a_folder_that_is_no_package_is_not_a_pass(tmp_path):
    with pytest.raises(ToolError, match="nothing to check"):
        credit(committed(tmp_path, {"notes.txt": ""}))
    with pytest.raises(ToolError, match="not a folder"):
        credit(tmp_path / "notes.txt")


@pytest.mark.parametrize("count", [1, 200])
def test_git_is_started_three_times_however_many_receipts(tmp_path, monkeypatch, count):
    jobs = [f"slurm-{number}" for number in range(count)]
    files = {f".lean-receipts/{job}.json": receipt(job_id=job) for job in jobs}
    package = committed(tmp_path / "package", files | {"coverage.yaml": declaring(easley=jobs)})
    trace = tmp_path / "trace"
    monkeypatch.setenv("GIT_TRACE", os.fspath(trace))
    assert credit(package)["easley"] == {"backed": True, "jobs": jobs}
    assert trace.read_text().count("built-in: git") == 3
