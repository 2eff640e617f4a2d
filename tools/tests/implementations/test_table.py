"""The generator, on the tiny specification. .ci/run runs it on the real implementations."""

import json
import os
import runpy
import shlex
from collections import Counter
from types import SimpleNamespace

import pytest

from computespec.kit.base.errors import ToolError
from support import COMPUTESPEC, REPOSITORY, assert_fits, write_files
from tiny import write_tiny

table = SimpleNamespace(**runpy.run_path(str(REPOSITORY / "tools" / "implementations.py")))

CASE = "event/parser-002-unclosed"
ADAPTER = ("--adapter", shlex.join([*COMPUTESPEC, "adapter", "--spec", "."]))
REFERENCE = (*ADAPTER, "--strict", "--family=event/v1", "--profile=parser")
ACCEPTS_ALL = ("--command", "true", f"--run={CASE}")


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return write_tiny(tmp_path_factory.mktemp("tiny"), versions=2)


@pytest.fixture
def update(tiny, tmp_path, monkeypatch):
    monkeypatch.setitem(table.run.__globals__, "REPOSITORY", tiny)
    monkeypatch.setitem(table.run.__globals__, "_environment", os.environ.copy)

    def update(options, earns=None, check=False, slow=False):
        implementation = table.Implementation("tool", str(tmp_path), options, earns, slow)
        page = None if check else tmp_path / "page.md"
        return table.update([implementation], page, tmp_path / "reports")

    return update


def test_a_row_gives_the_profile_and_the_count_and_the_report_is_kept(update, tmp_path):
    assert update(REFERENCE, earns="parser") == []
    report = json.loads((tmp_path / "reports" / "tool.json").read_text())
    assert_fits(report, "conform")
    total = report["summary"]["total"]
    page = (tmp_path / "page.md").read_text()
    assert f"| **parser** {total}/{total} |" in page
    assert report["corpus"]["digest"] in page


def test_a_command_makes_no_claim_and_its_failures_are_explained(update, tmp_path):
    write_files(tmp_path, {"known-failures.yaml": f"{CASE}: It reads | nothing."})
    assert update(ACCEPTS_ALL) == []
    page = (tmp_path / "page.md").read_text()
    assert "no conformance claim" in page
    assert "| 0/1 |" in page and "| not asked |" in page
    assert "| 1 | It reads \\| nothing. |" in page


def test_check_needs_no_page_and_fails_on_a_failure_that_is_not_listed(update, tmp_path):
    assert update(ACCEPTS_ALL, check=True) == [f"tool: {CASE} failed: accepted an invalid document"]
    write_files(tmp_path, {"known-failures.yaml": f"{CASE}: It reads nothing."})
    assert update(ACCEPTS_ALL, check=True) == []
    assert not (tmp_path / "page.md").exists()


def test_check_asks_a_slow_one_the_parser_cases_and_those_it_lists(update, tmp_path):
    listed = "event/structural-001-minimal"
    write_files(tmp_path, {"known-failures.yaml": f"{listed}: It once failed."})
    [problem] = update((), check=True, slow=True)
    assert f"{listed} now passes" in problem
    cases = json.loads((tmp_path / "reports" / "tool.json").read_text())["cases"]
    assert Counter(case["phase"] for case in cases)["structural"] == 1
    assert CASE in {f"{case['family']}/{case['id']}" for case in cases}


def test_an_unexpected_failure_writes_no_page(update, tmp_path):
    assert update(ACCEPTS_ALL) == [f"tool: {CASE} failed: accepted an invalid document"]
    assert not (tmp_path / "page.md").exists()


def test_a_known_failure_that_passes_is_a_problem(update, tmp_path):
    write_files(tmp_path, {"known-failures.yaml": f"{CASE}: It once failed."})
    [problem] = update(REFERENCE)
    assert CASE in problem


def test_a_profile_that_is_not_earned_is_a_problem(update):
    assert update(REFERENCE, earns="structural") == ["tool: event did not earn structural"]


def test_a_case_that_is_left_out_is_not_asked_and_the_page_says_so(update, tmp_path):
    write_files(tmp_path, {"left-out.yaml": f"{CASE}: It never ends."})
    assert update((*ADAPTER, table.STRUCTURAL)) == []
    report = json.loads((tmp_path / "reports" / "tool.json").read_text())
    asked = {f"{case['family']}/{case['id']}" for case in report["cases"]}
    assert CASE not in asked
    assert CASE.replace("event", "event/v2") in asked
    assert "| 1 | Not asked. It never ends. |" in (tmp_path / "page.md").read_text()


def test_leaving_out_a_case_that_does_not_exist_is_an_error(update, tmp_path):
    write_files(tmp_path, {"left-out.yaml": "event/parser-999-gone: It never ends."})
    with pytest.raises(ToolError, match="no such case: event/parser-999-gone"):
        update(REFERENCE)


def test_an_implementation_that_does_not_start_is_an_error(update):
    with pytest.raises(ToolError, match="tool could not be run"):
        update(("--adapter", "no-such-program"))
