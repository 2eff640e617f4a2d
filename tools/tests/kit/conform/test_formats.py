"""Each format says the same, and in each a stranger's text stays text."""

import json
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from computespec.kit.conform.rendering.badge import badge
from computespec.kit.conform.rendering.formats import render
from kit.conform.rig import (
    HOSTILE,
    adapter,
    case,
    diagnostic,
    hostile_report,
    make_corpus,
    run,
    with_prose,
)
from support import assert_fits, computespec, write_files

WRONG = case(
    "parser-bad",
    [diagnostic("structural", message="too long")],
    summary="A second document is refused.",
    requirements=["CORE-YAML-004"],
    clause="spec/core/v1/spec.md#yaml-common",
)
MIXED = [case("parser-good"), WRONG, case("parser-crash", fault="crash"), case("capability-bad")]


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    return hostile_report(tmp_path_factory.mktemp("hostile"))


@pytest.fixture
def saved(tmp_path):
    return (
        write_files(tmp_path, {"result.json": run(tmp_path, MIXED, lay_out=with_prose)})
        / "result.json"
    )


def test_a_failure_shows_all_that_is_needed_to_fix_it(tmp_path):
    corpus = with_prose(tmp_path / "a corpus", MIXED)
    done = computespec("conform", "--corpus", corpus, "--adapter", adapter(), "--strict")
    assert done.returncode == 1
    for line in (
        "FAILED listing/parser-bad",
        "  case    A second document is refused.",
        "  rule    CORE-YAML-004 A file MUST NOT hold a second document.",
        "  want    ERR_INVALID_YAML at /a (parser)",
        "  got     ERR_INVALID_VALUE at /a (structural): too long",
        '      2 |   "reply": {',
        "  stderr  the stack trace",
        "listing  parser            1        1        1        0",
        "Skipped 1 case: a capability case is in no profile",
        "4 cases: 1 passed, 1 failed, 1 errored, 1 skipped",
    ):
        assert line in done.stdout.splitlines()
    rerun = re.search("  rerun   (.*)", done.stdout)[1]
    path = f"{os.path.dirname(sys.executable)}{os.pathsep}{os.environ['PATH']}"
    again = subprocess.run(rerun, shell=True, env={"PATH": path}, capture_output=True, text=True)
    assert "exactly the declared" in again.stdout
    assert again.stdout.endswith("1 case: 0 passed, 1 failed, 0 errored, 0 skipped\n")


def test_a_report_holds_no_file_from_outside_the_corpus(tmp_path):
    corpus = make_corpus(tmp_path / "corpus", [case("parser-bad", document="a/b.yaml")])
    subject = next(corpus.rglob("b.yaml"))
    subject.unlink()
    subject.symlink_to(write_files(tmp_path, {"private": "the secret"}) / "private")
    done = computespec("conform", "--corpus", corpus, "--command", "true {document}")
    assert "FAILED" in done.stdout and "the secret" not in done.stdout


def test_a_flood_of_diagnostics_is_counted_but_not_kept(tmp_path):
    flood = [diagnostic("parser", path=f"/{number}") for number in range(5000)]
    (result,) = run(tmp_path, [case("parser-bad", flood)], strict=True)["cases"]
    assert result["extras"] == 5000
    assert len(json.dumps(result)) < 25_000


def test_junit_counts_each_outcome(tmp_path):
    known = write_files(tmp_path, {"known": "parser-bad-2: later\nparser-good: stale\n"}) / "known"
    report = run(
        tmp_path, [*MIXED, case("parser-bad-2", [])], None, with_prose, known_failures=known
    )
    root = ElementTree.fromstring(render(report, "junit"))
    assert [root.get(key) for key in ("tests", "failures", "errors", "skipped")] == list("6212")
    assert {each.get("name"): [note.tag for note in each] for each in root.iter("testcase")} == {
        "parser-good": [],
        "parser-bad": ["failure"],
        "parser-crash": ["error"],
        "capability-bad": ["skipped"],
        "parser-bad-2": ["skipped"],
        "problem 1": ["failure"],
    }
    assert "MUST NOT hold a second document" in next(root.iter("failure")).text


def test_text_holds_no_control_character(hostile):
    text = render(hostile, "text")
    assert "\\x1b[2J" in text
    assert text.replace("\n", "").isprintable()


def test_xml_stays_well_formed(hostile):
    suites = ElementTree.fromstring(render(hostile, "junit"))
    assert "]]>" in next(suites.iter("failure")).text
    drawn = {each.tag.partition("}")[2] for each in ElementTree.fromstring(badge(hostile)).iter()}
    assert drawn == {"svg", "title", "clipPath", "rect", "g", "text"}


def test_markdown_gains_no_markup(hostile):
    tokens = (
        MarkdownIt("commonmark")
        .enable(["table", "strikethrough"])
        .parse(render(hostile, "markdown"))
    )
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text", "strong_open", "strong_close"}
    assert not any(token.type == "html_block" for token in tokens)
    cells = [tokens[n + 1].children for n, token in enumerate(tokens) if token.type == "td_open"]
    assert any(HOSTILE.partition("\x1b")[0] in child.content for cell in cells for child in cell)
    failures = [each for each in hostile["cases"] if "evidence" in each and "known" not in each]
    assert sum(token.type == "fence" for token in tokens) == len(failures)


@pytest.mark.parametrize("form", ["html", "badge", "text", "junit", "markdown"])
def test_a_saved_result_renders_in_every_format(tmp_path, hostile, form):
    write_files(tmp_path, {"result.json": hostile})
    printed = computespec("report", "result.json", "--format", form, cwd=tmp_path)
    computespec("report", "result.json", "--format", form, "-o", "out/page", cwd=tmp_path)
    assert printed.returncode == 0
    assert printed.stdout == (tmp_path / "out/page").read_text(encoding="utf-8") != ""


def test_a_report_with_every_outcome_fits_its_schema(saved):
    assert_fits(json.loads(saved.read_text()), "conform")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda report: "{", "result.json:1:2: not JSON"),
        (lambda report: [], "not what `conform --format json` prints"),
        (lambda report: {"error": "no such folder"}, 'that run ended with "no such folder"'),
        (lambda report: {**report, "judging": "kind"}, "at /judging"),
        (lambda report: {**report, "cases": report["cases"][:1]}, "does not add up"),
    ],
)
def test_a_file_that_is_no_result_is_refused(saved, change, complaint):
    write_files(saved.parent, {saved.name: change(json.loads(saved.read_text()))})
    done = computespec("report", saved)
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr


def test_report_refuses_what_it_cannot_do(saved):
    for flags, complaint in (
        ([saved, "--format", "badge"], "only html compares"),
        (["--format", "badge", "--family", "other"], 'no family "other"'),
        (["--family", "listing"], "goes with --format badge"),
        (["-o", saved], "is one of the results"),
    ):
        done = computespec("report", saved, *flags)
        assert done.returncode == 2 and complaint in done.stderr
