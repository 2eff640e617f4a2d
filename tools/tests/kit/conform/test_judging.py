import pytest

from kit.conform.rig import both_verdicts, case, diagnostic, outcomes, run, with_prose

RIGHT = diagnostic("structural")
WARNING = diagnostic("semantic", code="WARN_OLD", severity="warning")
EFFECTIVE = {"hello": {"effective": True}}
PINNED = {"/a": 1}

# The case, and its outcome under "at least" and under strict judging.
ANSWERS = {
    "right": (case("structural-bad"), "passed", "passed"),
    "repeated": (case("structural-bad", [RIGHT, RIGHT]), "passed", "passed"),
    "extra": (case("structural-bad", [RIGHT, {**RIGHT, "path": "/b"}]), "passed", "failed"),
    "accepted": (case("structural-bad", []), "failed", "failed"),
    "other code": (case("structural-bad", [{**RIGHT, "code": "ERR_X"}]), "failed", "failed"),
    "other path": (case("structural-bad", [{**RIGHT, "path": ""}]), "failed", "failed"),
    "other phase": (case("structural-bad", [{**RIGHT, "phase": "parser"}]), "failed", "failed"),
    "two phases": (case("structural-bad", [RIGHT, diagnostic("parser")]), "failed", "failed"),
    "error as warning": (
        case("structural-bad", [{**RIGHT, "severity": "warning"}]),
        "failed",
        "failed",
    ),
    "rejected": (case("structural-good", [RIGHT]), "failed", "failed"),
    "rejected later": (case("parser-good", [diagnostic("semantic")]), "failed", "failed"),
    "extra warning": (case("semantic-good", [WARNING]), "passed", "failed"),
    "warning": (case("semantic-good", declared=[WARNING]), "passed", "passed"),
    "no warning": (case("semantic-good", [], declared=[WARNING]), "passed", "failed"),
    "warning without severity": (
        case("semantic-good", [diagnostic("semantic", code="WARN_OLD")], declared=[WARNING]),
        "failed",
        "failed",
    ),
}


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("answer", ANSWERS)
def test_an_answer_is_judged(tmp_path, answer, strict):
    subject, *wanted = ANSWERS[answer]
    assert run(tmp_path, [subject], strict=strict)["cases"][0]["outcome"] == wanted[strict]


def test_effective_values_are_judged_only_when_promised(tmp_path):
    cases = [
        case("structural-same", effective=PINNED, reply={"effective": {"a": 1.0}}),
        case("structural-true", effective=PINNED, reply={"effective": {"a": True}}),
        case("structural-none", effective=PINNED),
    ]
    assert list(outcomes(run(tmp_path, cases, EFFECTIVE)).values()) == ["passed"] + ["failed"] * 2
    assert set(outcomes(run(tmp_path, cases)).values()) == {"passed"}


def test_what_a_validator_does_not_take_is_skipped_with_a_reason(tmp_path):
    cases = [
        *both_verdicts(),
        case("capability-bad"),
        case("other/parser-else"),
        case("parser-odd", reply={"unsupported": "too odd"}),
    ]
    report = run(tmp_path, cases, {"hello": {"profile": "structural"}})
    assert report["summary"] == {"total": 9, "passed": 4, "failed": 0, "errored": 0, "skipped": 5}
    assert {each["id"]: each["reasons"][0] for each in report["cases"] if each["reasons"]} == {
        "semantic-good": "the semantic phase is beyond the validator's profile, structural",
        "semantic-bad": "the semantic phase is beyond the validator's profile, structural",
        "capability-bad": "a capability case is in no profile",
        "parser-else": "the validator does not take the family other",
        "parser-odd": "unsupported: too odd",
    }


@pytest.mark.parametrize(("profile", "quiet"), [("structural", "passed"), ("offline", "failed")])
def test_a_warning_of_a_later_phase_is_allowed_but_not_owed(tmp_path, profile, quiet):
    cases = [
        case("structural-quiet", [], declared=[WARNING]),
        case("structural-warns", declared=[WARNING]),
    ]
    report = run(tmp_path, cases, {"hello": {"profile": profile}}, strict=True)
    assert outcomes(report) == {"structural-quiet": quiet, "structural-warns": "passed"}


def test_a_requirement_has_the_worst_outcome_of_its_cases(tmp_path):
    cases = [
        case("parser-good", requirements=["CORE-YAML-001", "CORE-YAML-002", "XX-YY-001"]),
        case("parser-bad", [], requirements=["CORE-YAML-001"]),
        case("capability-bad", requirements=["XX-YY-001"]),
    ]
    results = run(tmp_path, cases, lay_out=with_prose)["requirements"]
    assert [(each["id"], each["outcome"], bool(each["sentence"])) for each in results] == [
        ("CORE-YAML-001", "failed", True),
        ("CORE-YAML-002", "passed", True),
        ("XX-YY-001", "skipped", False),
    ]


def test_our_prose_is_not_cited_for_a_foreign_id_of_the_same_name(tmp_path):
    words = {"requirements": ["CORE-YAML-004"], "clause": "spec/core/v1/spec.md#yaml-common"}
    report = run(tmp_path, [case("parser-bad", [], **words)])
    [cited] = report["requirements"]
    assert (cited["sentence"], cited["clause"], report["clauses"]) == (None, None, {})
