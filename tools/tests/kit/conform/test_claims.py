"""A runner that cannot be fooled."""

import shutil

import pytest

from computespec.kit.authoring.generated import refresh
from computespec.kit.conform.rendering.badge import badge
from computespec.kit.conform.rendering.formats import FORMATS, render
from computespec.kit.conform.runner import Options, conform
from computespec.kit.engine.locating import installed
from computespec.kit.engine.specification import Specification
from kit.conform.rig import CODES, adapter, both_verdicts, case, diagnostic, make_corpus, run
from support import REPOSITORY, computespec, replace_in
from tiny import write_tiny

EVERY_CODE = [{"code": code, "path": "", "phase": "parser"} for code in installed().all_codes]


def earned(report):
    return {claim["family"]: (claim["profile"], claim["reason"]) for claim in report["claims"]}


@pytest.mark.parametrize(
    "diagnostics",
    [[], [diagnostic("parser", path="")], EVERY_CODE],
    ids=["accept everything", "reject everything", "every code at once"],
)
def test_a_constant_answer_earns_nothing_on_our_corpus(diagnostics):
    command = adapter(reply={"diagnostics": diagnostics})
    report = conform(
        installed(), Options(adapter=command, corpus=REPOSITORY / "conformance/listing")
    )
    assert report["summary"]["failed"] and not report["summary"]["errored"]
    assert {claim["profile"] for claim in report["claims"]} == {None}
    assert ">no claim<" in badge(report)


@pytest.mark.parametrize("name", ["parser-good", "parser-bad"])
def test_a_corpus_with_one_verdict_grants_nothing(tmp_path, name):
    report = run(tmp_path, [case(name)])
    assert report["summary"]["passed"] == 1
    assert earned(report)["listing"][0] is None


@pytest.mark.parametrize(
    ("more", "options", "claim"),
    [
        ([], {}, ("offline", None)),
        ([case("capability-bad")], {}, ("offline", None)),
        ([case("semantic-bad-2", [])], {}, ("structural", "offline: 1 failed")),
        ([case("structural-2", fault="crash")], {}, ("parser", "structural: 1 errored")),
        ([case("parser-2", reply={"unsupported": "no"})], {}, (None, "parser: 1 skipped")),
        ([], {"profile": "structural"}, ("structural", "offline: 2 not selected")),
        ([], {"globs": ["*-good"]}, (None, "parser: 1 not selected")),
        ([], {"globs": ["s*"]}, (None, "parser: 2 not selected")),
        (
            [],
            {"settings": {"hello": {"profile": "parser"}}},
            ("parser", "structural: the validator does not declare it"),
        ),
        (
            [case("semantic-2", [diagnostic("structural")])],
            {},
            ("parser", "structural: 1 later case wrongly refused in its phases"),
        ),
    ],
)
def test_the_highest_profile_earned(tmp_path, more, options, claim):
    assert earned(run(tmp_path, both_verdicts() + more, **options)) == {"listing": claim}


@pytest.mark.parametrize(
    ("lacking", "profile"), [("parser", None), ("structural", "parser"), ("semantic", "structural")]
)
def test_no_profile_is_earned_over_a_phase_that_no_case_fails(tmp_path, lacking, profile):
    cases = [each for each in both_verdicts() if each[1]["id"] != f"{lacking}-bad"]
    [(found, reason)] = earned(run(tmp_path, cases)).values()
    assert found == profile
    assert reason.endswith(f"the corpus has no failing {lacking} case")


def test_a_family_with_no_semantic_rule_earns_offline(tmp_path):
    root = write_tiny(tmp_path)
    shutil.rmtree(root / "conformance/event/v1/semantic")
    refresh(Specification(root))
    assert earned(conform(Specification(root), Options()))["event"][0] == "structural"
    replace_in(
        root / "spec/event/v1/spec.md", "*Rule, semantic: `ERR_BACKWARDS` at `/end`.*", "*Duty.*"
    )
    refresh(Specification(root))
    assert earned(conform(Specification(root), Options())) == {"event": ("offline", None)}


def test_families_earn_apart_and_one_left_out_earns_nothing(tmp_path):
    cases = [*both_verdicts(), *both_verdicts("other"), case("other/semantic-bad-2", [])]
    settings = {"hello": {"families": ["listing", "other"]}}
    both = run(tmp_path, cases, settings)
    assert earned(both) == {
        "listing": ("offline", None),
        "other": ("structural", "offline: 1 failed"),
    }
    assert 'aria-label="corpus: structural, 0 extra diagnostics"' in badge(both)
    assert 'aria-label="corpus listing: offline, 0 extra' in badge(both, "listing")
    one = run(tmp_path, cases, settings, families=["listing"], strict=True)
    assert earned(one) == {"listing": ("offline", None)}
    assert 'aria-label="corpus listing: offline, strict"' in badge(one)


def test_a_claim_that_is_not_strict_states_the_extras_in_every_format(tmp_path):
    spray = [diagnostic("parser", code=code) for code in CODES.values()]
    cases = [*both_verdicts(), case("parser-bad-sprayed", spray)]
    report = run(tmp_path, cases)
    assert (report["claims"][0]["profile"], report["claims"][0]["extras"]) == ("offline", 3)
    for shown in (badge(report), *(render(report, form) for form in ("text", *FORMATS))):
        assert "offline, 3 extra diagnostics" in shown
        assert report["corpus"]["digest"] in shown
    assert earned(run(tmp_path, cases, strict=True))["listing"][0] is None


def test_a_known_failure_costs_the_claim(tmp_path):
    known = tmp_path / "known.yaml"
    known.write_text("listing/parser-bad-2: not yet\n")
    report = run(tmp_path, [*both_verdicts(), case("parser-bad-2", [])], known_failures=known)
    assert earned(report) == {"listing": (None, "parser: 1 failed")}


@pytest.mark.parametrize(
    "settings", [{"reply": {"unsupported": "no"}}, {"hello": {"families": []}}]
)
def test_a_run_of_nothing_but_skips_is_no_success(tmp_path, settings):
    corpus = make_corpus(tmp_path, both_verdicts())
    done = computespec("conform", "--corpus", corpus, "--adapter", adapter(**settings))
    assert done.returncode == 2
    assert "0 passed, 0 failed, 0 errored, 6 skipped" in done.stdout
    assert "nothing was judged" in done.stderr
