"""Each small schema of `schemas.txt` gets the findings that reasoning gives it, and no others."""

import json
from pathlib import Path

import pytest

from computespec.kit.lint.findings import RULES
from computespec.kit.lint.run import Subject, lint
from computespec.kit.reading.by_suffix import read_by_suffix
from computespec.kit.schemas.documents import SchemaDocument
from computespec.kit.schemas.drafts import DIALECTS
from computespec.kit.schemas.loading import Sources

LINES = Path(__file__).with_name("schemas.txt").read_text(encoding="utf-8").splitlines()
LINES = [line for line in LINES if line and not line.startswith("#")]


def findings_for(text):
    draft, _, rest = text.partition(": ")
    draft, text = (draft, rest) if draft in DIALECTS else (None, text)
    reading = read_by_suffix(f"---\n{text}".encode(), "schema.yaml")
    assert not reading.faults
    report = lint([Subject(SchemaDocument("schema", reading.value), "", Sources(dialect=draft))])
    assert report["complete"], report
    return report["findings"]


@pytest.mark.parametrize("line", LINES)
def test_a_schema_gets_exactly_its_findings(line):
    text, _, expected = line.partition(" => ")
    found = {(each["rule"], f"#{each['schemaPath']}"): each for each in findings_for(text)}
    wanted = [each.split(" ", 2) for each in expected.split("; ") if each]
    assert sorted(found) == sorted((rule, pointer) for rule, pointer, *_ in wanted)
    for rule, pointer, *witness in wanted:
        if witness:
            assert json.dumps(found[rule, pointer]["witness"]) == witness[0]


def test_every_rule_has_a_schema_here_and_a_row_in_the_docs():
    page = Path(__file__).parents[4].joinpath("docs/lint.md").read_text(encoding="utf-8")
    for rule in RULES:
        assert any(f" {rule} #" in line for line in LINES) and f"| `{rule}` |" in page


def test_only_a_null_default_is_a_warning():
    found = findings_for("{properties: {a: {type: string, default: null}}, default: {a: 1}}")
    severities = {each["schemaPath"]: each["severity"] for each in found}
    assert severities == {"/properties/a/default": "warning", "/default": "error"}


def test_the_keyword_that_a_draft_ignores_is_named_as_the_cause():
    [finding] = findings_for("4: {oneOf: [{const: a}, {const: b}]}")
    assert finding["advice"].startswith("draft 4 has no const")
