import json

import pytest

from computespec.cli.main import main
from support import assert_fits


def _runner(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name in ("GITHUB_WORKSPACE", "PRE_COMMIT_FROM_REF", "PRE_COMMIT_TO_REF"):
        monkeypatch.delenv(name, raising=False)

    def run(*arguments, format="json"):
        status = main([command, "--format", format, *arguments])
        output = capsys.readouterr().out
        if format == "json" and status != 2:
            assert_fits(json.loads(output), command)
        return status, json.loads(output) if format in ("json", "sarif") else output

    return run


@pytest.fixture
def compat(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty working folder."""
    return _runner("compat", tmp_path, monkeypatch, capsys)


@pytest.fixture
def diff(tmp_path, monkeypatch, capsys):
    return _runner("diff", tmp_path, monkeypatch, capsys)
