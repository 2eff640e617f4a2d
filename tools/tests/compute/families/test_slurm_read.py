"""What the corpus cannot pin for `slurm-read`: recognition, wording and the arguments' bundle."""

import json

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from computespec.compute.families.slurm_read.logs import search_text
from computespec.kit.base import pointers
from computespec.kit.base.trees import Memory
from computespec.kit.engine.locating import installed
from computespec.kit.engine.pipeline import examine
from support import REPOSITORY, computespec_json, write_files

FAMILY = installed().family("slurm-read")
EXAMPLES = {
    path.stem: json.loads(path.read_text())
    for path in sorted((REPOSITORY / "examples/slurm-read").glob("*.json"))
}
INPUT_SCHEMA = json.loads(FAMILY.bundle_path.with_name("arguments.schema.json").read_text())


def diagnostics(record):
    tree = Memory({"/record.json": json.dumps(record).encode()})
    return examine(FAMILY, tree, "/record.json").result["diagnostics"]


def places(value, pointer=""):
    yield pointer
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], pointers.join(pointer, key))


def test_a_record_is_known_by_its_tag_or_its_name(tmp_path):
    search = EXAMPLES["log-search"]
    large = pointers.replaced(search, "/answer/note", "x" * 2_000_000)
    write_files(
        tmp_path,
        {
            "call.json": search,
            "call.yaml": "schema: slurm-read/1\narguments: {cluster: a, action: status}\n",
            "large.json": large,
            "later.json": {"schema": "slurm-read/2"},
            "cut.json": json.dumps(search)[:60],
            "untagged.slurm-read.json": {"arguments": search["arguments"]},
            "other.json": {"schema": "other/1", "title": "schema: slurm-read/1"},
        },
    )
    results = computespec_json("validate", tmp_path)[1]["results"]
    assert {each["family"] for each in results} == {"slurm-read"}
    assert {each["file"].rpartition("/")[2]: each["phase"] for each in results} == {
        "call.json": None,
        "call.yaml": None,
        "large.json": None,
        "later.json": "structural",
        "cut.json": "parser",
        "untagged.slurm-read.json": "structural",
    }


def test_the_arguments_bundle_is_fit_to_be_an_input_schema():
    assert INPUT_SCHEMA["type"] == "object"
    assert INPUT_SCHEMA.keys().isdisjoint({"allOf", "anyOf", "oneOf", "not", "if", "$defs"})
    assert "$ref" not in json.dumps(INPUT_SCHEMA)
    assert all(each["description"] and each["type"] for each in INPUT_SCHEMA["properties"].values())


@settings(max_examples=300)
@given(
    st.sampled_from(["status", "job", "queue", "log", "cancel"]),
    st.dictionaries(
        st.sampled_from([*INPUT_SCHEMA["properties"], "other"]),
        st.sampled_from(["7", "7_1", "live", "", 0, 1, 127, 128, 1000, 1001, 1.5, True, None]),
        max_size=3,
    ),
)
def test_the_arguments_bundle_alone_agrees_with_the_family(action, more):
    arguments = {"cluster": "a", "action": action, **more}
    accepted = jsonschema.Draft202012Validator(INPUT_SCHEMA).is_valid(arguments)
    assert accepted == (not diagnostics({"schema": "slurm-read/1", "arguments": arguments}))


@pytest.mark.parametrize(
    ("query", "sought"),
    [
        (" a ", " a "),
        ("\u00a0\n", None),
        ("\x1f", "\x1f"),
        (" " * 200 + "a", None),
        ("\U0001f680" * 201, "\U0001f680" * 200),
    ],
)
def test_a_query_is_cut_and_then_tested_for_blankness(query, sought):
    assert search_text({"query": query}) == sought


@pytest.mark.parametrize(
    ("example", "pointer", "value", "message"),
    [
        (
            "minimal",
            "/arguments",
            {"cluster": "a", "action": "status", "query": "x"},
            '"query" must be left out here. Only the action log takes it.',
        ),
        (
            "place-in-queue",
            "/answer/state",
            "running",
            'the job is "running", so "queue" must be null',
        ),
        (
            "place-in-queue",
            "/answer/queue/ahead",
            [],
            '"ahead_total" is 2, so "ahead" must list 2 jobs, not 0',
        ),
        (
            "log-search",
            "/arguments/tail_lines",
            900,
            '"clipped" is true with only 2 lines, but a search returns up to 500',
        ),
        (
            "log-search",
            "/answer/total_matches",
            None,
            'the answer is clipped, so "total_matches" must exceed the 2 lines returned, '
            "but it is missing",
        ),
        ("log-search", "/answer/selected", 0, '"file" is 1, so "selected" must be 1, not 0'),
    ],
)
def test_a_message_says_what_disagrees(example, pointer, value, message):
    record = pointers.replaced(EXAMPLES[example], pointer, value)
    assert [each["message"] for each in diagnostics(record)] == [message]


@pytest.mark.parametrize("example", EXAMPLES)
def test_any_value_at_any_place_gets_diagnostics_that_the_prose_declares(example):
    for pointer in places(EXAMPLES[example]):
        for value in (None, True, 0, 1e308, 10**400, "pending", [], [{}], {}):
            for each in diagnostics(pointers.replaced(EXAMPLES[example], pointer, value)):
                reports = FAMILY.requirement(each["requirement"])["reports"]
                assert any(
                    report["code"] == each["code"]
                    and pointers.matches(report["pointer"] or each["path"], each["path"])
                    for report in reports
                )
