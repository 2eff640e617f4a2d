"""Which cases run, and how the reference validator is judged on them."""

import hashlib
import os
import pty
import subprocess
import termios

import pytest

from computespec.kit.conform.runner import Options, conform
from computespec.kit.conform.selection import Corpus
from computespec.kit.engine.locating import installed
from kit.conform.rig import both_verdicts, case, diagnostic, make_corpus, outcomes, run
from support import COMPUTESPEC, assert_fits, computespec, computespec_json, write_files
from tiny import write_tiny

TWO_FAMILIES = both_verdicts() + both_verdicts("other")


@pytest.mark.parametrize(
    ("options", "total"),
    [
        ({}, 12),
        ({"families": ["other"]}, 6),
        ({"families": ["other", "listing"], "profile": "structural"}, 8),
        ({"globs": ["parser-good"]}, 2),
        ({"globs": ["listing/parser-good", "other/*-bad"]}, 4),
        ({"families": ["listing"], "profile": "structural", "globs": ["s*"]}, 2),
    ],
)
def test_the_total_is_the_number_selected(tmp_path, options, total):
    report = run(tmp_path, TWO_FAMILIES, **options)
    assert report["summary"]["total"] == len(report["cases"]) == total
    assert report["corpus"]["cases"] == 12


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--family", "listnig"], 'did you mean "listing"'),
        (["--run", "parser"], 'did you mean "parser*"'),
        (["--run", "*", "--run", "nothing"], 'no case matches "nothing"'),
        (["--run", "semantic-*", "--profile", "parser"], "no case matches"),
        (["--corpus", "absent"], "no such folder"),
        (["--adapter", "a", "--command", "b"], "not both"),
        (["--update-known-failures"], "needs --known-failures"),
    ],
)
def test_a_run_that_cannot_be_made_is_exit_2(tmp_path, flags, complaint):
    corpus = make_corpus(tmp_path, TWO_FAMILIES)
    status, output = computespec_json("conform", "--corpus", corpus, *flags)
    assert status == 2
    assert complaint in output["error"]


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_a_time_out_is_a_positive_number(seconds):
    done = computespec("conform", "--timeout", seconds)
    assert done.returncode == 2 and "seconds above 0" in done.stderr


def test_a_folder_that_no_index_lists_is_no_case(tmp_path):
    write_files(tmp_path / "corpus/listing/v1/parser/stray", case("parser-stray")[2])
    assert list(outcomes(run(tmp_path, [case("parser-good")]))) == ["parser-good"]


def test_the_digest_is_as_the_prose_defines_it(tmp_path):
    folder = (
        make_corpus(tmp_path, [case("parser-bad", document="a/b.yaml")]) / "listing/v1/parser/0"
    )
    listing = "".join(
        f"listing/v1/parser-bad/{name} {hashlib.sha256((folder / name).read_bytes()).hexdigest()}\n"
        for name in ("diagnostics.json", "metadata.json", "tree/a/b.yaml")
    )
    wanted = f"sha256:{hashlib.sha256(listing.encode()).hexdigest()}"
    assert Corpus(installed(), tmp_path).digest == wanted


def test_our_corpus_is_judged_exactly_and_names_what_it_leaves_uncovered():
    flags = ["conform", "--family", "listing", "--run", "*-001-*"]
    status, report = computespec_json(*flags)
    assert (status, report["judging"], report["corpus"]["name"]) == (0, "exact", "computespec")
    assert_fits(report, "conform")
    text = computespec(*flags).stdout
    assert "UNCOVERED v2/ERR_UNKNOWN_LICENSE\n  " in text
    assert "ERR_UNKNOWN_COMPUTE_PROFILE" not in text
    assert all(each["reason"] for each in report["uncovered"])


def test_a_foreign_corpus_is_judged_by_at_least(tmp_path):
    partly_declared = case(
        "structural-bad",
        declared=[diagnostic("structural", code="ERR_MISSING_FIELD", path="")],
        clause="elsewhere.md#nothing",
        files={"case.yaml": "specVersion: v1\nkind: LISTING\nstray: 1\n"},
    )
    corpus = make_corpus(tmp_path, [partly_declared, case("capability-bad"), case("new/parser-x")])
    report = conform(installed(), Options(corpus=corpus))
    assert list(outcomes(report).values()) == ["passed", "skipped", "skipped"]
    assert (report["judging"], report["uncovered"]) == ("at-least", [])
    assert conform(installed(), Options(corpus=corpus, strict=True))["summary"]["failed"] == 1


def test_only_a_terminal_gets_a_progress_bar(tmp_path):
    flags = ["conform", "--spec", write_tiny(tmp_path)]
    assert computespec(*flags).stderr == ""
    reader, writer = pty.openpty()
    termios.tcsetwinsize(writer, (24, 80))
    subprocess.run([*COMPUTESPEC, *flags], stdout=subprocess.DEVNULL, stderr=writer, check=True)
    shown = os.read(reader, 4096)
    os.close(reader)
    os.close(writer)
    assert b"0%|" in shown and b"cases" in shown
