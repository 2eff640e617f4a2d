"""The agreement gate, on a small specification whose prose and schema are each edited in turn."""

import json
import subprocess
import sys

import pytest

from computespec.kit.authoring.gates.context import Context
from computespec.kit.authoring.gates.run import run_gates
from computespec.kit.engine.specification import Specification
from support import REPOSITORY, replace_in, write_files
from tiny import CORE, MANIFEST, write_tiny

PROSE_FILE, SCHEMA_FILE = "spec/event/v1/spec.md", "schemas/src/event/v1/event.schema.json"
PROSE = """\
# Event

Release 1.0.0

<a id="fields"></a>
## 1. Fields

A **code** matches `^[a-z]{2,8}$`: it has 2 to 8 characters.

| Field | Type | | Content |
|---|---|---|---|
| `title` | string | required | What it is called |
| `seats` | integer | optional | From 1 to 1,000. Default 20 |
| `host` | string | nullable | A code |
| `tags` | list of strings | optional | At most 5, and unique |
| `level` | string | optional | How hard it is |
| `rooms` | map of objects | optional | Where it is |
| `rooms.{name}.floor` | number | required | Above 0 |
| `entry` | object | optional | How people get in |

| `by` | Field of `entry` | Type | | Content |
|---|---|---|---|---|
| Any | `by` | string | required | `TICKET` or `LIST` |
| `TICKET` | `price` | number | required | |
| `LIST` | `price` | boolean | optional | Whether those on it pay |

| Level | For |
|---|---|
| `EASY` | All |
| `FAIR` | Most |
| `HARD` | Few |

**EVENT-TITLE-001.** `title` MUST start with `The` and MUST NOT have more than 40 characters.
*Rule, structural: `ERR_MISSHAPEN` at `/title`.*

**EVENT-LEVEL-001.** `level` MUST be one of those in the table.
*Rule, structural: `ERR_MISSHAPEN` at `/level`.*

**EVENT-LEVEL-002.** A `FAIR` or `HARD` event MUST have `host` and `seats`.
*Rule, structural: `ERR_MISSHAPEN` at `""`.*
"""


def branch(by, price):
    return {"if": {"properties": {"by": {"const": by}}}, "then": price}


SCHEMA = {
    "type": "object",
    "required": ["title"],
    "properties": {
        "title": {
            "$comment": "EVENT-TITLE-001",
            "type": "string",
            "pattern": "^The",
            "maxLength": 40,
        },
        "seats": {"type": "integer", "minimum": 1, "maximum": 1000, "default": 20},
        "host": {"anyOf": [{"$ref": "#/$defs/code"}, {"type": "null"}]},
        "tags": {"type": "array", "items": {"type": "string"}, "maxItems": 5, "uniqueItems": True},
        "level": {"$comment": "EVENT-LEVEL-001", "enum": ["EASY", "FAIR", "HARD"]},
        "rooms": {"type": "object", "additionalProperties": {"$ref": "#/$defs/room"}},
        "entry": {
            "type": "object",
            "required": ["by"],
            "properties": {"by": {"enum": ["TICKET", "LIST"]}},
            "allOf": [
                branch(
                    "TICKET", {"required": ["price"], "properties": {"price": {"type": "number"}}}
                ),
                branch("LIST", {"properties": {"price": {"type": "boolean"}}}),
            ],
        },
    },
    "if": {"required": ["level"], "properties": {"level": {"enum": ["FAIR", "HARD"]}}},
    "then": {"$comment": "EVENT-LEVEL-002", "required": ["host", "seats"]},
    "$defs": {
        "code": {"type": "string", "pattern": "^[a-z]{2,8}$"},
        "room": {
            "type": "object",
            "required": ["floor"],
            "properties": {"floor": {"type": "number", "exclusiveMinimum": 0}},
        },
    },
}


@pytest.fixture
def root(tmp_path):
    files = {"computespec.toml": MANIFEST, "spec/basics/v1/spec.md": CORE, PROSE_FILE: PROSE}
    return write_files(tmp_path, files | {SCHEMA_FILE: json.dumps(SCHEMA, indent=2)})


def agreement(root):
    specification = Specification(root)
    [result] = run_gates(Context(specification, specification.families), ["agreement"])
    return result


def line_of(root, file, text):
    return (root / file).read_text().partition(text)[0].count("\n") + 1


def test_prose_that_agrees_passes_with_nothing_left_unread(root):
    result = agreement(root)
    assert result["problems"] == []
    assert result["notes"] == [
        "11 fields in tables and 3 structural requirements against the schemas"
    ]


def test_a_failure_gives_both_lines_before_anything_is_bundled(root):
    replace_in(root / SCHEMA_FILE, '"maxLength": 40', '"maxLength": 41')
    prose, schema = line_of(root, PROSE_FILE, "TITLE-001"), line_of(root, SCHEMA_FILE, "maxLength")
    assert agreement(root)["problems"] == [
        f'{PROSE_FILE}:{prose}: EVENT-TITLE-001 says "more than 40" after MUST NOT, '
        f"but {SCHEMA_FILE}:{schema} has maxLength 41"
    ]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("`seats` | integer", "`seats` | number", "is a number here, but an integer"),
        ("list of strings", "list of integers", "are each an integer here, but a string"),
        ("map of objects", "object", "is an object here, but a map"),
        ("`entry` | object", "`entry` | map", "is a map here, but an object"),
        ("string | nullable", "string | optional", "is a string here, but a string or null"),
        (
            "`title` | string | required",
            "`title` | string | optional",
            "optional here, but required",
        ),
        ("`level` | string | optional", "`level` | string | see §1", "only sometimes required"),
        ("`price` | number | required", "`price` | number | optional", "but required"),
        ("| `TICKET` |", "| `TOKEN` |", "has no object `TOKEN`"),
        ("`tags` |", "`tag` |", "`tag` is no field of the root"),
        ("| `host` | string | nullable | A code |\n", "", "no table lists /host"),
        ("Default 20", "Default 25", "has the default 25 here, but 20"),
        (". Default 20", "", "has no default here, but 20"),
        ("How hard it is", "Default `EASY`", "has the default `EASY` here, but none"),
        ("1 to 1,000", "1 to 1,001", "has maximum 1000"),
        ("Above 0", "At least 0", "has exclusiveMinimum 0"),
        ("At most 5", "At least 5", "has maxItems 5"),
        (", and unique", "", "does not state uniqueItems"),
        ("What it is called", "Not empty", 'says "Not empty"'),
        ("{2,8}$`", "{2,9}$`", "has pattern `^[a-z]{2,8}$`"),
        ("2 to 8 characters", "2 to 9 characters", 'says "2 to 9" (at spec/event/v1/spec.md:8)'),
        ("with `The`", "with `A`", "has pattern `^The`"),
        ("MUST NOT have more", "MUST have more", "has maxLength 40"),
        ("`title` MUST", "`host` MUST", "says `host`"),
        ("`TICKET` or `LIST`", "`TICKET`", "leaves out `LIST`"),
        ("`TICKET` or `LIST`", "`TICKET`, `PASS` or `LIST`", "says `PASS`"),
        ("Whether those on it pay", "`true` or `maybe`", "says `maybe`"),
        ("| `EASY` | All |\n", "", "leaves out `EASY`"),
        ("one of those in the table", "`EASY` or `FAIR`", "leaves out `HARD`"),
        ("| `EASY` |", "| `SOFT` |", "says `SOFT`"),
        ("A `FAIR` or `HARD`", "A `HARD`", "leaves out `FAIR`"),
        ("`host` and `seats`", "`host`", "that `seats` is required"),
        ("Field of `entry`", "Field of `/exit`", "has no object"),
        ("A **code**", "<!-- not compared: enum -->\n\nA **code**", "nothing here needs"),
    ],
)
def test_an_edit_of_the_prose_is_noticed(root, old, new, problem):
    replace_in(root / PROSE_FILE, old, new)
    problems = agreement(root)["problems"]
    assert any(problem in each for each in problems), problems


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('"seats": {', '"fee": {}, "seats": {', "no table lists /fee"),
        ('"floor": {', '"door": {}, "floor": {', "no table lists /rooms/{…}/door"),
        ('"maxLength": 40', '"maxLength": 40, "minLength": 3', "does not state minLength 3"),
        ('"maxItems": 5,', "", 'says "At most 5"'),
        ('"EASY",', '"EASY", "WILD",', "leaves out `WILD`"),
        ('"type": "boolean"', '"const": true', "does not state const true"),
        ('"type": "null"', '"type": "integer"', "but a string or an integer"),
        ('"default": 20', '"default": 20.5', "but 20.5"),
    ],
)
def test_an_edit_of_the_schema_is_noticed(root, old, new, problem):
    replace_in(root / SCHEMA_FILE, old, new)
    problems = agreement(root)["problems"]
    assert any(problem in each for each in problems), problems


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("From 1 to 1,000", "Between 1 and 1000"),
        ("From 1 to 1,000. Default 20", "Positive, and less than 1001. Defaults to `20`."),
        ("MUST NOT have more than 40", "MUST have no more than 40"),
        ("list of strings", "`string[]`"),
        ("string | nullable", "string \\| null | optional"),
        ("`^[a-z]{2,8}$`", "`^[a-z][a-z]{1,7}$`"),
        ("How hard it is", "How hard it is. Most are `FAIR`."),
        ("What it is called", "As `ls -l` shows it, since version 2"),
    ],
)
def test_the_same_fact_in_other_words_passes(root, old, new):
    replace_in(root / PROSE_FILE, old, new)
    result = agreement(root)
    assert (result["problems"], result["notes"][1:]) == ([], [])


@pytest.mark.parametrize(
    ("file", "old", "new", "listed"),
    [
        (PROSE_FILE, "`seats` | integer", "`seats` | headcount", "the type of `seats` (line 13)"),
        (PROSE_FILE, "start with `The`", "be a headline", "the pattern of EVENT-TITLE-001"),
        (SCHEMA_FILE, '"$comment": "EVENT-LEVEL-002",', "", "EVENT-LEVEL-002, which no $comment"),
        (
            PROSE_FILE,
            "| Level |",
            "| Field | Type |\n|---|---|\n| `pid` | integer |\n\n| Level |",
            "a table that fits no object",
        ),
    ],
)
def test_what_cannot_be_read_is_listed(root, file, old, new, listed):
    replace_in(root / file, old, new)
    result = agreement(root)
    assert (result["problems"], listed in result["notes"][1]) == ([], True), result


def test_an_exemption_covers_its_exact_words_and_is_listed(root):
    replace_in(root / PROSE_FILE, "What it is called", "Best kept to at most 30 letters")
    replace_in(root / PROSE_FILE, "A **code**", "<!-- not compared: at most 30 -->\n\nA **code**")
    result = agreement(root)
    assert (result["problems"], "at most 30 in `title`" in result["notes"][1]) == ([], True)
    replace_in(root / PROSE_FILE, "at most 30 letters", "at most 31 letters")
    assert not agreement(root)["passed"]


def test_a_comment_places_a_table_that_two_objects_fit(root):
    twin = '"annex": {"type": "object", "properties": {"floor": {"type": "string"}}}, "seats": {'
    replace_in(root / SCHEMA_FILE, '"seats": {', twin)
    replace_in(root / PROSE_FILE, "| `entry` |", "| `annex` | object | optional | |\n| `entry` |")
    table = "| Field | Type | |\n|---|---|---|\n| `floor` | string | optional |\n\n"
    replace_in(root / PROSE_FILE, "| Level |", f"{table}| Level |")
    assert not agreement(root)["passed"]
    replace_in(root / PROSE_FILE, table, f"<!-- fields of /annex -->\n{table}")
    assert agreement(root)["problems"] == []


def test_a_specification_with_no_tables_passes_and_its_requirements_are_still_held(tmp_path):
    root = write_tiny(tmp_path)
    result = agreement(root)
    assert (result["passed"], "in no table yet" in result["notes"][1]) == (True, True)
    replace_in(root / PROSE_FILE, "at most 10", "at most 11")
    assert not agreement(root)["passed"]
    replace_in(root / SCHEMA_FILE, '"$comment": "EVENT-TITLE-001",', "")
    assert agreement(root)["skipped"]


def test_the_task_counts_the_edits_that_are_noticed_and_fails_on_too_few(root):
    def run():
        command = [sys.executable, REPOSITORY / "tools/prose_mutants.py"]
        return subprocess.run(command, cwd=root, capture_output=True, text=True)

    assert (done := run()).returncode == 0, done.stdout
    replace_in(root / PROSE_FILE, "What it is called", "Version 1, version 2, at least so " * 9)
    assert (done := run()).returncode == 1 and "'at least' => 'at most'" in done.stdout
