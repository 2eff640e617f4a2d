"""Nothing that a command quotes from a file can be taken for a CI runner's command."""

import json
from xml.etree import ElementTree

import pytest

from computespec.kit.base.output.workflow import inert_line
from integrations.runner_log import commands_in
from support import computespec, write_files

KEY = "##[error]a ##vso[task.complete]b\n::add-mask::c"
TESTS = ("--schema", "s.json", "--valid", "::error::x.json")


@pytest.fixture
def folder(tmp_path):
    schema = {"additionalProperties": False}
    write_files(tmp_path, {"s.json": schema, "::error::x.json": {KEY: 1}})
    return tmp_path


@pytest.mark.parametrize(
    "words",
    [
        ("conform", *TESTS),
        ("conform", *TESTS, "--format", "markdown"),
        ("mutate", *TESTS),
        ("validate", "--schema", "s.json", "::error::x.json"),
        ("validate", "--schema", "s.json", "##[error]gone.json"),
        ("validate", "--##[error]"),
    ],
)
def test_text_output_gives_no_command(folder, words):
    done = computespec(*words, cwd=folder)
    log = done.stdout + done.stderr
    assert r"##\x5berror]" in log
    assert commands_in(log) == [] and "##vso[" not in log


@pytest.mark.parametrize(
    ("form", "text_of"),
    [
        ("json", lambda output: str(json.loads(output))),
        ("junit", lambda output: "".join(ElementTree.fromstring(output).itertext())),
    ],
)
def test_structured_output_gives_no_command_and_keeps_its_text(folder, form, text_of):
    output = computespec("conform", *TESTS, "--format", form, cwd=folder).stdout
    assert commands_in(output) == [] and "##[error]a" in text_of(output)


def test_every_line_of_a_text_is_defused():
    assert inert_line("::a::\r  ::b::\nc::d") == "./::a::\r./  ::b::\nc::d"
