"""The agreement gate reads a requirement in the words that other authors would choose."""

import pytest

from computespec.kit.authoring.gates.context import Context
from computespec.kit.authoring.gates.run import run_gates
from computespec.kit.engine.specification import Specification
from support import write_files
from tiny import CORE, MANIFEST

PROSE = """\
# Event

Release 1.0.0

<a id="fields"></a>
## 1. Fields

{table}

**EVENT-X-001.** `x` {words}.
*Rule, structural: `ERR_MISSHAPEN` at `/x`.*
"""
TABLE = "| Field | Type | | Content |\n|-|-|-|-|\n| `x` | {type} | optional | {content} |"


def text(**keywords):
    return {"type": "string", **keywords}


def whole(**keywords):
    return {"type": "integer", **keywords}


def number(**keywords):
    return {"type": "number", **keywords}


def texts(**keywords):
    return {"type": "array", "items": text(), **keywords}


NOT_ROOT = text(**{"not": {"const": "root"}})
AGREEING = [
    ("MUST be an RFC 3339 timestamp, as in section 3", text()),
    ("MUST be an ISO 3166-1 code (e.g. `NO` or `SE`)", text(pattern="^[A-Z]{2}$")),
    ("MUST be a date in the form `YYYY-MM-DD`", text(pattern="^[0-9]{4}-[0-9]{2}-[0-9]{2}$")),
    ("MUST be a string of 64 characters", text(minLength=64, maxLength=64)),
    ("MUST NOT be an empty list", texts(minItems=1)),
    ("MUST be 80 characters or fewer", text(maxLength=80)),
    ("MUST have a maximum length of **20**", text(maxLength=20)),
    ("MUST be 18 years or older", whole(minimum=18)),
    ("MUST be over 0 and < 10 000", number(exclusiveMinimum=0, exclusiveMaximum=10_000)),
    ("MUST be greater than or equal to `1`", whole(minimum=1)),
    ("MUST be in the range 1-65535", whole(minimum=1, maximum=65535)),
    ("MUST be between \u221290 and 90", number(minimum=-90, maximum=90)),
    ("MUST be in [1, 100]", whole(minimum=1, maximum=100)),
    ("MUST start with `http://` or `https://`", text(pattern="^https?://")),
    ("MUST NOT contain duplicates", texts(uniqueItems=True)),
    ('MUST be "a" or `"b"`', {"enum": ["a", "b"]}),
    ("MUST be true", {"const": True}),
    ("MUST be `true` or `false`", {"type": "boolean"}),
    ("MUST be a `string` or `null`", {"type": ["string", "null"]}),
    ("MUST NOT be null", text()),
    ("MUST NOT be `root`", NOT_ROOT),
    ("MUST NOT start with `-`", text(pattern="^[^-]")),
    ("MUST be a string that gives the number of the room", text()),
]
DISAGREEING = [
    ("MUST be an integer", number()),
    ("MUST NOT be a string", text()),
    ("MUST NOT be null", {"type": ["string", "null"]}),
    ("MUST NOT be `a` or `b`", {"enum": ["a", "b"]}),
    ("MUST be `root`", NOT_ROOT),
    ("MUST be `a` or `b`", text()),
    ('MUST be "a", "b" or "c"', {"enum": ["a", "b"]}),
    ("MUST be false", {"const": True}),
    ("MUST NOT start with `ab`", text(pattern="^ab")),
    ("MUST start with `ab`", text(pattern="^abc")),
    ("MUST start with `ftp://`", text(pattern="^https?://")),
    ("MUST be a country code, such as `no`", text(pattern="^[A-Z]{2}$")),
    ("MUST be at most `1`", whole(minimum=1)),
    ("MUST be 80 characters or more", text(maxLength=80)),
    ("MUST be greater than or equal to 1", whole(exclusiveMinimum=1)),
    ("MUST be in the range 1..100", whole(minimum=1, maximum=65535)),
]


def agreement(root, words, schema, table):
    schema = {"properties": {"x": {"$comment": "EVENT-X-001", **schema}}}
    files = {
        "computespec.toml": MANIFEST,
        "spec/basics/v1/spec.md": CORE,
        "spec/event/v1/spec.md": PROSE.format(table=table, words=words),
        "schemas/src/event/v1/event.schema.json": schema,
    }
    specification = Specification(write_files(root, files))
    [result] = run_gates(Context(specification, specification.families), ["agreement"])
    return result


def table(type="whatever it is", content=""):
    return TABLE.format(type=type, content=content)


@pytest.mark.parametrize(("words", "schema"), AGREEING)
def test_words_that_agree_pass(tmp_path, words, schema):
    assert agreement(tmp_path, words, schema, table())["problems"] == []


@pytest.mark.parametrize(("words", "schema"), DISAGREEING)
def test_a_contradiction_fails_with_or_without_a_table(tmp_path, words, schema):
    for each in (table(), ""):
        assert "EVENT-X-001 says" in agreement(tmp_path, words, schema, each)["problems"][0]


@pytest.mark.parametrize(
    ("words", "schema", "listed"),
    [
        ("MUST be a good name", text(maxLength=30), "the maxLength of EVENT-X-001"),
        ("MUST be a name that `finger` knows", text(), "`finger` in EVENT-X-001"),
    ],
)
def test_before_the_first_table_what_is_only_unsaid_is_listed(tmp_path, words, schema, listed):
    assert not agreement(tmp_path, words, schema, table())["passed"]
    result = agreement(tmp_path, words, schema, "")
    assert (result["passed"], listed in result["notes"][1]) == (True, True)


def test_a_requirement_may_give_the_default(tmp_path):
    words, row = "MUST be an integer, and defaults to 5", table("int", "Default 5")
    assert agreement(tmp_path, words, whole(default=5), row)["problems"] == []
    assert not agreement(tmp_path, words.replace("5", "6"), whole(default=5), row)["passed"]


@pytest.mark.parametrize(("word", "agrees"), [("float", True), ("int", False), ("URL", False)])
def test_a_type_may_have_its_programmers_name(tmp_path, word, agrees):
    assert agreement(tmp_path, "MUST be finite", number(), table(word))["passed"] == agrees
