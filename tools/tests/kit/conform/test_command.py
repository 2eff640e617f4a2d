"""Any tool as a validator, by its exit status."""

import json
import shlex
import sys

import pytest

from computespec.kit.base.errors import ToolError
from computespec.kit.conform.rendering.badge import badge
from computespec.kit.conform.rendering.formats import FORMATS, render
from computespec.kit.engine.locating import installed
from kit.conform.rig import both_verdicts, case, eventually, is_gone, outcomes, run

KNOWING = "sh -c '! grep -q ERR_ \"$0\"' {document}"


@pytest.mark.parametrize(
    ("command", "good", "bad"),
    [
        (KNOWING, "passed", "passed"),
        ("sh -c '! grep -q ERR_'", "passed", "passed"),
        ("true {document}", "passed", "failed"),
        ("false {document}", "failed", "passed"),
        ("sh -c 'exit 2'", "errored", "errored"),
        ("sh -c 'kill -9 $$'", "errored", "errored"),
    ],
)
def test_the_exit_status_is_the_verdict(tmp_path, command, good, bad):
    report = run(tmp_path, both_verdicts()[:2], command=command, jobs=2)
    assert outcomes(report) == {"parser-good": good, "parser-bad": bad}


@pytest.mark.parametrize(("command", "is_said"), [("", True), (" {document}", False)])
def test_a_command_that_breaks_down_is_told_how_it_got_the_document(tmp_path, command, is_said):
    (case,) = run(tmp_path, both_verdicts()[:1], command=f"sh -c 'exit 2'{command}")["cases"]
    assert ("standard input" in case["reasons"][0]) == is_said


def test_every_format_says_that_it_is_no_claim(tmp_path):
    report = run(tmp_path, both_verdicts(), command=KNOWING, strict=True)
    assert (report["summary"]["passed"], report["judging"], report["claims"]) == (6, "verdict", [])
    assert all("no conformance claim" in render(report, form) for form in ("text", *FORMATS))
    assert ">no claim<" in badge(report)


def test_a_profile_chooses_the_phases(tmp_path):
    report = run(tmp_path, both_verdicts(), command=KNOWING, profile="parser")
    assert list(outcomes(report)) == ["parser-good", "parser-bad"]


def test_paths_go_in_as_arguments_and_never_through_a_shell(tmp_path):
    name = "a b; $(touch made) 'q' {family}"
    script = "import json, sys; print(json.dumps(sys.argv[1:])); sys.exit(1)"
    words = [
        sys.executable,
        "-c",
        script,
        "--in={document}",
        "{root}",
        "{family}",
        "{schema}",
        "$HOME",
    ]
    report = run(
        tmp_path, [case("semantic-x", document=f"{name}/f.yaml")], command=shlex.join(words)
    )
    document, root, *rest = json.loads(report["cases"][0]["evidence"]["stderr"])
    assert document == f"--in={root}/f.yaml" and root.endswith(f"/{name}")
    assert rest == ["listing", str(installed().family("listing/v1").bundle_path), "$HOME"]


@pytest.mark.parametrize(("rest", "outcome"), [("wait", "errored"), ("exit 1", "failed")])
def test_what_a_command_started_is_ended_with_it(tmp_path, rest, outcome):
    command = f"sh -c 'sleep 600 & echo $!; {rest}'"
    (result,) = run(tmp_path, [case("parser-good")], command=command, timeout=1)["cases"]
    assert result["outcome"] == outcome
    eventually(lambda: is_gone(int(result["evidence"]["stderr"])))


@pytest.mark.parametrize(
    ("command", "cause"),
    [("no-such-tool {document}", "no such command"), ("true {documnet}", 'mean "{document}"')],
)
def test_a_slip_in_the_command_is_one_message(tmp_path, command, cause):
    with pytest.raises(ToolError, match=cause):
        run(tmp_path, both_verdicts(), command=command)
