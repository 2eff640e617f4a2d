import json
import shutil

import pytest

from computespec.kit.authoring.explain.evidence import Evidence
from computespec.kit.authoring.explain.examples import example
from computespec.kit.authoring.explain.lookup import explain, resolve
from computespec.kit.authoring.explain.text import text_lines
from computespec.kit.conform.corpus.cases import load_case
from computespec.kit.engine.locating import installed
from computespec.kit.engine.parts import unscoped
from support import REPOSITORY, assert_fits, computespec, computespec_json, write_files

SPECIFICATION = installed()


@pytest.fixture(scope="module")
def evidence():
    return Evidence(SPECIFICATION)


def text(evidence, name):
    return "\n".join(text_lines(explain(evidence, name)))


def test_a_requirement_comes_with_its_rule_and_both_examples(tmp_path):
    done = computespec("explain", "bp-id-001", cwd=tmp_path)
    assert done.returncode == 0
    assert done.stdout.startswith("BP-ID-001  rule, semantic phase\n  `metadata.slug` MUST equal")
    for part in (
        "ERR_SLUG_MISMATCH at /metadata/slug",
        "spec.md#identity",
        "\nFails ",
        "\nPasses ",
    ):
        assert part in done.stdout
    assert done.stdout.count("kind: BLUEPRINT") == 2


def test_json_fits_its_schema():
    status, value = computespec_json("explain", "ERR_SLUG_MISMATCH")
    assert (status, value["kind"], value["phase"]) == (0, "code", "semantic")
    assert_fits(value, "explain")


@pytest.mark.parametrize("word", ["err_slug_mismatch", "Err-Slug-Mismatch", " slug_mismatch "])
def test_spelling_is_forgiven(word):
    assert resolve(SPECIFICATION, word)[0] == "ERR_SLUG_MISMATCH"


@pytest.mark.parametrize(
    ("word", "hint"),
    [
        ("ERR_SLUG_MISMACH", 'did you mean "ERR_SLUG_MISMATCH"?'),
        ("bp-sise-001", 'did you mean "BP-SIZE-001"?'),
        ("\x1b[2J", "`computespec coverage` lists the codes"),
        ("", "`computespec coverage` lists the codes"),
    ],
)
def test_an_unknown_name_is_refused_with_a_hint(word, hint):
    done = computespec("explain", word)
    assert (done.returncode, done.stdout) == (2, "")
    assert hint in done.stderr
    assert "\x1b" not in done.stderr


def test_every_name_is_explained_by_cases_that_bear_on_it(evidence):
    for name, coverage in {**evidence.codes, **evidence.requirements}.items():
        explanation = explain(evidence, name)
        assert explanation["requirements"], name
        assert all(line.isprintable() for line in text(evidence, name).split("\n")), name
        assert explanation["uncovered"] == coverage["reason"]
        codes = set(map(unscoped, coverage.get("codes", [name])))
        if coverage["status"] == "covered":
            assert explanation["passing"]["valid"], name
            assert not codes & {each["code"] for each in explanation["passing"]["diagnostics"]}
            if codes:
                assert codes & {each["code"] for each in explanation["failing"]["diagnostics"]}


def test_an_uncovered_code_gives_the_reason(evidence):
    shown = text(evidence, "ERR_UNKNOWN_COMPUTE_PROFILE")
    assert "UNCOVERED" in shown
    assert "catalog knows which profiles" in shown
    assert "\nFails " not in shown


def test_a_code_of_many_rules_names_them_all_in_a_screen_or_two(evidence):
    shown = text(evidence, "ERR_INVALID_VALUE")
    assert all(rule["id"] in shown for rule in evidence.reporting("ERR_INVALID_VALUE"))
    assert shown.count("\n") < 90


def test_the_prose_is_not_needed(tmp_path):
    for folder in ("spec", "conformance"):
        shutil.copytree(REPOSITORY / folder, tmp_path / folder)
    for prose in tmp_path.glob("spec/*/v*/spec.md"):
        prose.write_text("")
    bare = Evidence(type(SPECIFICATION)(tmp_path, SPECIFICATION.manifest))
    assert "MUST equal the root's name" in text(bare, "BP-ID-001")


@pytest.mark.parametrize(
    ("data", "shown", "remark"),
    [
        (b"a: 1\n", "a: 1", None),
        (b"", "", "empty"),
        (b"\x89PNG\0\0", "", "binary, 6 bytes"),
        (b"a: \x1b[2J\r\n", "a: \\x1b[2J\\r", "invisible characters are shown as escapes"),
        (b"caf\xe9", "caf\\xe9", "bytes that are not UTF-8 are shown as escapes"),
        (b"x" * 5080, "x" * 80 + "... (5,000 more characters)", "shortened from 5,080 bytes"),
        (b"x\n" * 500, "x\n" * 120 + "... (380 more lines)", "shortened from 1,000 bytes"),
    ],
    ids=["plain", "empty", "binary", "controls", "latin-1", "wide", "long"],
)
def test_a_file_is_shown_as_short_inert_text(tmp_path, data, shown, remark):
    metadata = json.dumps({"id": "one", "phase": "parser", "expected": "pass"})
    case = load_case(
        write_files(tmp_path, {"case.yaml": data, "metadata.json": metadata}), "f", "v"
    )
    assert example(case)["files"] == [{"path": "case.yaml", "text": shown, "remark": remark}]


def test_every_code_says_what_to_do_about_it(evidence):
    codes = SPECIFICATION.all_codes
    assert [name for name, code in codes.items() if "remedy" not in code] == []
    assert "\n  What to do: Rename the folder, or" in text(evidence, "ERR_SLUG_MISMATCH")
    assert explain(evidence, "BP-ID-001")["remedy"] is None
