"""Every command reads --timeout alike."""

import argparse

import pytest

from computespec.cli.commands import compat, conform, slurm

COMMANDS = [
    (compat, []),
    (conform, []),
    (slurm, ["serve"]),
    (slurm, ["probe", "--cluster", "c", "server"]),
]


def timeout_of(command, words, text):
    parser = argparse.ArgumentParser()
    command.configure(parser)
    return parser.parse_args([*words, f"--timeout={text}"]).timeout


@pytest.mark.parametrize(("command", "words"), COMMANDS)
def test_any_number_above_zero_is_taken(command, words):
    assert [timeout_of(command, words, text) for text in ("0.5", "7200", "1e2")] == [0.5, 7200, 100]
    assert timeout_of(command, words, "1e300") == 365 * 24 * 3600


@pytest.mark.parametrize(("command", "words"), COMMANDS)
def test_anything_else_is_refused(command, words, capsys):
    for text in ("0", "-1", "nan", "inf", "3s", ""):
        with pytest.raises(SystemExit):
            timeout_of(command, words, text)
        assert "must be a number of seconds above 0" in capsys.readouterr().err
