"""One annotation gives GitHub's command and a SARIF result, within what code scanning takes."""

import pytest

from computespec.kit.base.output.annotations import Annotation, Location, Rule
from computespec.kit.base.output.sarif import sarif_log
from computespec.kit.base.output.workflow import workflow_command

FINDING = Annotation("warning", "Title", "bad", Location("a b.json", 2, 3), Rule("slip", "A slip."))


def run_of(*annotations):
    return sarif_log(annotations)["runs"][0]


def test_both_forms_give_the_place_the_rule_and_the_details():
    finding = FINDING._replace(details=["mend it"])
    assert workflow_command(finding) == (
        "::warning file=a b.json,line=2,col=3,title=Title::a b.json:2:3: slip: bad%0Amend it"
    )
    [result] = run_of(finding)["results"]
    assert (result["ruleId"], result["message"]) == ("slip", {"text": "bad (mend it)"})
    place = result["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("a%20b.json", 2)


def test_a_remark_with_no_rule_is_a_notification():
    remark = Annotation("note", "Skipped", "no family", Location("a.json"))
    assert workflow_command(remark) == "::notice file=a.json,title=Skipped::a.json: no family"
    run = run_of(remark)
    [notification] = run["invocations"][0]["toolExecutionNotifications"]
    assert (run["results"], notification["message"]["text"]) == ([], "a.json: no family")


@pytest.mark.parametrize("length", [1019, 1020, 1021])
def test_a_long_description_is_cut_outside_a_brace_and_kept_whole_as_help(length):
    run = run_of(FINDING._replace(rule=Rule("A", "x" * length + "{abcdef}")))
    [rule] = run["tool"]["driver"]["rules"]
    assert rule["shortDescription"] == rule["fullDescription"] == {"text": "x" * length + "..."}
    assert rule["help"] == {"text": "x" * length + "{{abcdef}}"}


def test_of_too_many_results_the_errors_stay_and_the_cut_is_said():
    warning = FINDING._replace(location=None)
    run = run_of(*[warning] * 25_000, warning._replace(level="error"))
    assert (len(run["results"]), run["results"][0]["level"]) == (25_000, "error")
    assert "of 25,001" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]
