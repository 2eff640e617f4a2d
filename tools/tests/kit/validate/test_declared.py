"""`validate --declared-schema`."""

import pytest

from computespec import validate
from support import write_files

SCHEMAS = {
    "repo/.git/HEAD": "",
    "repo/s/port.json": {"$id": "https://example.org/p", "properties": {"port": {"maximum": 9}}},
    "repo/s/all of it.json": {"$defs": {"none": False}},
    "home/key.json": {"type": "hunter2"},
}


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, SCHEMAS) / "repo")

    def check(name, text, path=None, **options):
        write_files(tmp_path / "repo", {name: text})
        return validate(path or name, declared_schema=True, **options)

    return check


def faults(report):
    assert report["errors"] == []
    return [each["line"] for result in report["results"] for each in result["diagnostics"]]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("d/a.json", '{"$schema": "../s/port.json",\n"port": 10}'),
        ("a.jsonc", '{"$schema": "https://example.org/p", // why\n"port": 10}'),
        ("a.yaml", "\ufeff# yaml-language-server: $schema=./s/port.json\r\nport: 10"),
        ("a.yaml", "# $schema: s/port.json\nport: 10"),
        ("a.yaml", "\nport: 10\n# yaml-language-server: $schema=s/port.json"),
        ("a.yaml", "\n$schema: s/all%20of%20it.json#/$defs/none"),
        ("a.toml", "#:schema s/port.json\nport = 10"),
        ("a.json", '{"$schema": "http://json-schema.org/draft-07/schema#",\n"title": 1}'),
    ],
)
def test_a_file_is_judged_by_the_schema_that_it_names(check, name, text):
    assert faults(check(name, text, resolve="s")) == [2]


def test_each_document_of_a_file_may_name_its_own(check):
    text = "# $schema: s/port.json\nport: 1\n---\nport: 10\n---\n"
    text += "# $schema: s/all%20of%20it.json#/$defs/none\nport: 1\n"
    assert faults(check("a.yaml", text)) == [4, 7]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: 1", "names no schema"),
        ("$schema: absent.json", "no such file"),
        ("$schema: https://example.org/absent", "--resolve"),
        ("$schema: ../home/key.json", "outside its git work tree"),
    ],
)
def test_a_schema_that_cannot_be_had_is_no_pass(check, text, cause):
    [error] = check("a.yaml", text)["errors"]
    assert (cause in error["message"], "hunter2" in error["message"]) == (True, False)


def test_a_walk_counts_the_files_that_name_none_and_reports_a_broken_one(check):
    report = check("a.json", '{"$schema": "s/port.json",', ".")
    assert (faults(report), report["passedOver"]["others"]) == ([1], 2)
