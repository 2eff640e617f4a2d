"""Colour, progress and completion, on a real terminal."""

import json
import os
import subprocess
import tempfile

import pytest

from integrations.programs import read_until, terminal
from samples import LISTING
from support import COMPUTESPEC, computespec, program, write_files


def validate(folder, on_terminal, *arguments, **variables):
    """What the terminal shows of the one stream that is on it, and what the other holds."""
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
    with terminal() as (ours, theirs), tempfile.TemporaryFile("w+") as other:
        streams = {"stdout": other, "stderr": other, on_terminal: theirs}
        command = [*COMPUTESPEC, "validate", ".", *arguments]
        with subprocess.Popen(command, cwd=folder, env=env, **streams) as process:
            shown = read_until(ours, lambda _: process.poll() is not None)
        other.seek(0)
        return shown, other.read()


@pytest.fixture
def faulty(tmp_path):
    return write_files(tmp_path, {"a.yaml": LISTING.replace("BETA", "GAMMA")})


def test_a_terminal_gets_colour(faulty):
    assert "\x1b[31merror ERR_INVALID_VALUE\x1b[0m" in validate(faulty, "stdout")[0]


@pytest.mark.parametrize(
    ("stream", "arguments", "variables"),
    [
        ("stdout", [], {"NO_COLOR": "1"}),
        ("stdout", [], {"TERM": "dumb"}),
        ("stdout", ["--format=github"], {}),
        ("stderr", [], {}),
    ],
)
def test_nothing_else_does(faulty, stream, arguments, variables):
    output = "".join(validate(faulty, stream, *arguments, **variables))
    assert "ERR_INVALID_VALUE" in output
    assert "\x1b" not in output


def test_a_long_run_shows_progress_on_standard_error_only(tmp_path):
    write_files(tmp_path, {f"{number}.yaml": LISTING for number in range(1000)})
    shown, output = validate(tmp_path, "stderr", "--format=json")
    assert "/1000" in shown
    assert len(json.loads(output)["results"]) == 1000
    shown, errors = validate(tmp_path, "stdout", NO_COLOR="1")
    assert (shown.splitlines()[-1], errors) == ("1,000 documents checked: 1,000 valid", "")
    assert "/1000" not in shown


def test_a_short_run_shows_none(faulty):
    assert validate(faulty, "stderr")[0] == ""


COMPLETIONS = {
    "vali": "validate",
    "validate --fail": "validate --fail-on-warning",
    "validate --format sa": "validate --format sarif",
    "validate --family site-": "validate --family site-profile",
    "validate --standalone two": "validate --standalone two words.yaml",
    "validate a.yaml --catalog offe": "validate a.yaml --catalog offer.json",
    "export --editor of": "export --editor office",
    "new-case blue": "new-case blueprint",
    "explain ERR_UNKNOWN_COMPUTE": "explain ERR_UNKNOWN_COMPUTE_PROFILE",
    "slurm pro": "slurm probe",
}
SHELLS = {
    "bash": (["--norc", "--noprofile", "-i"], 'eval "$(cat script/_computespec)"'),
    "zsh": (["-f", "-i"], "fpath=($PWD/script $fpath); autoload compinit; compinit -u -D"),
    "zsh by eval": (["-f", "-i"], 'autoload compinit; compinit -u -D; eval "$(cat script/*)"'),
}


@pytest.mark.parametrize("way", SHELLS)
def test_tab_completes(way, tmp_path):
    shell, (flags, loading) = way.split()[0], SHELLS[way]
    script = computespec("completion", shell).stdout
    files = {"script/_computespec": script, "two words.yaml": "", "offer.json": "", "office/a": ""}
    write_files(tmp_path, files)
    # In place of the command, a function that records the line as it was completed.
    lines = [loading, 'computespec() { echo "$*" >>typed; }']
    lines += [f"computespec {start}\t" for start in COMPLETIONS]
    env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "TERM": "xterm", "PS1": "ready> "}
    with terminal() as (ours, theirs):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        process = subprocess.Popen(
            [program(shell), *flags], cwd=tmp_path, env=env, start_new_session=True, **streams
        )
        try:
            read_until(ours, lambda shown: b"ready> " in shown)
            for line in lines:
                os.write(ours, f"{line}\n".encode())
                read_until(ours, lambda shown: b"ready> " in shown.partition(b"\n")[2])
        finally:
            process.kill()
            process.wait()
    typed = (tmp_path / "typed").read_text().splitlines()
    assert [line.rstrip("/") for line in typed] == list(COMPLETIONS.values())
