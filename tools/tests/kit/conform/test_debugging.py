"""What the runner offers to somebody who is looking into a failure."""

import os
from pathlib import Path

import pytest

from computespec.cli.main import main
from computespec.kit.base.errors import ToolError
from computespec.kit.conform.rendering.formats import render
from computespec.kit.conform.selection import Corpus
from computespec.kit.engine.specification import Specification
from kit.conform.rig import case, run
from support import assert_fits, write_files
from tiny import write_tiny

TREE = case(
    "semantic-bad",
    [],
    document="item/a.yaml",
    symlinks={"item/icon.png": "../elsewhere.png"},
    files={"tree/item/b.yaml": "b: 1\n", "tree/elsewhere.png": b"\x89PNG\0"},
)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return Corpus(Specification(write_tiny(tmp_path_factory.mktemp("tiny"), versions=2)))


@pytest.mark.parametrize(
    ("glob", "labels"),
    [
        ("EVENT-TITLE-001", ["event", "event/v2"]),
        ("EVENT-TITLE-*", ["event", "event/v2"]),
        ("v1/EVENT-TITLE-001", ["event"]),
        ("v2/EVENT-TITLE-001", ["event/v2"]),
    ],
)
def test_a_requirement_id_picks_the_cases_that_cite_it(corpus, glob, labels):
    ids = ("structural-002-longest-title", "structural-003-title-too-long")
    wanted = [f"{label}/{each}" for label in labels for each in ids]
    assert [each.name for each in corpus.select(globs=[glob])] == wanted


def test_a_glob_that_matches_a_name_does_not_also_match_requirements(corpus):
    assert {each.id.split("-")[1] for each in corpus.select(globs=["*-001*"])} == {"001"}


def test_a_misspelt_requirement_is_told_the_nearest(corpus):
    with pytest.raises(ToolError, match='did you mean "EVENT-TIME-001"'):
        corpus.select(globs=["EVENT-TIME-01"])


def test_a_failing_tree_shows_its_other_files_and_links(tmp_path):
    report = run(tmp_path, [TREE])
    assert_fits(report, "conform")
    evidence = report["cases"][0]["evidence"]
    assert evidence["files"] == {"item/b.yaml": "b: 1\n", "elsewhere.png": "[binary]"}
    text = render(report, "text")
    assert "  file    item/b.yaml\n      1 | b: 1\n" in text
    assert "  link    item/icon.png -> ../elsewhere.png\n" in text


def test_failures_are_kept_with_their_links_and_an_earlier_copy_stays(tmp_path):
    kept = tmp_path / "kept"
    cases = [TREE, case("semantic-good")]
    document = Path(run(tmp_path, cases, keep=kept)["cases"][0]["evidence"]["kept"])
    assert document == kept / "listing-semantic-bad/item/a.yaml"
    assert os.readlink(document.with_name("icon.png")) == "../elsewhere.png"
    assert document.with_name("icon.png").read_bytes() == b"\x89PNG\0"
    document.write_text("edited")
    run(tmp_path, cases, keep=kept)
    assert document.read_text() == "edited"
    assert sorted(os.listdir(kept)) == ["listing-semantic-bad", "listing-semantic-bad.2"]


def test_a_file_is_no_place_to_keep_them(tmp_path):
    with pytest.raises(ToolError, match="file: cannot write: it is not a folder"):
        run(tmp_path, [TREE], keep=write_files(tmp_path, {"file": ""}) / "file")


def test_quiet_leaves_out_the_uncovered_codes(tmp_path, capsys):
    folder = write_tiny(tmp_path)
    for each in folder.glob("conformance/event/v1/semantic/001-*/diagnostics.json"):
        each.write_text('[{"code": "ERR_MISSHAPEN", "path": ""}]')
    for flags, is_shown in (([], True), (["--quiet"], False)):
        assert main(["conform", "--spec", str(folder), "--run", "parser-*", *flags]) == 0
        assert ("UNCOVERED ERR_BACKWARDS" in capsys.readouterr().out) == is_shown
