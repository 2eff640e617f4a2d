"""What a release wrote still opens. Its known failures are in `test_protocol.py`."""

import shutil

import pytest

from computespec import validate
from computespec.sites import credit, seal
from released.runs import SAVED, working_copy
from support import commit_all, computespec, computespec_json, replace_in


@pytest.mark.parametrize(
    ("form", "shown"),
    [
        ("html", "parser-010-repeated-key"),
        ("text", "listing/parser-010-repeated-key"),
        ("markdown", "accepted an invalid document"),
        ("junit", "<failure"),
        ("badge", "<svg"),
    ],
)
def test_a_saved_report_opens_in_every_format(form, shown):
    done = computespec("report", SAVED / "report.json", "--format", form)
    assert done.returncode == 0, done.stderr
    assert shown in done.stdout


def test_a_sealed_receipt_is_valid_and_backs_its_job_until_its_record_is_edited(tmp_path):
    package = working_copy(tmp_path) / "package"
    receipt = package / ".lean-receipts/sealed.json"
    assert [result["valid"] for result in validate(receipt)["results"]] == [True]
    assert credit(package)["easley"]["backed"]
    sealing = seal(receipt, tmp_path / "completed.txt")
    assert (sealing["outcome"], sealing["job"]) == ("unchanged", "77")

    replace_in(sealing["record"], "01:00:00", "02:00:00")
    commit_all(package)
    assert not credit(package)["easley"]["backed"]


def test_a_specification_that_init_wrote_passes_its_gates_once_it_is_bundled(tmp_path):
    folder = shutil.copytree(SAVED / "almanac", tmp_path / "almanac")
    report = validate(folder / "examples", spec=folder)
    assert {each["valid"] for each in report["results"]} == {True}
    assert computespec("conform", cwd=folder).returncode == 0
    assert computespec("bundle", cwd=folder).returncode == 0
    done = computespec("check", cwd=folder)
    assert done.returncode == 0, done.stdout


def test_cases_of_version_2_run(tmp_path):
    status, report = computespec_json("conform", "--corpus", SAVED / "corpus", cwd=tmp_path)
    assert (status, [case["outcome"] for case in report["cases"]]) == (0, ["passed", "passed"])


def test_an_accept_file_still_accepts_its_change():
    arguments = ("compat", "old.json", "new.json")
    assert computespec(*arguments, cwd=SAVED / "schema").returncode == 1
    done = computespec(*arguments, "--accept", "accepted.yaml", cwd=SAVED / "schema")
    assert done.returncode == 0, done.stdout


def test_written_tests_still_count_and_are_not_doubled(tmp_path):
    folder = shutil.copytree(SAVED / "schema", tmp_path / "schema")
    before = sorted(folder.rglob("*"))
    arguments = ("mutate", "--schema", "old.json", "--write", "--out", "tests")
    status, report = computespec_json(*arguments, cwd=folder)
    assert (status, report["score"]) == (0, 100)
    assert sorted(folder.rglob("*")) == before
