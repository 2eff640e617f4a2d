"""Whole runs, against adapters that serve faulty copies of a small specification."""

import dataclasses
import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from computespec.cli.main import main
from computespec.kit.base.errors import ToolError
from computespec.kit.base.terminal import plain
from computespec.kit.conform import runner
from computespec.kit.engine.specification import Specification
from computespec.kit.fuzz.run import FuzzOptions, fuzz
from computespec.kit.fuzz.text import text_lines
from kit.fuzz.planted import MISTAKES, SENTENCES, adapter_of, faulty_copy, write_specification
from support import assert_fits, computespec_json, replace_in, write_files


@pytest.fixture(scope="module")
def right(tmp_path_factory):
    return write_specification(tmp_path_factory.mktemp("right"))


@pytest.fixture(scope="module")
def wrong(right, tmp_path_factory):
    return faulty_copy(right, tmp_path_factory.mktemp("wrong") / "copy", MISTAKES.values())


@pytest.fixture(scope="module")
def options(wrong, tmp_path_factory):
    return FuzzOptions(adapter_of(wrong), seed=1, count=3000, out=tmp_path_factory.mktemp("out"))


@pytest.fixture(scope="module")
def report(right, options):
    return fuzz(Specification(right), options)


def about(report, topic):
    return next(each for each in report["disagreements"] if each["code"] == f"ERR_{topic}")


def conform(specification, validator):
    options = runner.Options(adapter=adapter_of(validator), strict=True)
    return runner.conform(Specification(specification), options)["summary"]


def test_it_finds_each_mistake_that_the_corpus_misses(right, wrong, report):
    summary = conform(right, wrong)
    assert summary["passed"] == summary["total"]
    assert {each["code"] for each in report["disagreements"]} == {f"ERR_{t}" for t in MISTAKES}
    assert report["tried"] == 3000
    assert report["reachedRules"] > 2100
    assert_fits(report, "fuzz")


def test_a_disagreement_is_shrunk_and_shown_with_its_sentence(report):
    scheme, edition = about(report, "SCHEME"), about(report, "EDITION")
    assert (scheme["reference"]["valid"], scheme["adapter"]["valid"]) == (False, True)
    fields = {line.partition(":")[0] for line in scheme["document"].splitlines()}
    assert fields == {"version", "start", "end", "notes"}
    assert len(scheme["document"]) < 60
    assert list(edition["files"].values()) in (["edition: true\n"], ["edition: false\n"])
    text = "\n".join(text_lines(report, plain))
    assert f"EVENT-SCHEME-001 {SENTENCES['SCHEME']}" in text
    assert "only the adapter gives ERR_LONG" in text


def test_what_is_saved_becomes_cases_that_the_faulty_adapter_fails(right, wrong, report, tmp_path):
    escape = about(report, "ESCAPE")
    top = escape["saved"].removesuffix(escape["file"])
    assert escape["symlinks"]
    assert {name: os.readlink(top + name) for name in escape["symlinks"]} == escape["symlinks"]
    copy = shutil.copytree(right, tmp_path / "copy")
    for found in report["disagreements"]:
        assert main([*shlex.split(found["newCase"])[1:], "--spec", str(copy)]) == 0
    assert conform(copy, right)["failed"] == 0
    assert conform(copy, wrong)["failed"] == len(report["disagreements"])


def test_a_seed_repeats_a_run_with_any_number_of_jobs(right, options, monkeypatch):
    monkeypatch.setattr("computespec.kit.fuzz.run._FEWEST_A_JOB", 100)
    alone, shared = (
        fuzz(Specification(right), dataclasses.replace(options, count=200, out=None, jobs=jobs))
        for jobs in (1, 2)
    )
    assert alone["disagreements"]
    assert alone == shared


def test_a_crash_on_either_side_is_a_finding(right, tmp_path):
    crash = ("each.casefold() for", "each[0] and each.casefold() for")
    brittle = faulty_copy(right, tmp_path / "brittle", [crash])
    for ours, theirs, side in ((brittle, right, "reference"), (right, brittle, "adapter")):
        report = fuzz(Specification(ours), FuzzOptions(adapter_of(theirs), seed=1, count=400))
        (found,) = report["disagreements"]
        assert (found["kind"], found[side]["valid"]) == (f"{side}-crash", None)
        assert "IndexError" in found[side].get("stderr", found[side]["crash"])
        assert "- ''" in found["document"]


def test_it_works_on_what_init_writes(tmp_path):
    folder = tmp_path / "new"
    assert main(["init", str(folder), "--family", "widget"]) == 0
    arguments = ("fuzz", "--adapter", adapter_of(folder), "--count", 100)
    status, report = computespec_json(*arguments, cwd=folder)
    assert (status, report["tried"], report["disagreements"]) == (0, 100, [])


def test_a_disagreement_is_exit_1(right, tmp_path):
    lenient = scripted(tmp_path, {"families": ["event"]}, {"diagnostics": []})
    flags = ["--adapter", lenient, "--count", "20", "--seed", "1"]
    assert main(["fuzz", "--spec", str(right), *flags]) == 1


def scripted(folder, hello, reply, first="pass"):
    """An adapter that gives one reply to every document, after it runs the line `first`."""
    hello = {"protocol": 1, "name": "x", "version": "", "profile": "offline", **hello}
    script = Path(folder, "adapter.py")
    script.write_text(
        "import json, sys\n"
        "for request in map(json.loads, sys.stdin):\n"
        f"    if 'id' in request: {first}\n"
        f"    reply = {{'id': request['id'], **{reply}}} if 'id' in request else {hello}\n"
        "    print(json.dumps(reply), flush=True)\n"
    )
    return shlex.join([sys.executable, "-S", str(script)])


@pytest.mark.parametrize(
    ("families", "reply", "message"),
    [
        (["event/v2"], {}, "does not take event; its hello names event/v2"),
        (["event"], {"unsupported": "no"}, "every document is unsupported"),
    ],
)
def test_nothing_to_compare_is_an_error(right, tmp_path, families, reply, message):
    adapter = scripted(tmp_path, {"families": families}, reply)
    with pytest.raises(ToolError, match=message):
        fuzz(Specification(right), FuzzOptions(adapter, seed=1, count=20))


def test_it_stops_when_the_adapter_keeps_breaking_down(right, tmp_path):
    adapter = scripted(tmp_path, {"families": ["event"]}, {"diagnostics": 7})
    report = fuzz(Specification(right), FuzzOptions(adapter, seed=1))
    assert (report["tried"], len(report["problems"])) == (10, 1)
    assert [each["kind"] for each in report["disagreements"]] == ["adapter-crash"]


@pytest.mark.parametrize(
    "mess",
    [
        "os.makedirs(here + '/litter/more')",
        "shutil.rmtree(here)",
        "shutil.rmtree(here); os.symlink(os.path.dirname(seen), here)",
    ],
)
def test_each_document_is_at_a_new_path_with_nothing_left_over(right, tmp_path, mess):
    seen = tmp_path / "seen.txt"
    first = (
        f"import os, shutil; seen = {str(seen)!r}; here = os.path.dirname(request['document']); "
        f"print(here, 'litter' in os.listdir(here), file=open(seen, 'a')); {mess}"
    )
    hello = {"families": ["event"], "profile": "parser"}
    adapter = scripted(tmp_path, hello, {"diagnostics": []}, first)
    fuzz(Specification(right), FuzzOptions(adapter, seed=1, count=30))
    lines = seen.read_text().splitlines()
    assert len(set(lines)) == len(lines) >= 30
    assert all(line.endswith(" False") for line in lines)


@pytest.fixture
def lacking(right, tmp_path):
    """Options for a validator with no rule on the order of times, and one mistake besides."""
    mistakes = [("rules=(ends_in_order, notes", "rules=(notes"), MISTAKES["LONG"]]
    known = write_files(tmp_path, {"known": "event/semantic-001-backwards: Not yet."}) / "known"
    adapter = adapter_of(faulty_copy(right, tmp_path / "copy", mistakes))
    return FuzzOptions(adapter, seed=1, count=1000, known_failures=known)


def test_a_known_failure_excuses_its_rule_and_no_other(right, lacking):
    report = fuzz(Specification(right), lacking)
    assert [each["code"] for each in report["disagreements"]] == ["ERR_LONG"]
    [known] = report["known"]
    assert (known["subject"], known["reason"]) == ("EVENT-TIME-001", "Not yet.")
    assert f"Known: event EVENT-TIME-001, in {known['count']} documents: Not yet." in text_lines(
        report, plain
    )
    assert_fits(report, "fuzz")


def test_an_entry_that_names_no_case_is_a_problem_and_excuses_nothing(right, lacking):
    lacking.known_failures.write_text("event/semantic-001-backward: Not yet.")
    report = fuzz(Specification(right), dataclasses.replace(lacking, count=100))
    assert "matches no case" in report["problems"][0]
    assert "ERR_BACKWARDS" in [each["code"] for each in report["disagreements"]]


def test_another_corpus_gives_the_seeds_and_the_names(right, lacking, tmp_path):
    pinned = shutil.copytree(right / "conformance", tmp_path / "pinned")
    replace_in(pinned / "event/v1/semantic/001-backwards/case.yaml", "Picnic", "Regatta")
    for path in ("cases.json", "semantic/001-backwards/metadata.json"):
        replace_in(pinned / "event/v1" / path, "semantic-001-backwards", "semantic-001-theirs")
    lacking.known_failures.write_text("event/semantic-001-theirs: Not yet.")
    report = fuzz(Specification(right), dataclasses.replace(lacking, count=100, corpus=pinned))
    assert (report["problems"], len(report["known"])) == ([], 1)
    first = "open(sys.argv[0] + '.log', 'ab').write(open(request['document'], 'rb').read())"
    logging = scripted(tmp_path, {"families": ["event"]}, {"unsupported": "no"}, first)
    with pytest.raises(ToolError, match="unsupported"):
        fuzz(Specification(right), FuzzOptions(logging, seed=1, count=100, corpus=pinned))
    assert b"Regatta" in (tmp_path / "adapter.py.log").read_bytes()
