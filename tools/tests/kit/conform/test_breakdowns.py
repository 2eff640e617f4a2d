"""A runner that cannot be stopped."""

import os
import signal
import subprocess

import pytest

from computespec.kit.base.errors import ToolError
from computespec.kit.conform.report import NOT_RUN, exit_status
from computespec.kit.conform.scheduling import MOST_ERRORS_IN_A_ROW
from computespec.kit.conform.validators import adapter as adapter_module
from kit.conform.rig import (
    adapter,
    assert_all_gone,
    both_verdicts,
    case,
    diagnostic,
    eventually,
    logged,
    make_corpus,
    outcomes,
    run,
)
from support import COMPUTESPEC, REPOSITORY, computespec, write_files

# Only for adapters that never answer, so that a slow machine changes no outcome.
SHORT = 0.3
RIGHT = diagnostic("parser")


def hellos(tmp_path):
    return [each for each in logged(tmp_path, "request") if each["request"]["op"] == "hello"]


@pytest.mark.parametrize(
    ("broken", "reason"),
    [
        ({"fault": "crash"}, "exited with status 1"),
        ({"fault": "quit"}, "keep reading until the input ends"),
        ({"fault": "signal"}, "ended by signal 9"),
        ({"fault": "grandchild-crash"}, "exited with status 1"),
        ({"fault": "chatter"}, 'is not JSON: "loading schemas"'),
        ({"fault": "blank"}, "is not JSON"),
        ({"fault": "indented"}, "one object a line"),
        ({"fault": "binary"}, "is not UTF-8"),
        ({"fault": "list"}, "is a list, not an object"),
        ({"fault": "deep"}, "nested too deeply"),
        ({"fault": "nan"}, "holds NaN"),
        ({"fault": "oversized"}, "longer than the limit of 16,777,216 bytes"),
        ({"fault": "endless"}, "longer than the limit"),
        ({"fault": "wrong-id"}, "id is not the request's"),
        ({"fault": "numeric-id"}, "at /id"),
        ({"fault": "only-id"}, '"diagnostics" is a required property'),
        ({"fault": "twice"}, "more than one line"),
        ({"given": [{**RIGHT, "phase": "lexer"}]}, "at /diagnostics/0/phase"),
        ({"given": [{**RIGHT, "severity": "fatal"}]}, "at /diagnostics/0/severity"),
        ({"given": [{**RIGHT, "path": ["a"]}]}, "at /diagnostics/0/path"),
        ({"given": ["ERR_INVALID_YAML"]}, "at /diagnostics/0"),
        ({"given": [RIGHT], "reply": {"unsupported": "both"}}, "at /diagnostics"),
    ],
    ids=str,
)
def test_a_breakdown_costs_one_case_and_is_never_a_rejection(tmp_path, broken, reason):
    report = run(tmp_path, [case("parser-bad-broken", **broken), *both_verdicts()], timeout=60)
    assert report["summary"] == {"total": 7, "passed": 6, "failed": 0, "errored": 1, "skipped": 0}
    assert reason in report["cases"][0]["reasons"][0]
    assert len({each["pid"] for each in hellos(tmp_path)}) == 2
    assert_all_gone(tmp_path)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"fault": "deaf-hang"}, "did not answer validate within 0.3 s"),
        ({"fault": "grandchild-hang"}, "did not answer validate within 0.3 s"),
        ({"fault": "close-output"}, "did not answer validate within 0.3 s"),
        ({"fault": "endless-stderr"}, "did not answer validate within 0.3 s"),
        ({"hello_fault": "never-read"}, "did not answer validate within 0.3 s"),
        ({"hello_fault": "close-input"}, "did not answer validate within 0.3 s"),
        ({"fault": "no-newline"}, "with a line break"),
    ],
    ids=str,
)
def test_a_silent_adapter_is_ended_at_the_time_out(tmp_path, settings, reason):
    report = run(tmp_path, [case("parser-bad")], settings, timeout=SHORT)
    assert outcomes(report) == {"parser-bad": "errored"}
    assert reason in report["cases"][0]["reasons"][0]
    assert_all_gone(tmp_path)


def test_the_run_goes_on_after_a_hang(tmp_path):
    report = run(tmp_path, [case("parser-hang", fault="hang"), *both_verdicts()], timeout=2)
    assert list(outcomes(report).values()) == ["errored"] + ["passed"] * 6


def test_a_late_second_answer_is_not_taken_for_the_next_case(tmp_path):
    report = run(tmp_path, both_verdicts(), {"fault": "twice-slowly"})
    reasons = [each["reasons"][0] for each in report["cases"] if each["outcome"] != "passed"]
    assert len(reasons) == 3
    assert all("twice" in reason for reason in reasons)


@pytest.mark.parametrize("fault", ["noisy", "crlf", "in-pieces", "grandchild", "vandal"])
def test_untidy_habits_are_no_fault_and_do_no_harm(tmp_path, fault):
    report = run(tmp_path, both_verdicts(), {"fault": fault})
    assert set(outcomes(report).values()) == {"passed"}
    assert not any(b"changed" in path.read_bytes() for path in tmp_path.rglob("case.yaml"))
    assert_all_gone(tmp_path)


def test_the_end_of_standard_error_is_kept_with_its_own_case(tmp_path):
    cases = [
        case("parser-bad-noisy", [], fault="noisy"),
        case("parser-crash", fault="crash"),
        case("parser-bad-quiet", []),
    ]
    noisy, crashed, quiet = (each["evidence"]["stderr"] for each in run(tmp_path, cases)["cases"])
    assert noisy.startswith("[cut]\n") and noisy.endswith("noise\nend\n") and len(noisy) < 5000
    assert (crashed, quiet) == ("the stack trace\n", "")


@pytest.mark.parametrize("jobs", [1, 3])
def test_the_runner_gives_up_and_the_totals_still_add_up(tmp_path, jobs):
    cases = [case(f"parser-bad-{number}") for number in range(30)] + [case("capability-bad")]
    report = run(tmp_path, cases, {"fault": "crash"}, jobs=jobs)
    assert report["summary"] == {"total": 31, "passed": 0, "failed": 0, "errored": 30, "skipped": 1}
    asked = 30 - sum(each["reasons"] == [NOT_RUN] for each in report["cases"])
    assert MOST_ERRORS_IN_A_ROW <= asked < MOST_ERRORS_IN_A_ROW + jobs
    assert report["problems"][0].startswith("gave up after 10 errors in a row")
    assert exit_status(report) == 1


def test_errors_that_are_not_in_a_row_do_not_end_the_run(tmp_path):
    cases = [
        case(f"parser-{number}", fault=None if number % 3 else "crash") for number in range(36)
    ]
    report = run(tmp_path, cases)
    assert (report["summary"]["errored"], report["problems"]) == (12, [])


def test_an_adapter_that_changes_its_hello_is_not_believed(tmp_path):
    report = run(tmp_path, both_verdicts(), {"hello_fault": "pid-version", "fault": "crash"})
    assert sum("another hello" in each["reasons"][0] for each in report["cases"]) == 5


def test_unflushed_replies_end_the_run_early_with_the_cause(tmp_path):
    report = run(tmp_path, both_verdicts(), {"fault": "no-flush"}, timeout=SHORT)
    (problem,) = report["problems"]
    assert "flush standard output" in problem
    assert report["summary"]["errored"] == 6
    assert len(hellos(tmp_path)) < 6


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"hello_fault": "no-flush"}, "flush standard output"),
        ({"hello_fault": "hang"}, "raise --timeout"),
        ({"hello_fault": "crash"}, "status 1 before it answered hello.*the stack trace"),
        ({"hello_fault": "chatter"}, "log to stderr"),
        ({"hello": {"protocol": 2}}, "names protocol 2, not 1"),
        ({"hello": {"protocol": True}}, "at /protocol"),
        ({"hello": {"profile": "full"}}, "at /profile"),
        ({"hello": {"families": "listing"}}, "at /families"),
    ],
    ids=str,
)
def test_a_bad_first_hello_is_one_message(tmp_path, monkeypatch, settings, cause):
    if settings.get("hello_fault") in ("no-flush", "hang"):
        monkeypatch.setattr(adapter_module, "SHORTEST_HANDSHAKE", 1)
    with pytest.raises(ToolError, match=cause):
        run(tmp_path, both_verdicts(), settings, timeout=SHORT, jobs=4)
    assert len(hellos(tmp_path)) == 1
    assert_all_gone(tmp_path)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("no-such-adapter", "no such command on PATH; check its spelling"),
        ("plain", "write ./plain"),
        ("./plain", "chmod +x"),
        ("./absent", "no such file"),
        ("./no-line", "no #! line"),
        ("./no-interpreter", "the interpreter on its #! line"),
        ("DEBUG=1 ./plain", "env NAME=VALUE"),
        ("'open", "no closing quotation"),
        ("", "needs a command"),
    ],
)
def test_a_command_that_cannot_start_is_one_message(tmp_path, command, cause):
    write_files(tmp_path, {"plain": "", "no-line": "true\n", "no-interpreter": "#!/absent\n"})
    for name in ("no-line", "no-interpreter"):
        (tmp_path / name).chmod(0o755)
    corpus = make_corpus(tmp_path / "corpus", both_verdicts())
    options = "--spec", REPOSITORY, "--corpus", corpus, "--adapter", command
    done = computespec("conform", *options, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize(("key", "adapters"), [("fault", 2), ("hello_fault", 1)])
def test_an_interrupt_leaves_no_process_and_no_scratch_folder(tmp_path, number, key, adapters):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    command = adapter(log=tmp_path / "log", **{key: "grandchild-hang"})
    corpus = make_corpus(tmp_path / "corpus", both_verdicts())
    flags = ["--adapter", command, "--corpus", corpus, "--jobs", "2", "--timeout", "500"]
    with subprocess.Popen(
        [*COMPUTESPEC, "conform", *flags],
        env={**os.environ, "TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
        # A shell makes its background jobs ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as runner:
        eventually(lambda: len(logged(tmp_path, "grandchild")) == adapters)
        assert list(scratch.iterdir())
        runner.send_signal(number)
        assert (runner.wait(60), runner.stderr.read()) == (130, b"")
    assert not list(scratch.iterdir())
    assert_all_gone(tmp_path)


def test_a_case_that_cannot_be_laid_out_stops_every_adapter(tmp_path):
    escaping = case("parser-x", document="a/b.yaml", symlinks={"out": "/", "out/made": "x"})
    with pytest.raises(ToolError, match="outside the case's tree"):
        run(tmp_path, [escaping, *both_verdicts()], jobs=2)
    assert_all_gone(tmp_path)
