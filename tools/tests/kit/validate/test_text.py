"""What people read in the terminal."""

import subprocess
import sys

import pytest

from samples import COMPONENT, ITEM, LISTING
from support import computespec, write_files

SECRET = "swordfish"
LITERAL = COMPONENT + "    envVars:\n      - key: TOKEN\n        value:\n"


def test_a_diagnostic_shows_its_line_and_rule():
    done = computespec("validate", "-", input=LISTING.replace("version: 1", "version: 0"))
    lines = done.stdout.splitlines()
    assert lines[:3] == [
        '-:5:12: error ERR_INVALID_VALUE: "version" must be at least 1, not 0',
        "    5 |   version: 0",
        "      |            ^",
    ]
    assert lines[3].endswith(" at /metadata/version")
    assert lines[-1] == "1 document checked: 0 valid, 1 invalid"


@pytest.mark.parametrize(
    "tail",
    [
        f"          {{type: LITERAL, value: {SECRET}, isSensitive: true, stray: 1}}\n",
        f"          type: LITERAL\n          valu: {SECRET}\n          isSensitive: true\n",
        f"          type: LITERAL\n          value: [{SECRET}]\n          isSensitive: true\n",
        f"          value: {SECRET}\n          isSensitive: yes\n          value: {SECRET}\n",
        f"          type: LITERAL\n          isSensitive: true\n          value: '{SECRET}\n",
        f"          type: LITERAL\n          isSensitive: true\n          value: *{SECRET}\n",
        f"          type: LITERAL\n          isSensitive: true\n          value: !{SECRET}\n",
    ],
)
@pytest.mark.parametrize("form", ["text", "json"])
def test_a_sensitive_value_is_never_shown(tail, form):
    done = computespec("validate", "--format", form, "-", input=LITERAL + tail)
    assert done.returncode == 1
    assert SECRET not in done.stdout + done.stderr


def test_a_sensitive_number_is_kept_out_of_the_message():
    tail = "          type: LITERAL\n          value: 918273\n          isSensitive: {}\n"
    assert "918273" not in computespec("validate", "-", input=LITERAL + tail.format("true")).stdout
    assert "918273" in computespec("validate", "-", input=LITERAL + tail.format("false")).stdout


def test_escapes_in_names_and_values_stay_text(tmp_path):
    write_files(tmp_path, {"a\x1b[2J\n.yaml": LISTING.replace("BETA", '"\\e[31m\u202e"')})
    output = computespec("validate", ".", cwd=tmp_path).stdout
    assert "a\\x1b[2J\\n.yaml:11:" in output
    assert all(line.isprintable() for line in output.split("\n"))


def test_any_locale_can_show_any_text():
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    done = computespec("validate", "-", input=LISTING.replace("BETA", "\u0411"), env=ascii_only)
    assert (done.returncode, "\\u0411" in done.stdout) == (1, True)


def test_help_is_as_wide_as_the_terminal():
    shown = computespec("validate", "--help", env={"COLUMNS": "200"}).stdout
    assert 150 < max(map(len, shown.splitlines())) <= 200


def test_valid_documents_load_nothing_slow_and_open_no_socket(tmp_path):
    program = (
        "import sys; from computespec.cli.main import main;"
        "sys.addaudithook(lambda event, _: event.startswith('socket.') and print('SOCKET'));"
        "main(['validate', '.']); print(*sys.modules)"
    )
    write_files(tmp_path, ITEM)
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True
    )
    assert "3 valid" in done.stdout
    unwanted = {"SOCKET", "jsonschema", "markdown_it", "mcp", "re2", "tqdm", "urllib.request"}
    assert unwanted.isdisjoint(done.stdout.split())
