"""Cases that pin deferral, and the parts of a foreign corpus that ours has no use for."""

import shlex
import sys

import pytest

from computespec.kit.conform.runner import Options, conform
from computespec.kit.engine.locating import installed
from kit.conform.rig import case, outcomes, run
from samples import LISTING_V2
from support import COMPUTESPEC, write_files

INCOMPLETE = {"expected": "incomplete"}
PINNED = {"expected": "incomplete", "deferred": ["A-001"]}


@pytest.mark.parametrize(
    ("metadata", "deferred", "at_least", "strictly"),
    [
        (INCOMPLETE, None, "passed", "passed"),
        (INCOMPLETE, [], "failed", "failed"),
        (INCOMPLETE, ["B-001"], "passed", "passed"),
        (PINNED, None, "passed", "passed"),
        (PINNED, ["A-001"], "passed", "passed"),
        (PINNED, ["B-001"], "failed", "failed"),
        (PINNED, ["A-001", "B-001"], "passed", "failed"),
        ({"deferred": []}, ["A-001"], "passed", "failed"),
        ({}, ["A-001"], "passed", "passed"),
    ],
)
def test_deferral_is_judged_where_both_sides_speak_of_it(
    tmp_path, metadata, deferred, at_least, strictly
):
    reply = {} if deferred is None else {"deferred": deferred}
    cases = [case("semantic-one", reply=reply, **metadata)]
    for strict, outcome in ((False, at_least), (True, strictly)):
        assert outcomes(run(tmp_path, cases, strict=strict)) == {"semantic-one": outcome}


def foreign(folder, family, cases):
    """`cases` maps an id to what it expects, its document and its declared diagnostics."""
    top = folder / "specifications" / family / "v2" / "conformance"
    entries = []
    for name, (expected, document, declared) in cases.items():
        entry = {"id": name, "phase": name.partition("-")[0]}
        files = {"metadata.json": {**entry, "expected": expected}, "case.yaml": document}
        write_files(top / name, files | ({"diagnostics.json": declared} if declared else {}))
        entries.append({**entry, "path": name})
    index = {"family": family, "specVersion": "v2", "cases": entries}
    write_files(top, {"cases.json": index, "behavior.json": [{"id": "deploy"}]})
    return top


@pytest.fixture
def repository(tmp_path):
    with_html = LISTING_V2 + "  overview: <b>\n"
    html = {"code": "ERR_RAW_HTML", "path": "/spec/overview", "related": [{"artifact": "a.yaml"}]}
    licence = {"code": "ERR_UNKNOWN_LICENSE", "path": "/spec/license"}
    number = [{"code": "ERR_INVALID_NUMBER", "path": ""}]
    listings = {
        "structural-html": ("pass", with_html, None),
        "structural-wrongly-passing": ("pass", "[]", None),
        "semantic-alone": ("incomplete", LISTING_V2, None),
        "semantic-html": ("fail", with_html, [html, {**licence, "severity": "WARNING"}]),
        "semantic-wrongly-incomplete": ("incomplete", with_html, None),
        "admission-licence": ("fail", LISTING_V2, [licence]),
    }
    core = {
        "parser-no-envelope": ("pass", "a: 1", None),
        "parser-infinity": ("fail", "a: .inf", number),
        "parser-wrongly-passing": ("pass", "a: &a 1", None),
    }
    foreign(tmp_path, "listing", listings)
    foreign(tmp_path, "core", core)
    return tmp_path


@pytest.mark.parametrize("adapter", [None, shlex.join([*COMPUTESPEC, "adapter"])])
def test_a_foreign_case_of_version_2_is_judged_as_far_as_its_phase(repository, adapter):
    report = conform(installed(), Options(corpus=repository, adapter=adapter))
    found = outcomes(report)
    assert found.pop("admission-licence") == "skipped"
    assert found == {name: "failed" if "wrongly" in name else "passed" for name in found}
    assert len(found) == 8


@pytest.mark.parametrize(
    "depth", ["specifications", "specifications/core", "specifications/core/v2"]
)
def test_any_folder_on_the_way_to_a_foreign_index_will_do(repository, depth):
    report = conform(installed(), Options(corpus=repository / depth, families=["core"]))
    assert report["summary"]["total"] == 3


def test_an_exit_status_cannot_answer_for_the_parser_alone(repository):
    command = shlex.join([sys.executable, "-c", "pass", "{specVersion}", "{document}"])
    options = Options(corpus=repository, command=command, globs=["parser-*", "semantic-alone"])
    found = outcomes(conform(installed(), options))
    assert (found.pop("semantic-alone"), set(found.values())) == ("passed", {"skipped"})


def test_strictly_a_foreign_semantic_pass_defers_nothing(tmp_path):
    corpus = foreign(tmp_path, "listing", {"semantic-alone": ("pass", LISTING_V2, None)})
    [result] = conform(installed(), Options(corpus=corpus, strict=True))["cases"]
    assert "should not defer CORE-ITEM-001" in result["reasons"]
