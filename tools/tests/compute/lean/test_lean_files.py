"""What the corpus cannot show: recognition, large files, agreement with Python."""

import gzip
import json
import re
import tracemalloc
from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compute.lean.packages import (
    LOG_FILE,
    RECEIPT,
    backed_files,
    codes,
    committed,
    comparator,
    declaring,
    profile,
    receipt,
    sha256,
)
from computespec import validate
from computespec.compute.families.case_folding import fold
from computespec.compute.families.coverage import readme
from computespec.compute.families.coverage.profiles import built_in_sites
from computespec.compute.families.receipt import logs
from computespec.compute.families.receipt.fields import instant
from computespec.compute.families.site_profile import BUILT_IN
from computespec.compute.families.site_profile.patterns import PatternError, compile_pattern
from computespec.kit.engine.locating import installed
from computespec.kit.engine.pipeline import document_of
from computespec.sites import credit
from support import REPOSITORY, write_files


def verdicts(folder):
    report = validate(folder)
    assert not report["errors"]
    return {
        each["file"].removeprefix(f"{folder}/"): (each["family"], codes(each))
        for each in report["results"]
    }


def test_a_folder_passes_over_what_is_not_ours(tmp_path):
    theirs = {
        ".github/workflows/coverage.yaml": "on: push\njobs: {}\n",
        "tests/coverage.yaml": "threshold: [\n",
        "queue.json": {"job_id": "slurm-77"},
        "cloud.yaml": "compute: [{size: large}]\n",
        ".lean-receipts/c0ffee00c0ff-gha-5-1.sigstore.json": {"mediaType": "bundle"},
        ".lean-receipts/stages.json": {"schema": "comparator-stages/1", "job_id": "slurm-77"},
        ".lean-receipts/list.json": [1],
        ".lean-receipts/notes.json": "{",
    }
    assert verdicts(write_files(tmp_path, theirs)) == {}


def test_another_records_tag_does_not_hide_a_receipt(tmp_path):
    name = ".lean-receipts/stages.json"
    write_files(tmp_path, {name: receipt(schema="comparator-stages/1")})
    assert verdicts(tmp_path) == {name: ("receipt", ["ERR_UNSUPPORTED_SPEC_VERSION"])}


def test_a_folder_reports_broken_files_that_are_plainly_ours(tmp_path):
    ours = {
        "coverage.yaml": "schema: coverage/1\nrows: [\n",
        "lean-pkg-sites/a.yaml": "",
        "loose.yaml": "schema: site-profile/1\nname: [\n",
        RECEIPT: "",
        ".lean-receipts/cut.json": '{"job_id": "slurm-',
        ".lean-receipts/stub.json": {"job_id": "slurm-77"},
        ".lean-receipts/later.json": {"schema": "lower-receipt/2"},
    }
    assert verdicts(write_files(tmp_path, ours)) == {
        "coverage.yaml": ("coverage", ["ERR_INVALID_YAML"]),
        "lean-pkg-sites/a.yaml": ("site-profile", ["ERR_INVALID_YAML"]),
        "loose.yaml": ("site-profile", ["ERR_INVALID_YAML"]),
        RECEIPT: ("receipt", ["ERR_INVALID_JSON"]),
        ".lean-receipts/cut.json": ("receipt", ["ERR_INVALID_JSON"]),
        ".lean-receipts/stub.json": ("receipt", ["ERR_MISSING_FIELD"]),
        ".lean-receipts/later.json": ("receipt", ["ERR_UNSUPPORTED_SPEC_VERSION"]),
    }


def test_a_lone_file_is_known_by_its_content_and_has_no_root(tmp_path):
    lone = {
        "a.json": receipt(),
        "large.json": receipt(note="x" * 2_000_000),
        "b.yaml": profile("easley"),
        "c.yaml": declaring(kestrel=["slurm-1"]),
        "d.yaml": "x: &jobs [slurm-1]\ncompute:\n  - {cluster: a, jobs: *jobs}\n",
    }
    assert verdicts(write_files(tmp_path, lone)) == {
        "a.json": ("receipt", []),
        "large.json": ("receipt", []),
        "b.yaml": ("site-profile", []),
        "c.yaml": ("coverage", []),
        "d.yaml": ("coverage", []),
    }


def test_the_built_in_profiles_are_valid_and_are_those_of_the_prose():
    prose = (REPOSITORY / "spec/site-profile/v1/spec.md").read_text(encoding="utf-8")
    assert all(each["valid"] for each in validate(BUILT_IN)["results"])
    document = document_of(installed().family("coverage"), {}, "", None)
    for site in built_in_sites(document.examine).values():
        sentence = re.sub(r"\[.*\]\(.*?\)", "LINK", site.sentence or site.name)
        for text in (site.name, site.mention, site.mention_pattern, sentence):
            assert f"`{text}`" in prose


@pytest.mark.parametrize("packed", [True, False])
def test_a_committed_log_is_streamed(tmp_path, packed):
    log = b"Built Mathlib\n" * 3_000_000
    files = {k: v for k, v in backed_files().items() if k != LOG_FILE}
    files |= {f"{LOG_FILE}.gz": gzip.compress(log, 1)} if packed else {LOG_FILE: log}
    committed(tmp_path, files | {RECEIPT: receipt(report_sha256=sha256(log))})
    tracemalloc.start()
    report = credit(tmp_path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert report["diagnostics"] == []
    assert peak < len(log) / 4


@pytest.mark.parametrize(("limit", "found"), [(3, []), (2, ["ERR_LOG_UNREADABLE"])])
def test_a_log_may_reach_its_limit_and_not_pass_it(tmp_path, monkeypatch, limit, found):
    monkeypatch.setattr(logs, "LARGEST_LOG", limit)
    write_files(tmp_path, {RECEIPT: receipt(), f"{LOG_FILE}.gz": gzip.compress(b"ok\n")})
    assert verdicts(tmp_path) == {RECEIPT: ("receipt", found)}


def test_absurd_numbers_and_paths_get_a_verdict(tmp_path):
    long_id = json.dumps(receipt(job_id="N")).replace('"N"', "7" * 5000)
    deep = comparator()
    deep["configs"][0]["log"] = "a/" * 1_000_000
    write_files(tmp_path, {RECEIPT: long_id, ".lean-receipts/deep.json": deep})
    assert list(verdicts(tmp_path).values()) == [("receipt", ["WARN_LOG_MISSING"])] * 2


@pytest.mark.parametrize(("size", "found"), [(8, []), (9, ["ERR_README_UNREADABLE"])])
def test_a_readme_may_reach_its_limit_and_not_pass_it(tmp_path, monkeypatch, size, found):
    monkeypatch.setattr(readme, "LARGEST_README", 8)
    assert codes(credit(committed(tmp_path, {"README.md": "x" * size}))) == found


@pytest.mark.parametrize(
    ("pattern", "named"),
    [
        ("a(?!b)", "lookahead"),
        ("(?<=a)b", "lookbehind"),
        (r"(a)\1", "backreference"),
        ("(a{40}){30}", "1,200 times"),
        ("[[:alpha:]]", "POSIX class"),
        ("a(?s)", "very start"),
        ("[a", "never closed"),
    ],
)
def test_what_is_outside_the_grammar_is_refused_by_name(pattern, named):
    with pytest.raises(PatternError, match=named):
        compile_pattern(pattern)


def test_space_is_exactly_pythons():
    characters = [chr(code) for code in range(0x3100)] + ["\U0010ffff"]
    for source in (r"\s", r"\S", r"[\s]", r"[^\s]", r"[\S]", r"[\s-]"):
        ours = compile_pattern(source)
        found = [char for char in characters if ours.search(char.encode())]
        assert found == [char for char in characters if re.search(source, char)]


def test_folding_is_pythons_wherever_both_know_the_character():
    known = [char for char in map(chr, range(0x20000)) if char.casefold() != char]
    differing = {char for char in known if fold(char + "é") != char.casefold() + "é"}
    # Only a later Unicode than ours may fold more, and then we leave the character alone.
    assert all(fold(char) == char for char in differing)
    assert len(known) - len(differing) == 1530


def test_the_end_takes_in_a_final_line_break():
    assert compile_pattern("a$").search(b"a\n")
    assert not compile_pattern("a$").search(b"a\nb")
    assert not compile_pattern(r"a$\n").search(b"a\n")


PIECES = r"a B é - . $ ^ \s \S \\ \$ [ [^ ] ( ) (?: (?m) (?s: | * + ? {2} {1,} {,1} \n \A"


@pytest.mark.filterwarnings("ignore::FutureWarning")
@given(
    st.lists(st.sampled_from(PIECES.split()), max_size=6), st.text("abÉ \u00a0\n$]-", max_size=5)
)
def test_an_accepted_pattern_matches_what_python_would(pieces, text):
    if "$" in pieces[:-1]:
        text = text.rstrip("\n")
    try:
        ours = compile_pattern("".join(pieces))
    except PatternError:
        return
    assert bool(ours.search(text.encode())) == bool(re.search("".join(pieces), text, re.I))


@given(
    st.datetimes(datetime(2, 1, 1), datetime(9998, 1, 1)),
    st.none() | st.integers(-1439, 1439).map(lambda m: timezone(timedelta(minutes=m))),
    st.sampled_from(["hours", "minutes", "seconds", "milliseconds", "microseconds"]),
)
def test_a_time_is_read_as_python_reads_it(moment, zone, precision):
    text = moment.replace(tzinfo=zone).isoformat(timespec=precision)
    assert instant(text) == datetime.fromisoformat(text).replace(tzinfo=zone or UTC)
