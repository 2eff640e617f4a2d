"""A fault in a specification's own Python is a message with its file and line, and exit 2."""

import pytest

from computespec.cli.main import main
from support import replace_in, write_files
from tiny import event, write_tiny

RULES = "rules/event_v1.py"
HEAD = "from computespec.rules import *\n"


@pytest.fixture
def root(tmp_path):
    return write_files(write_tiny(tmp_path / "almanac"), {"a.event.yaml": event()})


@pytest.fixture
def complaint(root, capsys):
    def run(files=(), paths=root / "a.event.yaml"):
        write_files(root, dict(files))
        assert main(["validate", "--spec", str(root), str(paths)]) == 2
        return capsys.readouterr().err.replace(f"{root}/", "")

    return run


@pytest.mark.parametrize(
    ("statement", "line", "message"),
    [
        ('yield document.value["nope"]', 4, "broke with KeyError('nope')"),
        ('yield __import__("json").loads("{")', 4, "broke with JSONDecodeError"),
        ('yield open("no-such-file")', 4, "broke with FileNotFoundError"),
        ("raise SystemExit(0)", 4, "broke with SystemExit(0)"),
        ("return None", 2, "returned None"),
        ('return Finding("EVENT-TIME-001", "", "x")', 2, "returned Finding("),
        ('yield "wrong"', 4, "gave 'wrong', which is no Finding"),
        ('yield Finding("EVENT-TIME-002", "", "x")', 4, "reports EVENT-TIME-002, which no"),
        ('return [Finding("NO-SUCH-001", "", "x")]', 2, "reports NO-SUCH-001, which no"),
        ('yield Deferred("NO-SUCH-001", "root")', 4, "reports NO-SUCH-001, which no"),
        ('yield Deferred("EVENT-TIME-001", "luck")', 4, "defers for 'luck'"),
        ('yield Finding("EVENT-TIME-001", "", "x", "ERR_X")', 4, "reports ERR_X, but EVENT-TIME"),
        ('yield Finding("EVENT-TIME-001", "end", "x")', 4, "reports at 'end', which is no JSON"),
        ('yield Finding("EVENT-TIME-001", "", None)', 4, "gave the message None"),
    ],
)
def test_a_faulty_rule(complaint, statement, line, message):
    source = f"{HEAD}def timely(document):\n    pass\n    {statement}\n"
    said = complaint({RULES: source + "DEFINITION = Definition(rules=[timely])\n"})
    assert f"{RULES}:{line}: the event rule timely {message}" in said


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def broken(:\n", f"{RULES}:2: cannot be loaded: SyntaxError"),
        ("1 / 0\n", f"{RULES}:2: cannot be loaded: ZeroDivisionError"),
        ("raise SystemExit(0)\n", f"{RULES}:2: cannot be loaded: SystemExit"),
        ("import not_installed\n", f"{RULES}:2: cannot be loaded: ModuleNotFoundError"),
        ("from .absent import x\n", "No module named 'rules.absent'"),
        ("", f"computespec.toml:11: families.event.rules names {RULES}, which lacks `DEFINITION"),
        ("DEFINITION = Definition(rules=(len))\n", "whose rules must be a list of functions"),
        ("DEFINITION = Definition(find_root=lambda p: 1 / 0)\n", f"{RULES}:2: <lambda> broke"),
        ("DEFINITION = Definition(find_root=lambda p: 1)\n", f"{RULES}:2: <lambda> returned 1"),
    ],
)
def test_a_faulty_module(complaint, source, message):
    assert message in complaint({RULES: HEAD + source})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (RULES, "rules/gone.py", ":11: families.event.rules names rules/gone.py, which is no file"),
        (RULES, f"../almanac/{RULES}", "which is no file of this repository"),
        (RULES, "rules.event_v1", "which is neither a .py file nor an installed module"),
        (RULES, ".event_v1", "which is neither a .py file nor an installed module"),
        ("basics/v1", "basics/v2", ":3: core is basics/v2, but there is no spec/basics/v2/spec.md"),
        ("[families.event]", "[families.venue]\n[families.event]", ":9: families.venue has no"),
    ],
)
def test_the_manifest_names_what_is_not_there(root, complaint, old, new, message):
    replace_in(root / "computespec.toml", old, new)
    assert message in complaint()


@pytest.mark.parametrize("command", ["bundle", "conform", "coverage", "mutate"])
def test_a_missing_module_stops_a_command(root, capsys, command):
    (root / RULES).unlink()
    assert main([command, "--spec", str(root)]) == 2
    assert capsys.readouterr().err.count("computespec.toml:11: families.event.rules") == 1


def test_a_fault_names_a_rule_that_the_core_lacks(root, complaint):
    replace_in(root / "computespec.toml", "BASE-READ-001", "BASE-READ-009")
    assert "computespec.toml:6: faults.parser names BASE-READ-009" in complaint(
        {"a.event.yaml": "["}
    )


@pytest.mark.parametrize(
    ("answer", "message"), [("file.value['no']", "broke with KeyError"), ("None", "returned None")]
)
def test_a_faulty_recogniser(root, complaint, answer, message):
    replace_in(root / "computespec.toml", "[faults]", 'conventions = "shared.py"\n[faults]')
    source = f"{HEAD}CONVENTIONS = Conventions({{'event': lambda file: {answer}}})\n"
    write_files(root, {"shared.py": source})
    assert f"shared.py:2: <lambda> {message}" in complaint(paths=root)


def test_modules_of_one_repository_import_each_other_and_hide_nothing(root, capsys):
    write_files(root, {"rules/json.py": "LATEST = 1\n"})
    source = (
        f"{HEAD}import json\nfrom .json import LATEST\ndef timely(document):\n"
        "    yield Finding('EVENT-TIME-001', '/end', json.dumps([LATEST]))\n"
        "DEFINITION = Definition(rules=[timely])\n"
    )
    write_files(root, {RULES: source})
    assert main(["validate", "--spec", str(root), str(root / "a.event.yaml")]) == 1
    assert "error ERR_BACKWARDS: [1]" in capsys.readouterr().out
