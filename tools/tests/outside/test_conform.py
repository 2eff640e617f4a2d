"""The format owner's corpus runs on our runner unchanged."""

import shlex
from pathlib import Path

import pytest

from support import COMPUTESPEC, OUTSIDE_DATA, assert_fits, computespec_json

CORPUS = Path(OUTSIDE_DATA) / "outside" / "musher-corpus"


@pytest.mark.parametrize("flags", [[], ["--adapter", shlex.join([*COMPUTESPEC, "adapter"])]])
def test_every_case_of_the_owners_corpus_passes(flags):
    status, report = computespec_json("conform", "--corpus", CORPUS, *flags)
    assert [each["id"] for each in report["cases"] if each["outcome"] != "passed"] == []
    assert (status, report["summary"]["total"]) == (0, len(list(CORPUS.rglob("metadata.json"))))
    assert {each["family"]: each["profile"] for each in report["claims"]} == dict.fromkeys(
        ("blueprint", "component", "listing"), "offline"
    )
    assert_fits(report, "conform")


@pytest.mark.parametrize("flags", [[], ["--adapter", shlex.join([*COMPUTESPEC, "adapter"])]])
def test_every_case_of_its_version_2_passes(flags):
    corpus = CORPUS.with_name("musher-v2") / "corpus"
    status, report = computespec_json("conform", "--corpus", corpus, *flags)
    assert (status, [each["outcome"] for each in report["cases"]]) == (0, ["passed"] * 12)
    assert_fits(report, "conform")
