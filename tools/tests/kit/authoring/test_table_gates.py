"""`check` on a manifest that only lists schemas. Each gate passes, and fails when it should."""

import json

import pytest

from computespec.cli.main import main
from support import commit_all, git, replace_in, write_files

SCHEMA = {
    "type": "object",
    "properties": {"port": {"type": "integer", "maximum": 9}, "note": {"description": "Any."}},
}
FILES = {
    "computespec.toml": """[schemas.server]
schema = "server-2.json"
previous = "server-1.json"
globs = ["*.server.yaml"]
valid = ["tests/good"]
invalid = ["tests/bad"]
markdown = ["*.md"]
""",
    "server-1.json": SCHEMA,
    "server-2.json": SCHEMA,
    "deep/a.server.yaml": "port: 1",
    "tests/good/most.json": {"port": 9, "note": ""},
    "tests/bad/high.json": {"port": 10},
    "tests/bad/fraction.json": {"port": 1.5},
    "tests/bad/list.json": [],
    "guide.md": "# Guide\n\n```yaml\nport: 2\n```\n\n```yaml\nother: 1\n```\n",
}


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write_files(tmp_path, FILES))

    def check(*words):
        capsys.readouterr()
        status = main(["check", *words, "--format", "json"])
        return status, {gate["name"]: gate for gate in json.loads(capsys.readouterr().out)["gates"]}

    return check


def failed(gates):
    return [name for name, gate in gates.items() if not gate["passed"]]


def test_every_gate_looks_and_passes(check):
    status, gates = check()
    assert (status, list(gates)) == (0, ["lint", "examples", "tests", "mutation", "compat"])
    assert [name for name, gate in gates.items() if gate["skipped"]] == []
    assert gates["examples"]["notes"] == [
        "server: 2 documents",
        "1 block of Markdown, and 1 passed over",
    ]


@pytest.mark.parametrize(
    ("gate", "file", "old", "new", "problem"),
    [
        ("lint", "server-2.json", '"maximum": 9', '"maximum": 9, "default": 10', "server-2.json:"),
        ("examples", "deep/a.server.yaml", "1", "10", "deep/a.server.yaml:1:7"),
        ("examples", "guide.md", "port: 2", "port: two", "guide.md:4:7"),
        ("examples", "guide.md", "port: 2", "port: 2\nport: 3", "on line 4 and again on line 5"),
        ("examples", "guide.md", "# Guide", "=== A\n\n    ```yaml\n    port: a\n    ```", "4:11"),
        ("examples", "computespec.toml", "*.server.yaml", "*.absent", "matches no document"),
        ("tests", "tests/bad/fraction.json", "1.5", "1", "tests/bad/fraction.json"),
        ("mutation", "tests/bad/high.json", "10", "11", "set min-score = 87"),
        ("compat", "server-1.json", '"maximum": 9', '"maximum": 10', "maximum 9"),
        ("compat", "server-2.json", '"note"', '"remark"', "note"),
    ],
)
def test_a_gate_fails_at_the_place_of_the_fault(check, tmp_path, gate, file, old, new, problem):
    replace_in(tmp_path / file, old, new)
    status, gates = check(gate)
    assert (status, failed(gates)) == (1, [gate])
    assert problem in "\n".join(gates[gate]["problems"])


def test_a_fragment_goes_to_the_schema_that_has_its_place(check, tmp_path):
    client = '[schemas.client]\nschema = "client.json"\nmarkdown = ["*.md"]\n'
    files = {"computespec.toml": client + FILES["computespec.toml"], "client.json": {}}
    write_files(tmp_path, files | {"guide.md": "```yaml at=/port\n9\n```\n"})
    assert check("examples")[0] == 0


def test_a_removed_field_passes_once_it_is_accepted(check, tmp_path):
    replace_in(tmp_path / "server-2.json", '"note"', '"remark"')
    entry = check("compat")[1]["compat"]["problems"][-1]
    write_files(tmp_path, {"accepted-changes.yaml": entry.replace('""', "It is now remark.")})
    assert check("compat")[0] == 0


def test_a_gate_with_nothing_to_look_at_says_skipped(check, tmp_path):
    write_files(tmp_path, {"computespec.toml": '[schemas.server]\nschema = "server-2.json"\n'})
    status, gates = check()
    skipped = [name for name, gate in gates.items() if gate["skipped"]]
    assert (status, skipped) == (0, ["examples", "tests", "mutation", "compat"])
    assert check("prose")[1]["prose"]["skipped"]


@pytest.mark.parametrize(
    ("tags", "newest"),
    [
        (["v1.9.0", "v1.10.0", "v2.0.0-rc1"], "v1.10.0"),
        (["2025-06-18", "2025-11-25"], "2025-11-25"),
        (["v3.0", "server/v1.2", "client/v2"], "server/v1.2"),
        (["release-1", "release-2", "nightly"], "release-2"),
    ],
)
def test_a_schema_is_held_to_the_newest_release(check, tmp_path, tags, newest):
    replace_in(tmp_path / "computespec.toml", 'previous = "server-1.json"\n', "")
    commit_all(tmp_path)
    for tag in tags:
        git(tmp_path, "tag", tag)
    assert check("compat")[1]["compat"]["notes"] == [f"server: nothing breaks since {newest}"]
    replace_in(tmp_path / "server-2.json", '"maximum": 9', '"maximum": 8')
    assert check("compat")[0] == 1


def test_a_released_table_cannot_be_dropped_unseen(check, tmp_path):
    manifest = FILES["computespec.toml"]
    client = {"computespec.toml": f'{manifest}[schemas.client]\nschema = "client.json"\n'}
    commit_all(write_files(tmp_path, client | {"client.json": SCHEMA}))
    git(tmp_path, "tag", "v1.0.0")
    write_files(tmp_path, {"computespec.toml": manifest})
    status, gates = check("compat")
    assert status == 1
    assert "client" in gates["compat"]["problems"][0]


def test_a_path_that_leads_nowhere_stops_the_run(check, tmp_path, capsys):
    replace_in(tmp_path / "computespec.toml", "tests/good", "tests/god")
    assert main(["check"]) == 2
    assert "computespec.toml:5:" in capsys.readouterr().err


def test_github_gets_an_annotation_at_the_line(check, tmp_path, capsys):
    replace_in(tmp_path / "guide.md", "port: 2", "port: two")
    assert main(["check", "examples", "--format", "github"]) == 1
    assert "::error file=guide.md,line=4,col=7," in capsys.readouterr().out
