import os
import re
import subprocess
import sys

from kit.conform.rig import case, make_corpus
from support import write_files

SCRIPTED = """
import json
from computespec.testing import corpus_test

def validate(family, document, root):
    assert "parser" not in str(document) and root is None
    script = json.loads(document.read_text())
    return script["reply"] if script["fault"] is None else None

test_it = corpus_test(validate, corpus="corpus", known_failures="known", profile="structural")
"""
REFERENCE = """
from computespec.kit.base.trees import DISK
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.locating import installed
from computespec.testing import corpus_test

def validate(family, document, root):
    first_version = installed().family(family, "v1")
    examination = examine(first_version, DISK, str(document), root and str(root))
    return examination.result["diagnostics"]

test_it = corpus_test(validate, families=["listing"], strict=True)
"""


def pytest_on(folder, source):
    write_files(folder, {"test_mine.py": source})
    command = [sys.executable, "-m", "pytest", "-v", "--basetemp", "scratch"]
    env = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    output = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True).stdout
    return output, dict(re.findall(r"^test_mine.py::test_it\[(.*)\] ([A-Z]+)", output, re.M))


def test_each_case_is_a_test(tmp_path):
    cases = [
        case("parser-good"),
        case("parser-bad", []),
        case("parser-bad-known", []),
        case("parser-mended"),
        case("parser-odd", reply={"unsupported": "too odd"}),
        case("parser-nothing", fault="returns None"),
        case("semantic-bad"),
    ]
    make_corpus(tmp_path / "corpus", cases)
    write_files(tmp_path, {"known": "parser-bad-known: a\nparser-mended: b\ngone: c\n"})
    output, results = pytest_on(tmp_path, SCRIPTED)
    assert results == {
        "listing/parser-good": "PASSED",
        "listing/parser-bad": "FAILED",
        "listing/parser-bad-known": "XFAIL",
        "listing/parser-mended": "FAILED",
        "listing/parser-odd": "SKIPPED",
        "listing/parser-nothing": "FAILED",
        "known-failures": "FAILED",
    }
    assert "want    ERR_INVALID_YAML at /a (parser)" in output


def test_the_installed_corpus_is_the_default(tmp_path):
    _, results = pytest_on(tmp_path, REFERENCE)
    assert len(results) > 30 and set(results.values()) == {"PASSED"}


def test_a_schemas_tests_are_judged_by_the_schema_or_by_a_function(tmp_path):
    files = {"s.json": {"maximum": 9}, "good/a.json": "9", "good/b.json": "10", "bad/c.json": "11"}
    write_files(tmp_path, files)
    source = """
from computespec.testing import corpus_test
tests = dict(schema="s.json", valid="good", invalid=["bad", 12])
test_it = corpus_test(**tests)
test_mine = corpus_test(lambda family, path, root: int(path.read_text()) < 12, **tests)
"""
    output, results = pytest_on(tmp_path, source)
    assert results == {
        "s/valid/a.json": "PASSED",
        "s/valid/b.json": "FAILED",
        "s/invalid[1]": "PASSED",
        "s/invalid/c.json": "PASSED",
    }
    assert re.findall(r"test_mine\[(.*)\] FAILED", output) == ["s/invalid/c.json"]
