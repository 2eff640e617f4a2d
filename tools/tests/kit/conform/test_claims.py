"""A runner that cannot be fooled."""

import pytest

from computespec.kit.conform.rendering.badge import badge
from computespec.kit.conform.rendering.formats import FORMATS, render
from computespec.kit.conform.runner import Options, conform
from computespec.kit.engine.locating import installed
from kit.conform.rig import CODES, adapter, both_verdicts, case, diagnostic, make_corpus, run
from support import computespec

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
    report = conform(installed(), Options(adapter=command, families=["listing"]))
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


def test_a_family_without_parser_cases_can_still_earn_the_rest(tmp_path):
    assert earned(run(tmp_path, both_verdicts()[2:])) == {"listing": ("offline", None)}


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
