"""The library, called as the released manual shows. What it did not show is free to change."""

import inspect

import pytest

import computespec
from computespec import rules, testing
from computespec.sites import credit, seal
from computespec.testing import corpus_test
from released.runs import CASE, SAVED, working_copy
from released.surface import pinned

NAMES = {
    computespec: "Diagnostic Result ToolError Validation validate",
    testing: "Validate corpus_test",
    rules: "Confidence Conventions Deferred Definition Document Finding OPEN Root Secrets "
    "UnknownFile listed needs_root pointers quote suggestion",
    rules.Root: "files load locate read",
}
KEYWORDS = {
    rules.Definition: "rules find_root pattern_messages capability_rules",
    rules.Conventions: "recognisers walk_filter secrets read_catalog lookalike",
    rules.Finding: "code",
    rules.Secrets: "find marker",
}


@pytest.mark.parametrize("holder", NAMES)
def test_each_name_is_there(holder):
    assert [name for name in NAMES[holder].split() if not hasattr(holder, name)] == []


@pytest.mark.parametrize("call", KEYWORDS)
def test_each_keyword_is_taken(call):
    assert set(KEYWORDS[call].split()) <= set(inspect.signature(call).parameters)


def test_validate():
    report = computespec.validate(
        SAVED / "repeated-key.yaml",
        str(SAVED / "absent.yaml"),
        family="listing",
        standalone=True,
        catalog=None,
        exclude=["*.old.yaml"],
        no_ignore=False,
        changed=False,
        jobs=2,
    )
    [result] = report["results"]
    assert (result["family"], result["valid"], result["phase"]) == ("listing", False, "parser")
    assert [(each["code"], each["requirement"]) for each in result["diagnostics"]] == [
        ("ERR_DUPLICATE_KEY", "CORE-YAML-006")
    ]
    assert [each["file"] for each in report["errors"]] == [str(SAVED / "absent.yaml")]
    with pytest.raises(computespec.ToolError, match="absent"):
        computespec.validate(SAVED, family="absent")


def test_credit_and_seal(tmp_path):
    package = working_copy(tmp_path) / "package"
    assert credit(package)["sites"]["easley"]["backed"]
    assert seal(package / ".lean-receipts/sealed.json", SAVED / "completed.txt")["job"] == "77"


def parameters(test):
    [mark] = test.pytestmark
    return {each.id: each for each in mark.args[1]}


def accept(family, document, root):
    assert (family, document.is_file(), root) == ("listing", True, None)
    return []


def test_corpus_test_names_each_test_after_its_case():
    of_version_1 = {name for name in pinned("case-names") if "/v2/" not in name}
    assert sorted(of_version_1 - set(parameters(corpus_test(accept)))) == []


def test_corpus_test_judges_a_function_and_reads_saved_known_failures(tmp_path_factory):
    known = SAVED / "known-failures.yaml"
    test = corpus_test(accept, families=["listing"], profile="parser", known_failures=known)
    cases = parameters(test)
    assert [name for name, each in cases.items() if each.marks] == [CASE]
    test(*cases["listing/parser-001-markers-and-comments"].values, tmp_path_factory)
    with pytest.raises(pytest.fail.Exception, match="accepted an invalid document"):
        test(*cases[CASE].values, tmp_path_factory)
