import pytest

from computespec.kit.conform.corpus.judging import Answer
from computespec.kit.engine.locating import installed
from computespec.kit.fuzz.comparing import differing_values, kinds_of_difference
from computespec.kit.fuzz.samples import Sample

FAMILY = installed().family("listing/v1")
SAMPLE = Sample("a.yaml", None, {"a.yaml": b"a: 1"}, {})


def diagnostic(code, phase, requirement, path=""):
    return {"code": code, "path": path, "phase": phase, "requirement": requirement}


HTML = diagnostic("ERR_RAW_HTML", "semantic", "LIST-MD-001", "/spec/description")
REPEATED = diagnostic("ERR_DUPLICATE_KEY", "parser", "CORE-YAML-006")
DEEP = diagnostic("ERR_DEPTH_EXCEEDED", "parser", "CORE-YAML-011")


def kinds(ours, theirs, profile="offline"):
    return [each[1:] for each in kinds_of_difference(FAMILY, profile, SAMPLE, ours, theirs)]


@pytest.mark.parametrize(
    ("ours", "theirs", "nature"),
    [
        ([HTML], [], "missing"),
        ([], [HTML], "extra"),
        ([HTML], [{**HTML, "path": "/spec"}], "misplaced"),
        ([HTML], [{**HTML, "severity": "warning"}], "misclassified"),
        ([HTML], [{**HTML, "phase": "structural"}], "misclassified"),
    ],
)
def test_a_difference_has_a_nature_and_a_requirement(ours, theirs, nature):
    assert kinds(Answer(ours), Answer(theirs)) == [(nature, "ERR_RAW_HTML", ("LIST-MD-001",))]


def test_messages_order_and_repeats_are_not_compared():
    other = {**HTML, "path": "/a"}
    assert kinds(Answer([HTML, other]), Answer([other, HTML, {**HTML, "message": "x"}])) == []


def test_a_phase_beyond_the_profile_is_not_owed_but_may_not_be_wrong():
    assert kinds(Answer([HTML]), Answer([]), "structural") == []
    assert kinds(Answer([HTML]), Answer([HTML]), "structural") == []
    assert kinds(Answer([]), Answer([HTML]), "structural") != []


def test_only_the_first_phase_that_differs_is_a_kind():
    assert [each[:2] for each in kinds(Answer([REPEATED]), Answer([HTML]))] == [
        ("missing", "ERR_DUPLICATE_KEY")
    ]


def test_a_reader_may_stop_at_a_limit_but_has_to_refuse():
    assert kinds(Answer([REPEATED, DEEP]), Answer([DEEP])) == []
    assert kinds(Answer([DEEP]), Answer([])) != []
    assert kinds(Answer([]), Answer([DEEP])) != []


def test_parser_faults_are_compared_under_a_core_with_no_open_profile():
    family = installed().family("listing/v2")
    ours, theirs = Answer([REPEATED]), Answer([{**REPEATED, "code": "ERR_INVALID_YAML"}])
    found = kinds_of_difference(family, "offline", SAMPLE, ours, theirs)
    assert [(each.nature, each.code) for each in found] == [
        ("extra", "ERR_INVALID_YAML"),
        ("missing", "ERR_DUPLICATE_KEY"),
    ]


def test_codes_that_the_family_lacks_are_one_kind():
    theirs = [{**HTML, "code": f"ERR_{number}"} for number in range(3)]
    assert kinds(Answer([]), Answer(theirs)) == [("extra", "", ())]


def test_effective_values_and_deferrals_are_compared_when_given():
    assert kinds(Answer([], {"a": 1}), Answer([], {"a": True})) == [("effective", "", ())]
    ours = Answer([], None, ["LIST-MEDIA-001"])
    assert kinds(ours, Answer([], {"a": 1})) == []
    assert kinds(ours, Answer([], None, [])) == [("deferred", "", ("LIST-MEDIA-001",))]


def test_a_number_that_a_double_cannot_hold_may_be_rounded_or_null():
    ours = {"a": 2**53 + 1, "b": float("inf"), "c": 10**400, "d": 1, "e": 2}
    theirs = {"a": 2**53, "b": None, "c": None, "d": None, "e": 2.0, "f": 0}
    assert differing_values(ours, theirs) == ["/d", "/f"]
