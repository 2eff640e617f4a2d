import json
import shutil

import pytest

from computespec.kit.authoring.explain.evidence import Evidence
from computespec.kit.authoring.explain.examples import example
from computespec.kit.authoring.explain.fields import explain_field
from computespec.kit.authoring.explain.lookup import explain, resolve, unknown_name
from computespec.kit.authoring.explain.text import field_lines, text_lines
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


def test_a_bare_name_shows_the_newest_version_first():
    shown = computespec("explain", "BP-SIZE-001").stdout
    assert 0 <= shown.find("spec/blueprint/v2") < shown.find("spec/blueprint/v1")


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
    assert "It needs the offering" in shown
    assert "\nFails " not in shown


def test_a_code_of_many_rules_names_them_all_in_a_screen_or_two(evidence):
    shown = text(evidence, "ERR_INVALID_VALUE")
    assert all(rule["id"] in shown for rule in evidence.reporting("ERR_INVALID_VALUE"))
    assert shown.count("\n") < 90


def test_the_prose_is_not_needed(tmp_path):
    shutil.copytree(REPOSITORY / "spec", tmp_path / "spec")
    (tmp_path / "conformance").symlink_to(REPOSITORY / "conformance")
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


def places(word):
    found = explain_field(SPECIFICATION.families, word)
    return [f"{each['family']}/{each['specVersion']}{each['path']}" for each in found]


@pytest.mark.parametrize(
    "word",
    [
        "/spec/nodes/web/compute/profile",
        "spec.nodes.web.compute.profile",
        "spec.nodes.*.compute.profile",
        "spec.nodes.compute.profile",
        "/spec/nodes/compute/compute/profile",
        "blueprint.compute.profile",
        "v2/compute.profile",
        "profile",
    ],
)
def test_a_field_is_found_by_any_spelling_of_its_path(word):
    assert places(word) == ["blueprint/v2/spec/nodes/*/compute/profile"]


def test_a_field_is_of_the_newest_version_that_has_it():
    assert places("spec.category") == ["listing/v2/spec/category"]
    assert places("v1/spec.category") == ["listing/v1/spec/category"]
    assert places("spec.screenshots[0].caption") == ["listing/v2/spec/screenshots/*/caption"]
    assert places("metadata.slug") == ["blueprint/v2/metadata/slug", "listing/v2/metadata/slug"]


def test_a_field_comes_with_its_bounds_default_and_rules():
    [field] = explain_field(SPECIFICATION.families, "generator.byteLength")[:1]
    assert field["demands"] == ["be a whole number", "be at least 16", "be at most 64"]
    assert (field["default"], field["required"]) == (32, False)
    assert [rule["name"] for rule in field["rules"]] == ["v2/BP-SECRET-001"]


def test_a_list_of_thirteen_choices_is_shown_whole():
    shown = " ".join(field_lines(explain_field(SPECIFICATION.families, "category")))
    assert '"PRODUCTIVITY", "SECURITY" or "STORAGE".' in " ".join(shown.split())


@pytest.mark.parametrize(
    ("word", "successor"),
    [
        ("size", 'In v2, "size" is now "profile", inside "compute".'),
        ("spec.workload.envVars.0.value", 'In v2, "envVars" is gone'),
        ("v1/spec.category", ""),
    ],
)
def test_a_former_field_says_what_became_of_it(word, successor):
    [field] = explain_field(SPECIFICATION.families, word)
    assert (field["successor"] or "").startswith(successor)
    assert bool(field["successor"]) == bool(successor)


def test_a_field_as_json_fits_its_schema():
    status, value = computespec_json("explain", "spec.exports")
    assert_fits(value, "explain")
    assert (status, [each["name"] for each in value["fields"][0]["fields"]]) == (
        0,
        ["node", "endpoint"],
    )


@pytest.mark.parametrize(
    ("word", "hint"),
    [
        ("exposur", 'did you mean "exposure"?'),
        ("spec.exports.api.host", "the fields there are node and endpoint"),
    ],
)
def test_an_unknown_field_is_refused_with_a_hint(word, hint):
    assert places(word) == []
    assert str(unknown_name(SPECIFICATION, word)).endswith(hint)
