"""`validate --schema`."""

import io
import json
import sys
from xml.etree import ElementTree

import pytest

from computespec.cli.main import main
from computespec.kit.engine.bare import bare_family
from computespec.kit.engine.specification import Specification
from support import assert_fits, write_files

SCHEMA = """\
$schema: http://json-schema.org/draft-07/schema#
type: object
properties:
  port: {$ref: "parts/port.json"}
  day: {type: string, format: date}
"""
PORT = '{\n  "type": "integer",\n  "maximum": 65535\n}'


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path, {"s.yaml": SCHEMA, "parts/port.json": PORT})

    def run(*words, files=None, schema="s.yaml"):
        write_files(tmp_path, files or {})
        status = main(["validate", "--schema", schema, *words])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("name", "text", "column"),
    [
        ("a.json", '{\n  "port": 70000\n}', 11),
        ("a.yaml", "\ufeffday: 2031-04-09\r\nport: 70000\r\n", 7),
        ("a.toml", "day = 2031-04-09\nport = 70000\n", 8),
    ],
)
def test_a_fault_is_placed_in_the_document_and_in_the_schema(run, name, text, column):
    status, out, err = run(name, files={name: text})
    assert (status, err) == (1, "")
    assert out.splitlines()[:4] == [
        f'{name}:2:{column}: error ERR_BAD_VALUE: "port" must be at most 65535, not 70000',
        f"    2 | {text.splitlines()[1]}",
        f"      |{' ' * column}^",
        "      = keyword maximum (parts/port.json:3:3) at /port",
    ]


def test_each_format_names_the_keyword_and_no_prose(run):
    files = {"a.yaml": "port: 70000", "b.yaml": "port: ["}
    printed = {}
    for name in ("json", "sarif", "github", "junit"):
        status, printed[name], _ = run(*files, "--format", name, files=files)
        assert status == 1
        assert "spec.md" not in printed[name]
    report = json.loads(printed["json"])
    assert_fits(report, "validate")
    assert report["results"][0]["diagnostics"][0]["schema"] == {
        "file": "parts/port.json",
        "pointer": "/maximum",
        "keyword": "maximum",
        "line": 3,
        "column": 3,
    }
    related = json.loads(printed["sarif"])["runs"][0]["results"][0]["relatedLocations"][0]
    assert related["physicalLocation"]["artifactLocation"]["uri"] == "parts/port.json"
    assert related["physicalLocation"]["region"]["startLine"] == 3
    assert printed["github"].startswith("::error file=a.yaml,line=1,col=7,")
    assert "parts/port.json:3:3" in printed["github"]
    assert len(ElementTree.fromstring(printed["junit"]).findall(".//failure")) == 2


def test_a_folder_gives_every_document_but_the_schema_itself(run):
    files = {"a.json": {}, "in/b.yml": "{}", "in/c.toml": "", "README.md": "port"}
    status, out, _ = run(".", "--format", "json", files=files)
    assert status == 0
    assert [each["file"] for each in json.loads(out)["results"]] == list(files)[:3]


def test_every_document_of_a_file_is_judged(run):
    _, out, _ = run(
        "a.yaml", "--format", "json", files={"a.yaml": "port: 1\n---\nport: x\n---\n[]"}
    )
    [result] = json.loads(out)["results"]
    assert [(each["line"], each["source"]) for each in result["diagnostics"]] == [
        (3, "port: x"),
        (5, "[]"),
    ]


def test_standard_input_is_a_document(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"port = 70000")))
    status, out, _ = run("-", "--syntax", "toml")
    assert (status, out[:6]) == (1, "-:1:8:")


def test_format_asserts_only_when_asked(run):
    assert run("a.yaml", files={"a.yaml": "day: today"})[0] == 0
    assert run("a.yaml", "--formats")[0] == 1


def test_a_part_of_a_schema_and_its_dialect_can_be_named(run):
    files = {"b.json": {"definitions": {"x": {"const": 1}}}, "a.json": 2}
    assert run("a.json", schema="b.json#/definitions/x", files=files)[0] == 1
    assert run("a.json", "--dialect", "4", schema="b.json#/definitions/x")[0] == 0


@pytest.mark.parametrize(
    ("path", "identifier", "resolve", "status"),
    [
        ("any.json", "https://example.org/v1/port.json", "vendor", 1),
        ("v1/port.json", None, "vendor", 1),
        ("port.json", None, "vendor", 2),
        ("v1/port.json", "https://example.com/v1/port.json", "vendor", 2),
        ("port.json", None, "https://example.org/v1=vendor", 1),
    ],
)
def test_an_absolute_reference_is_resolved_only_as_asked(run, path, identifier, resolve, status):
    port = {"maximum": 1} | ({"$id": identifier} if identifier else {})
    files = {"b.json": {"$ref": "https://example.org/v1/port.json"}, f"vendor/{path}": port}
    got, _, err = run("a.json", "--resolve", resolve, schema="b.json", files=files | {"a.json": 2})
    assert got == status
    assert ('b.json:2:3: the reference to "https://example.org/v1/port.json"' in err) == (got == 2)


@pytest.mark.parametrize(
    ("words", "schema", "cause"),
    [
        (["a.json"], "absent.json", "absent.json: no such file"),
        (["a.json"], "", "--schema is empty"),
        (["a.json"], "https://example.org/s.json", "nothing is fetched"),
        (["a.json"], "bad.json", "bad.json:2:3: not a schema"),
        (["a.json"], "regex.json", 'regex.json:3:5: "(" at /items/pattern is not a regular'),
        (["a.json", "--family", "x"], "s.yaml", "--schema cannot go with --family"),
        (["parts"], "s.yaml", "found no document"),
        (["deep.json"], "s.yaml", "deep.json: line 1: values are nested more than 64"),
    ],
)
def test_what_cannot_be_judged_gets_no_verdict(run, words, schema, cause):
    files = {"a.json": {}, "bad.json": {"type": "text"}, "deep.json": "[" * 99 + "]" * 99}
    files["regex.json"] = {"items": {"pattern": "("}}
    status, _, err = run(*words, schema=schema, files=files)
    assert status == 2
    assert cause in err


def test_an_option_of_a_schema_needs_one(capsys):
    assert main(["validate", "--formats", "a.json"]) == 2
    assert "give --schema with --formats" in capsys.readouterr().err


def test_the_codes_outlast_the_move_to_a_specification(run, tmp_path):
    closed = {"required": ["a"], "properties": {"a": {"const": 1}}, "additionalProperties": False}
    write_files(tmp_path, {"closed.json": closed})
    assert main(["init", "grown", "--family", "port", "--schema", "closed.json"]) == 0
    codes = {code for code in bare_family("s.yaml").specification.all_codes if "ERR_" in code}
    assert codes <= Specification(tmp_path / "grown").all_codes.keys()


@pytest.mark.parametrize(
    ("written", "meant"), [("yes", "true"), ("Off", "false"), ("'True'", "true")]
)
def test_an_old_spelling_of_a_boolean_is_told_the_new(run, written, meant):
    files = {"flag.yaml": "type: boolean", "a.yaml": written}
    status, out, _ = run("a.yaml", files=files, schema="flag.yaml")
    assert status == 1
    assert out.splitlines()[0].endswith(f"; write {meant}")


@pytest.mark.parametrize(
    ("schema", "status"),
    [
        ("port: 80", 2),
        ("$defs: {port: {type: integer}}", 2),
        ("required: [port]", 0),
        ("$ref: s.yaml", 0),
        ("{}", 0),
    ],
)
def test_a_schema_that_judges_nothing_gives_no_pass(run, schema, status):
    assert (
        run("a.yaml", files={"b.yaml": schema, "a.yaml": "port: 1"}, schema="b.yaml")[0] == status
    )


def test_a_walk_passes_over_what_macos_leaves_beside_a_file(run):
    files = {"d/a.yaml": "port: 1", "d/._a.yaml": "\0\5\x16\7\0\2", "d/._b.yaml": "port: x"}
    assert run("d", files=files)[1].endswith("1 valid, 1 invalid; passed over 1 other file\n")


def test_a_walk_finds_every_syntax_and_counts_the_rest(run, tmp_path):
    names = ["a.jsonc", "b.json5", "c.jsonl", "d.ndjson", "e.YAML", "f.txt", ".rc"]
    files = {f"d/{name}": '{"port": 1}' for name in [*names, "node_modules/g.json"]}
    write_files(tmp_path, files)
    (tmp_path / "d/linked").symlink_to("../parts")
    assert run("d")[1] == (
        "5 documents with 2 records checked: 5 valid; "
        "passed over 2 other files and 2 linked or vendored folders\n"
    )


def test_a_comment_does_not_hide_the_key_after_it(run):
    files = {"settings": '{\n  // the port\n  "port": "eighty"\n}'}
    status, out, _ = run("settings", files=files)
    assert (status, "--syntax" in out) == (1, True)
    assert "settings:3:11: error ERR_BAD_VALUE" in run("settings", "--syntax", "jsonc")[1]


def test_a_file_is_judged_around_an_applications_tag(run):
    status, out, _ = run("a.yaml", files={"a.yaml": "port: !Ref Port\nday: !!str x"})
    assert (status, out.splitlines()) == (
        0,
        [
            'a.yaml:1:12: not checked: the value under "!Ref", which only its application knows '
            "(at /port)",
            "1 document checked: 1 valid; 1 only in part",
        ],
    )
    _, out, _ = run("a.yaml", files={"a.yaml": "port: !Ref Port\n---\nport: !Ref Port\nday: 1"})
    assert [line[:10] for line in out.splitlines() if "error" in line] == ["a.yaml:4:6"]


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("a.json", '{\n"old": 1}', [2]),
        ("a.jsonl", '{}\n{"old": 1}\n{"new": 1}', [2]),
        ("a.toml", "new = 1\nold = 1", [2]),
        ("a.yaml", "old: !Ref a\n---\nnew: !Sub {old: 1}\n---\nnew: {old: 1}", [1, 5]),
    ],
)
def test_what_is_deprecated_gets_a_warning_in_every_syntax(run, name, text, lines):
    files = {"b.json": {"properties": {"old": {"deprecated": True}, "new": {"$ref": "#"}}}}
    status, out, _ = run(name, "--format", "json", schema="b.json", files=files | {name: text})
    found = json.loads(out)["results"][0]["diagnostics"]
    assert [(each["code"], each["line"]) for each in found] == [
        ("WARN_DEPRECATED", line) for line in lines
    ]
    assert (status, run(name, "--fail-on-warning", schema="b.json")[0]) == (0, 1)


def test_a_cel_rule_is_listed_as_not_checked(run):
    rules = {"type": "object", "x-kubernetes-validations": [{"rule": "self.a < 5"}]}
    files = {"b.json": rules, "a.json": {}}
    status, out, _ = run("a.json", "--dialect", "kubernetes", schema="b.json", files=files)
    assert (status, out.splitlines()[0]) == (
        0,
        'a.json:1:1: not checked: the CEL rule "self.a < 5"',
    )


def test_a_match_that_is_given_up_names_its_file_and_spares_the_others(run):
    files = {"b.json": {"pattern": r"^(?:(a+)+\1b|a+!)$"}, "x.yaml": "a" * 40 + "!", "y.yaml": "a!"}
    status, out, err = run("x.yaml", "y.yaml", schema="b.json", files=files)
    assert (status, out) == (2, "1 document checked: 1 valid; 1 file could not be checked\n")
    assert err.startswith("computespec: x.yaml: gave up matching")
