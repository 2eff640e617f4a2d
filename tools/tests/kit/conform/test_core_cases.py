"""The parser cases that the families of a core share, and files that are stored short."""

import shlex
import sys

import pytest

from computespec.cli.main import main
from computespec.kit.authoring.generated import refresh
from computespec.kit.base.errors import ToolError
from computespec.kit.conform.corpus.cases import load_corpus
from computespec.kit.conform.corpus.folders import cases_on_disk
from computespec.kit.conform.corpus.staging import stage
from computespec.kit.conform.corpus.writing import write_case
from computespec.kit.conform.report import exit_status, name_of, went_wrong
from computespec.kit.conform.runner import Options, conform
from computespec.kit.engine.locating import installed
from computespec.kit.engine.specification import Specification
from kit.conform.rig import case, make_corpus, outcomes
from support import edit_json
from tiny import event, write_tiny

# The reference, but that it lets the last of two equal keys win in one family.
LAX = """
import json, sys
from computespec.kit.conform.validators import serving
from computespec.kit.engine.locating import installed
validator = serving.Reference(installed())
for request in map(json.loads, sys.stdin):
    reply = serving._reply(validator, request)
    if request.get("family") in sys.argv[1:]:
        reply["diagnostics"] = [d for d in reply["diagnostics"] if d["code"] != "ERR_DUPLICATE_KEY"]
    print(json.dumps(reply), flush=True)
"""
V2 = ["blueprint/v2", "component/v2", "listing/v2"]


def run_lax(*lax, **options):
    adapter = shlex.join([sys.executable, "-c", LAX, *lax])
    return conform(installed(), Options(adapter=adapter, families=V2, profile="parser", **options))


def test_a_family_is_asked_its_cores_cases_and_loses_its_claim_by_them():
    report = run_lax("blueprint", strict=True)
    assert [each["profile"] for each in report["claims"]] == [None, "parser", "parser"]
    failed = {name_of(each): each for each in report["cases"] if went_wrong(each)}
    evidence = failed["blueprint/v2/parser-014-repeated-key"]["evidence"]
    assert evidence["file"] == "core/v2/parser/014-repeated-key/case.yaml"


def test_one_known_failure_stands_for_a_cores_case_in_every_family(tmp_path):
    known = tmp_path / "known.yaml"
    options = {"globs": ["parser-014-*"], "known_failures": known}
    report = run_lax("blueprint", "listing", update_known_failures=True, **options)
    assert (exit_status(report), report["summary"]["failed"]) == (0, 2)
    assert [line.partition(":")[0] for line in known.read_text().splitlines()[1:]] == [
        "blueprint/v2/parser-014-repeated-key"
    ]
    report = run_lax("listing", **options)
    assert exit_status(report) == 1
    assert "now passes" in report["problems"][0]


def test_a_command_is_asked_only_the_documents_of_its_family():
    options = Options(
        command="true", families=["blueprint/v2"], globs=["*repeated-key*"], profile="parser"
    )
    assert outcomes(conform(installed(), options)) == {
        "parser-014-repeated-key": "skipped",
        "parser-038-repeated-key-in-a-blueprint": "failed",
        "parser-041-repeated-key-in-a-component": "skipped",
    }


def test_a_case_keeps_its_released_id_in_its_own_family_alone():
    def ids(family):
        cases = cases_on_disk(installed().family(family, "v1"), borrowed=True)
        return {each.id: each.folder.name for each in cases}

    assert ids("component")["parser-043-repeated-key"] == "143-repeated-key"
    assert ids("coverage")["parser-143-repeated-key"] == "143-repeated-key"
    assert "143-repeated-key" not in ids("receipt").values()


@pytest.fixture
def tiny(tmp_path):
    specification = Specification(write_tiny(tmp_path))
    metadata = {"expected": "pass", "summary": "A blank line.", "requirements": ["BASE-READ-001"]}
    metadata["clause"] = "spec/basics/v1/spec.md#documents"
    files = {"case.yaml": f"\n{event()}".encode()}
    write_case(specification.families[0], "parser", "blank", metadata, [], files)
    refresh(specification)
    return tmp_path


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({}, None),
        ({"family": "nobody", "profiles": ["json"]}, 'a "family" that is event'),
        ({"profiles": ["json"]}, 'its "profiles" lack'),
    ],
)
def test_the_gate_holds_a_cores_case_to_a_family_of_it(tiny, capsys, change, problem):
    metadata = tiny / "conformance/basics/v1/parser/003-blank/metadata.json"
    edit_json(metadata, lambda value: value.update(change))
    assert main(["check", "cases", "conformance", "--spec", str(tiny)]) == bool(problem)
    assert (problem or "2 gates passed") in capsys.readouterr().out


def test_two_versions_on_one_core_each_borrow_the_others_case(tmp_path):
    specification = Specification(write_tiny(tmp_path, versions=2))
    for family in specification.families:
        metadata = {"expected": "pass", "summary": "A marker.", "requirements": ["BASE-READ-001"]}
        metadata["clause"] = "spec/basics/v1/spec.md#documents"
        files = {"case.yaml": f"--- # {family.version}\n{event(family.version, end=9)}".encode()}
        write_case(family, "parser", f"marker-{family.version}", metadata, [], files)
    refresh(specification)
    cases = load_corpus(tmp_path, borrowed=True)
    assert [each.name for each in cases if each.borrowed] == [
        "event/parser-004-marker-v2",
        "event/v2/parser-003-marker-v1",
    ]
    assert main(["check", "cases", "conformance", "--spec", str(tmp_path)]) == 0


@pytest.mark.parametrize("path", ["../../basics/v1/parser/../../..", "../../../spec/v1/parser/1"])
def test_an_index_leads_outside_its_folder_only_to_a_cores_case(tiny, path):
    index = tiny / "conformance/event/v1/cases.json"
    edit_json(index, lambda value: value["cases"][0].update(path=path))
    with pytest.raises(ToolError, match="leads outside its folder"):
        load_corpus(tiny)


def padded(folder, name, padding, **metadata):
    files = {name: "ab"}
    corpus = make_corpus(folder, [case("parser-long", files=files, padding=padding, **metadata)])
    return load_corpus(corpus)[0]


@pytest.mark.parametrize(
    ("name", "metadata", "laid_out"),
    [("case.yaml", {}, "document.yaml"), ("tree/a/big", {"document": "a/b.yaml"}, "a/big")],
)
def test_a_padded_file_is_laid_out_at_its_size(tmp_path, name, metadata, laid_out):
    one = padded(tmp_path / "corpus", name, {name: {"with": "xé", "size": 7}}, **metadata)
    stage(one, tmp_path / "out")
    assert (tmp_path / "out" / laid_out).read_bytes() == b"abx\xc3\xa9x\xc3"
    assert b"abx\xc3\xa9x\xc3" in one.files().values()


@pytest.mark.parametrize(
    ("padding", "message"),
    [
        ({"absent": {"with": "x", "size": 9}}, "no file of it"),
        ({"../0/case.yaml": {"with": "x", "size": 9}}, "leads outside"),
        ({"case.yaml": {"with": "", "size": 9}}, "needs some text"),
        ({"case.yaml": {"with": "x", "size": 10**12}}, "at most"),
        ({"case.yaml": 9}, "where an object belongs"),
    ],
)
def test_bad_padding_is_refused(tmp_path, padding, message):
    with pytest.raises(ToolError, match=message):
        padded(tmp_path, "case.yaml", padding)
