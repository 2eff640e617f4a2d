"""Every SARIF log keeps within what GitHub's code scanning takes."""

import pytest

from computespec.kit.base.output import sarif


@pytest.mark.parametrize("length", [1019, 1020, 1021])
def test_a_long_description_is_cut_outside_a_brace_and_kept_whole_as_help(length):
    text = sarif.message("x" * length + "{abcdef}")
    log = sarif.log({"rules": [{"id": "A", "shortDescription": text}]}, [], [], complete=True)
    [rule] = log["runs"][0]["tool"]["driver"]["rules"]
    assert rule["shortDescription"] == rule["fullDescription"] == {"text": "x" * length + "..."}
    assert rule["help"] == text


def test_of_too_many_results_the_errors_stay_and_the_cut_is_said():
    results = [{"level": "warning"}] * 25_000 + [{"level": "error"}]
    [run] = sarif.log({"rules": []}, results, [], complete=True)["runs"]
    assert (len(run["results"]), run["results"][0]["level"]) == (25_000, "error")
    assert "of 25,001" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]
