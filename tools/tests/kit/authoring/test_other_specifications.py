"""`bundle` and `check` on a specification that is not ours, finished or not."""

import shutil

import pytest

from computespec.cli.main import main
from support import edit_json, replace_in, write_files
from tiny import PROSE, write_tiny

SOURCE = "schemas/src/event/v1/event.schema.json"


@pytest.fixture
def root(tmp_path):
    return write_tiny(tmp_path / "almanac")


@pytest.fixture
def run(root, capsys):
    def command(*arguments):
        status = main([*arguments, "--spec", str(root)])
        captured = capsys.readouterr()
        return status, captured.out + captured.err

    return command


def test_it_may_have_its_own_names_and_annotations_and_no_ledger_or_git(root, run, monkeypatch):
    for path in root.rglob("*"):
        if path.suffix in (".md", ".json", ".toml", ".py"):
            text = path.read_text().replace("ERR_", "").replace("EVENT-TIME-", "CHRONOLOGY-")
            path.write_text(text)
    (root / "conformance/uncovered.yaml").unlink()
    annotations = {"format": "ipv4", "x-order": 1, "$comment": "Not ISO-639 aware."}
    edit_json(root / SOURCE, lambda schema: schema["properties"]["version"].update(annotations))
    monkeypatch.setenv("PATH", "")
    assert run("bundle")[0] == 0
    status, output = run("check")
    assert (status, "git is not installed" in output) == (0, True), output


def test_a_skeleton_is_told_what_is_left_to_write(root, run):
    for folder in ("conformance", "examples", "docs"):
        shutil.rmtree(root / folder)
    assert run("bundle")[0] == 0
    status, output = run("check")
    assert status == 1
    for left in (
        "examples/event: lacks minimal.yaml",
        "conformance/event/v1: has no case",
        "EVENT-TIME-001 is a rule and needs a passing case",
        "has no case or example that parses",
        "no case notices",
    ):
        assert left in output
    assert run("mutate", "--write")[0] == 1
    assert list(root.glob("conformance/event/v1/structural/*-draft/case.yaml"))


def test_a_long_list_is_cut_unless_its_gate_is_named(root, run):
    write_files(root, {f"conformance/event/v1/stray-{number:02}": "" for number in range(20)})
    assert "and 5 more, which `computespec check cases` lists" in run("check")[1]
    assert run("check", "cases")[1].count("is no part of any case") == 20


def test_a_family_that_the_manifest_lacks_stops_bundle_and_any_gate(root, run):
    write_files(root, {"schemas/src/venue/v1/venue.schema.json": {}})
    for command, expected in ((["bundle"], 2), (["check", "ledger"], 1)):
        status, output = run(*command)
        assert (status, "add [families.venue]" in output) == (expected, True)


def test_rules_that_bind_no_family_are_refused(root, run):
    write_files(root, {"spec/venue/v1/spec.md": PROSE.format(major=1, longest=1, order="after")})
    assert "its rules bind no document; add [families.venue]" in run("check", "prose")[1]


@pytest.mark.parametrize("name", ["BASE-READ-001", "BASE-SHAPE-001"])
def test_a_fault_of_no_requirement_fails_the_prose(root, run, name):
    replace_in(root / "computespec.toml", name, "BASE-GONE-001")
    status, output = run("check", "prose")
    assert (status, output.count("names BASE-GONE-001")) == (1, 1)


def test_bundle_keeps_a_page_that_the_author_wrote(root, run):
    write_files(root, {"docs/coverage.md": "# Insurance\n"})
    status, output = run("bundle")
    assert (status, "move yours" in output) == (2, True)
    assert (root / "docs/coverage.md").read_text() == "# Insurance\n"


def test_coverage_of_no_requirement_is_no_success(root, run):
    for path in root.glob("spec/*/v1/spec.md"):
        path.write_text("# Empty\n\nRelease 1.0.0\n")
    run("bundle")
    status, output = run("coverage")
    assert (status, "declares no requirement" in output) == (2, True)
