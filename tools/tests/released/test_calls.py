"""The library, called as a program written against release 0.1.0 calls it."""

from pathlib import Path
from typing import get_args

import pytest

import computespec
from computespec.compat import compare, compare_files
from computespec.sites import credit, seal
from computespec.testing import Validate, corpus_test
from released.runs import CASE, SAVED, working_copy
from released.surface import pinned


def test_the_names_that_the_release_left_out_of_its_lists():
    assert computespec.__version__.count(".") == 2
    assert get_args(Validate)[0] == [str, Path, Path | None]


def test_validate():
    report = computespec.validate(
        SAVED / "repeated-key.yaml",
        str(SAVED / "absent.yaml"),
        family="listing",
        standalone=True,
        catalog=None,
        exclude=["*.old.yaml"],
        changed=False,
        jobs=2,
        show_progress=False,
    )
    [result] = report["results"]
    assert (result["family"], result["valid"], result["phase"]) == ("listing", False, "parser")
    assert [(each["code"], each["requirement"]) for each in result["diagnostics"]] == [
        ("ERR_DUPLICATE_KEY", "CORE-YAML-006")
    ]
    assert [each["file"] for each in report["errors"]] == [str(SAVED / "absent.yaml")]
    with pytest.raises(computespec.ToolError, match="absent"):
        computespec.validate(SAVED, family="absent")


def test_compare():
    assert compare({"type": "integer"}, {"type": "number"})["verdict"] == "compatible"
    report = compare(old={"enum": [1, 2]}, new={"enum": [1]}, seconds=5)
    assert report["verdict"] == "breaking"
    assert [change["witness"] for change in report["changes"]] == [2]


def test_compare_files():
    narrow, wide = SAVED / "narrow.json", SAVED / "wide.json"
    assert compare_files(narrow, wide)["verdict"] == "compatible"
    assert compare_files(old=wide, new=narrow, seconds=5)["verdict"] == "breaking"
    with pytest.raises(computespec.ToolError, match="absent"):
        compare_files(wide, SAVED / "absent.json")


def test_credit_and_seal(tmp_path, monkeypatch):
    monkeypatch.chdir(working_copy(tmp_path) / "package")
    assert credit()["valid"]
    assert credit(".", "HEAD", None)["sites"]["easley"]["backed"]
    assert seal(receipt="../unsealed.json", sacct_file="../failed.txt")["outcome"] == "refused"
    with pytest.raises(computespec.ToolError, match="absent"):
        credit(folder="absent")


def parameters(test):
    [mark] = test.pytestmark
    return {each.id: each for each in mark.args[1]}


def accept(family, document, root):
    assert (family, document.is_file(), root) == ("listing", True, None)
    return []


def test_corpus_test_names_each_test_after_its_case():
    assert sorted(pinned("case-names") - set(parameters(corpus_test(accept)))) == []


def test_corpus_test_judges_a_function_and_reads_saved_known_failures(tmp_path_factory):
    known = SAVED / "known-failures.yaml"
    test = corpus_test(accept, families=["listing"], profile="parser", known_failures=known)
    cases = parameters(test)
    assert [name for name, each in cases.items() if each.marks] == [CASE]
    test(*cases["listing/parser-001-markers-and-comments"].values, tmp_path_factory)
    with pytest.raises(pytest.fail.Exception, match="accepted an invalid document"):
        test(*cases[CASE].values, tmp_path_factory)
