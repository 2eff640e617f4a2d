"""`init --in-place` guesses a manifest, and moves nothing."""

import subprocess
import tomllib

import pytest

from computespec.cli.main import main
from computespec.kit.authoring.adopting.versions import table_name
from support import commit_all, git, program, write_files

OPEN = {"properties": {"port": {"type": "integer"}, "day": {"format": "date"}}}


@pytest.fixture
def adopt(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def adopt(files, *words):
        commit_all(write_files(tmp_path, files))
        assert main(["init", "--in-place", *words]) == 0
        return tomllib.loads((tmp_path / "computespec.toml").read_text())["schemas"]

    return adopt


def test_it_proposes_what_fits_and_then_check_passes(adopt, tmp_path, capsys):
    files = {
        "schema/server-1.9.json": OPEN,
        "schema/server-1.10.json": OPEN,
        "docs/examples/a/one.yaml": "port: 1",
        "docs/examples/b/two.toml": "port = 2",
        "docs/guide.md": '```json\n{"port": 1}\n```\n',
        "docs/old.md": '```json\n{"port": "1"}\n```\n',
        "docs/other.md": '```json\n{"name": 1}\n```\n',
        "test/valid-port.json": {"port": 1},
        "test/valid-day.json": {"day": "2026-01-01"},
        "test/invalid-port.json": {"port": ""},
        "test/invalid-day.json": {"day": "soon"},
        "tools/package.json": {"name": "tools"},
    }
    [(name, table)] = adopt(files, "schema/server-1.10.json").items()
    assert 0 < table.pop("min-score") <= 100
    assert (name, table) == (
        "server",
        {
            "schema": "schema/server-1.10.json",
            "previous": "schema/server-1.9.json",
            "formats": True,
            "valid": ["docs/examples", "test/valid-*.json"],
            "invalid": ["test/invalid-*.json"],
            "markdown": ["docs/guide.md"],
        },
    )
    said = capsys.readouterr().out
    assert "valid: the schema accepts 2 files in docs/examples" in said
    assert "docs/old.md is left out" in said
    assert git(tmp_path, "status", "--short").split() == [
        "??",
        ".github/",
        "??",
        "computespec.toml",
    ]
    assert main(["check"]) == 0
    subprocess.run([program("actionlint")], cwd=tmp_path, check=True)


def test_another_versions_examples_are_left_to_it(adopt):
    files = {f"v{number}/schema.json": OPEN for number in (1, 2)}
    files |= {f"v{n}/{name}-2.0.json": {"port": 1} for n in (1, 2) for name in ("ok-a", "ok-b")}
    [table] = adopt(files, "v2/schema.json").values()
    assert (table["previous"], table["valid"]) == ("v1/schema.json", ["v2/ok-*.json"])


def test_each_schema_gets_the_tests_beside_its_examples(adopt):
    files = {
        "a.json": {"properties": {"a": {"type": "string"}}},
        "b.json": {"properties": {"b": {"type": "string"}}},
        "test/a/good/1.json": {"a": ""},
        "test/a/bad/unreadable.json": "{",
        "test/b/1.json": {"b": ""},
        "negative_test/b/1.json": {"b": 1},
        "suites/b.test.json": {"target": "../b.json", "tests": [{"valid": True, "data": {}}]},
    }
    tables = adopt(files, "a.json", "b.json")
    assert [(each["valid"], each["invalid"], each.get("tests")) for each in tables.values()] == [
        (["test/a/good"], ["test/a/bad"], None),
        (["test/b"], ["negative_test/b"], ["suites"]),
    ]


def test_a_library_gets_the_folders_that_are_named_after_its_definitions(adopt):
    files = {
        "v2/schema.json": {"$defs": {"Ping": OPEN, "Pong": OPEN}},
        "v1/schema.json": {"$defs": {"Ping": OPEN}},
        "v2/examples/Ping/a.json": {"port": 1},
    }
    [table] = adopt(files, "v2/schema.json").values()
    assert (table["schema"], table["previous"], table["valid"]) == (
        "v2/schema.json#/$defs/{name}",
        "v1/schema.json#/$defs/{name}",
        ["v2/examples/{name}"],
    )


def test_nothing_is_replaced(adopt, tmp_path):
    workflow = ".github/workflows/schemas.yml"
    adopt({"s.json": OPEN, workflow: "mine"}, "s.json")
    manifest = (tmp_path / "computespec.toml").read_text()
    assert main(["init", "--in-place", "s.json"]) == 2
    assert (tmp_path / "computespec.toml").read_text() == manifest
    assert (tmp_path / workflow).read_text() == "mine"


@pytest.mark.parametrize("content", [{"name": "a package"}, "{", {"$ref": "absent.json"}])
def test_what_is_no_usable_schema_writes_nothing(tmp_path, monkeypatch, content):
    monkeypatch.chdir(write_files(tmp_path, {"s.json": content}))
    assert main(["init", "--in-place", "s.json"]) == 2
    assert [path.name for path in tmp_path.iterdir()] == ["s.json"]


@pytest.mark.parametrize(
    ("path", "taken", "name"),
    [
        ("schema/bom-1.7.schema.json", set(), "bom"),
        ("schema/bom-1.7.schema.json", {"bom"}, "bom-1.7"),
        ("/a/odcs/odcs-json-schema-v3.1.0.json", set(), "odcs"),
        ("/a/mcp/schema/2026-07-28/schema.json", set(), "mcp"),
        ("Work_Order.yaml", {"work-order"}, "work-order-2"),
    ],
)
def test_a_table_is_named_after_its_file_or_folder(path, taken, name):
    assert table_name(path, taken) == name


def test_init_around_a_library_is_refused_and_writes_nothing(tmp_path, capsys):
    write_files(tmp_path, {"s.json": {"definitions": {"a": OPEN}}})
    words = ["init", str(tmp_path / "out"), "--family", "x", "--schema", str(tmp_path / "s.json")]
    assert (main(words), (tmp_path / "out").exists()) == (2, False)
    assert "has only definitions" in capsys.readouterr().err


def test_init_around_a_schema_takes_resolve(tmp_path):
    files = {"s.json": {"items": {"$ref": "urn:port"}}, "lib/p.json": {"$id": "urn:port", **OPEN}}
    write_files(tmp_path, files)
    words = ["init", str(tmp_path / "out"), "--family", "x", "--schema", str(tmp_path / "s.json")]
    assert main(words) == 2
    assert main([*words, "--resolve", str(tmp_path / "lib")]) == 0
    assert '"port"' in (tmp_path / "out/schemas/src/x/v1/x.schema.json").read_text()
