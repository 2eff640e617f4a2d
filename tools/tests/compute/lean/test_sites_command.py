"""What `sites` says."""

import pytest

from compute.lean.packages import (
    EASLEY,
    LOG_FILE,
    RECEIPT,
    backed_files,
    codes,
    committed,
    comparator,
    declaring,
    example,
    profile,
    receipt,
)
from computespec.sites import credit
from support import assert_fits, computespec, computespec_json, write_files


def test_sentences_come_built_in_first_and_then_by_name(tmp_path):
    names = ["b", "easley", "a-b", "a"]
    files = {f"lean-pkg-sites/{n}.yaml": profile(n) for n in ("a", "a-b", "b", "unused")}
    files |= {f".lean-receipts/{i}.json": receipt(job_id=f"slurm-{i}") for i in range(4)}
    files["coverage.yaml"] = declaring(**{n: [f"slurm-{i}"] for i, n in enumerate(names)})
    committed(tmp_path, files)
    sentences = [EASLEY, *(profile(name)["acknowledgement"] for name in ("a", "a-b", "b"))]

    status, report = computespec_json("sites", tmp_path)
    assert_fits(report, "sites")
    assert (status, report["acknowledgments"]) == (0, sentences)
    assert list(report["sites"]) == ["easley", "github-actions", "a", "a-b", "b", "unused"]
    assert computespec("sites", cwd=tmp_path).stdout.splitlines()[-4:] == sentences
    markdown = computespec("sites", tmp_path, "--format", "markdown")
    assert markdown.stdout == "\n\n".join(["## Acknowledgments", *sentences]) + "\n"
    assert "WARN_LOG_MISSING" in markdown.stderr


def test_json_is_a_flag_too_and_markdown_is_refused_with_any_error(tmp_path):
    committed(tmp_path, backed_files() | {"README.md": "Verification ran on GitHub Actions"})
    short, long = (computespec("sites", tmp_path, flag) for flag in ("--json", "--format=json"))
    assert (short.returncode, short.stdout) == (1, long.stdout)
    markdown = computespec("sites", tmp_path, "--format", "markdown")
    assert (markdown.returncode, markdown.stdout) == (1, "")
    assert "README.md:1:1: error ERR_UNBACKED_MENTION" in markdown.stderr


def test_no_compute_and_no_mention_is_a_pass(tmp_path):
    done = computespec("sites", committed(tmp_path, {"coverage.yaml": "kind: paper\n"}))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == "No site is declared, and the README mentions none.\n"


def test_a_sentence_is_verbatim_but_cannot_drive_the_terminal(tmp_path):
    sentence = "Thanks to [a](https://example.org/a)\u00a0!\x1b[2J"
    files = {"lean-pkg-sites/a.yaml": profile("a", acknowledgement=sentence), RECEIPT: receipt()}
    committed(tmp_path, files | {"coverage.yaml": declaring(a=["slurm-77"])})
    assert credit(tmp_path)["acknowledgments"] == [sentence]
    assert computespec("sites", tmp_path).stdout.endswith("\u00a0!\\x1b[2J\n")


@pytest.mark.parametrize(
    ("content", "miss"),
    [
        ({"job_id": "slurm-77"}, "is invalid: the document lacks the required fields"),
        ('{"job_id": "slurm-77",', "ERR_INVALID_JSON"),
        (receipt(job_id="77"), 'the bare number "77", not "slurm-77"'),
        (receipt(job_id=77), 'the bare number 77, not "slurm-77"'),
        (receipt(job_id="easley-77"), '"easley-77", which is not the id of a Slurm job'),
        (receipt(test_only=True), 'is marked "test_only"'),
        (comparator(), "a comparator receipt with no seal"),
        (comparator(job_id="slurm-77"), "a comparator receipt with no seal"),
        (comparator(host_policy="anywhere"), '"host_policy" does not begin "Slurm job 77 "'),
        (comparator(job_id="78"), '"host_policy" does not begin "Slurm job 78 "'),
    ],
)
def test_an_unbacked_job_names_its_near_miss(tmp_path, content, miss):
    files = {"coverage.yaml": backed_files()["coverage.yaml"], ".lean-receipts/a.json": content}
    [error] = credit(committed(tmp_path, files))["diagnostics"]
    assert (error["file"], error["line"]) == (str(tmp_path / "coverage.yaml"), 3)
    assert "backs slurm-77 on the Easley Cluster; .lean-receipts/a.json " in error["message"]
    assert miss in error["message"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_mention_is_placed_in_the_readme_even_with_no_coverage_file(tmp_path, ending):
    lines = ["# Title", "", "Héllo Easley", "cluster", "<!-- lean-pkg:page:begin -->", EASLEY]
    write_files(committed(tmp_path, {}), {"README.md": "\ufeff" + ending.join(lines)})
    places = [(d["file"], d["line"], d["column"]) for d in credit(tmp_path)["diagnostics"]]
    readme = str(tmp_path / "README.md")
    assert places == [(readme, 3, 7), (readme, 6, EASLEY.index("Easley") + 1)]


def test_a_malformed_profile_refuses_the_package_and_names_its_file_and_key(tmp_path):
    files = {"lean-pkg-sites/a.yaml": profile("a", url="http://a/"), "lean-pkg-sites/notes": ""}
    report = credit(committed(tmp_path, backed_files() | files))
    assert (report["easley"]["backed"], report["acknowledgments"]) == (False, [])
    assert [(d["file"], d["code"], d["path"]) for d in report["diagnostics"]] == [
        (str(tmp_path / "lean-pkg-sites/a.yaml"), "ERR_INVALID_VALUE", "/url"),
        (str(tmp_path / "lean-pkg-sites/notes"), "ERR_INVALID_SITE_PROFILE", ""),
    ]


def test_a_malformed_coverage_file_still_lists_the_profiles(tmp_path):
    files = {"coverage.yaml": "compute: [", "lean-pkg-sites/a.yaml": profile("a")}
    report = credit(committed(tmp_path, backed_files() | files))
    assert codes(report) == ["ERR_INVALID_YAML"]
    assert report["sites"]["a"] == {"backed": False, "jobs": []}


def test_a_github_run_is_backed_with_a_warning_and_no_sentence(tmp_path):
    files = {"coverage.yaml": declaring(**{"github-actions": ["gha-9001-2"]})}
    report = credit(committed(tmp_path, files | {RECEIPT: example("github-actions")}))
    assert report["valid"] and report["sites"]["github-actions"]["backed"]
    assert report["acknowledgments"] == []
    assert codes(report) == ["WARN_RUN_NOT_CONFIRMED", "WARN_LOG_MISSING"]


def test_a_committed_log_that_differs_takes_the_backing_away(tmp_path):
    report = credit(committed(tmp_path, backed_files() | {LOG_FILE: "edited\n"}))
    assert "ERR_LOG_MISMATCH" in report["diagnostics"][0]["message"]


def test_a_pattern_that_would_backtrack_ends_and_says_nothing_on_standard_error(tmp_path):
    site = profile("a", mention_pattern="(a+)+$|Thanks")
    files = {"lean-pkg-sites/a.yaml": site, "README.md": "a" * 1_000_000 + "!"}
    done = computespec("sites", committed(tmp_path, files))
    assert (done.returncode, done.stderr) == (0, "")
