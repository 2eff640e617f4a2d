import pytest

from computespec.cli.main import main


@pytest.mark.parametrize(
    ("words", "usage"),
    [
        (["validate", "a.yaml", "--strict"], "usage: computespec validate "),
        (["mutate", "--schema", "s.json", "tests"], "usage: computespec mutate "),
        (["slurm", "serve", "now"], "usage: computespec slurm serve "),
        (["--strict"], "usage: computespec [-h]"),
    ],
)
def test_a_stray_word_gets_the_usage_of_its_own_command(words, usage, capsys):
    with pytest.raises(SystemExit) as stop:
        main(words)
    complaint = capsys.readouterr().err
    assert stop.value.code == 2
    assert complaint.startswith(usage)
    assert complaint.endswith(f"unrecognized arguments: {words[-1]}\n")
