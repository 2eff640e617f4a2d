"""`validate` under a manifest's `[schemas]` tables."""

import pytest

from computespec import ToolError, validate
from computespec.cli.main import main
from support import write_files
from tiny import write_tiny

MANIFEST = """\
[schemas.server]
schema = "schema/server.json"
globs = ["*.server.{json,yaml}", "schema/*.json", ".serverrc"]
invalid = ["tests/bad"]

[schemas.message]
schema = "messages.json#/$defs/{name}"
globs = ["log/{name}-*.jsonl"]
valid = ["samples/{name}"]
"""
FILES = {
    "computespec.toml": MANIFEST,
    "schema/server.json": {"$ref": "port.json"},
    "schema/port.json": {"required": ["port"]},
    "messages.json": {"$defs": {"Ping": {"type": "integer"}, "Pong": {"type": "string"}}},
    "a.server.yaml": "port: 1",
    "deep/.serverrc": "{}",
    "tests/bad/b.server.json": {},
    "log/Ping-1.jsonl": "1\n2\n",
    "samples/Pong/one.json": "1",
    "other.json": {},
}
ALL = {
    "a.server.yaml": ("server", True),
    "deep/.serverrc": ("server", False),
    "log/Ping-1.jsonl": ("message/Ping", True),
    "samples/Pong/one.json": ("message/Pong", False),
}


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, FILES))


def verdicts(*paths, **options):
    report = validate(*paths, **options)
    assert report["errors"] == []
    return {each["file"]: (each["family"], each["valid"]) for each in report["results"]}


def test_the_manifest_is_used_unasked_and_what_is_invalid_on_purpose_is_passed_over():
    assert verdicts(".") == ALL
    assert validate(".")["passedOver"]["others"] == len(FILES) - len(ALL)


def test_it_is_found_from_a_folder_beneath_it(monkeypatch):
    monkeypatch.chdir("log")
    assert verdicts(".") == {"Ping-1.jsonl": ("message/Ping", True)}


@pytest.mark.parametrize("output", ["text", "json", "sarif", "github", "junit"])
def test_the_command_needs_no_argument(capsys, output):
    assert main(["validate", "--format", output]) == 1
    printed = capsys.readouterr()
    assert ("ERR_FIELD_ABSENT" in printed.out, printed.err) == (True, "")


def test_family_picks_in_a_folder_and_judges_a_named_file():
    assert list(verdicts(".", family="message/Ping")) == ["log/Ping-1.jsonl"]
    assert verdicts(".", family=["server", "message"]) == ALL
    assert verdicts("other.json", family="server") == {"other.json": ("server", False)}


def test_a_named_test_is_judged_and_a_file_of_no_schema_is_an_error(tmp_path):
    assert list(verdicts("tests/bad/b.server.json").values()) == [("server", False)]
    write_files(tmp_path, {"log/Pang-1.jsonl": "1"})
    errors = validate("other.json", "log")["errors"]
    assert "--family server or message/NAME" in errors[0]["message"]
    assert errors[1]["file"] == "log/Pang-1.jsonl"


@pytest.mark.parametrize(
    ("changed", "checked"),
    [
        ("a.server.yaml", ["a.server.yaml"]),
        ("other.json", []),
        ("schema/port.json", list(ALL)),
        ("computespec.toml", list(ALL)),
    ],
)
def test_a_changed_schema_rechecks_the_documents(changed, checked):
    assert list(verdicts(changed, changed=True)) == checked


def test_tables_and_families_share_a_run(tmp_path):
    write_tiny(tmp_path)
    manifest = tmp_path / "computespec.toml"
    write_files(tmp_path, {"a.event.yaml": "{}", manifest.name: manifest.read_text() + MANIFEST})
    found = verdicts("a.event.yaml", "a.server.yaml", spec=tmp_path)
    assert list(found.values()) == [("event", False), ("server", True)]


@pytest.mark.parametrize(
    "text", ['[schema.a]\nschema = "a.json"', 'schemas.a.shema = "a.json"', "[ schemas.a ]\nx"]
)
def test_a_slip_in_the_manifest_is_named_and_not_passed_over(tmp_path, text):
    write_files(tmp_path, {"computespec.toml": text})
    with pytest.raises(ToolError, match=r"computespec\.toml:"):
        validate(".")
