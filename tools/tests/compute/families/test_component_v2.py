"""What the corpus cannot pin: messages, and the rules against slower, plainer ways to judge."""

import json
import re
from datetime import date, timedelta
from itertools import pairwise

import jsonschema_rs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from computespec.compute.families.component.v2.endpoints import PROPERTIES
from computespec.compute.families.component.v2.protocols import PROTOCOLS
from computespec.compute.families.component.v2.schedules import runs_fit_their_schedule
from computespec.compute.families.component.v2.value_schemas import ValueSchema
from computespec.compute.families.placeholders import scan
from computespec.kit.engine.definition import Document
from support import REPOSITORY

STRING = {"type": "string"}
WEB = {"endpoints": {"web": {"targetPort": 80, "protocol": "HTTP"}}}
SECRET = "correct-horse"
QUICK = settings(max_examples=150, derandomize=True, deadline=None)


def component(kind="SERVICE", workload=WEB, **contract):
    spec = {"type": kind, "workload": workload, "contract": contract}
    return {"specVersion": "v2", "kind": "COMPONENT", "metadata": {"revision": 1}, "spec": spec}


def template(text, **fields):
    return component(outputs={"url": {"schema": STRING, "from": {"template": text}, **fields}})


def default(schema, value, **fields):
    declared = {"schema": schema, "default": value, "target": {"envVar": "A"}, **fields}
    return component(inputs={"mode": declared})


def job(cron, **fields):
    return component("JOB", {"schedule": {"cron": cron}, **fields})


def probed(**http):
    return component(workload=WEB | {"health": {"liveness": {"http": {"path": "/", **http}}}})


def mounted(*paths):
    volumes = {f"v{i}": {"mountPath": path, "minSizeGiB": 1} for i, path in enumerate(paths)}
    return component(workload={"volumes": volumes})


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (template("ab ${{ self.a"), "at character 4 is never closed"),
        (template("ab ${{  self.a || b }}"), "at character 4 goes wrong at character 15"),
        (template("${{ self.A }}"), "lowercase letter at character 10"),
        (template("${{ self }}"), "has no path"),
        (template("$${{ ${{ slef.a }}"), 'character 6 starts with "slef", which is no namespace'),
        (template("${{ slef.a }}"), 'did you mean "self"?'),
        (template("${{ nodes.a }}"), 'can read only "self"'),
        (template("${{ self.publicURL.web }}"), '"self.endpoints.<endpoint>.<property>"'),
        (template("${{ self.endpoints.webs.publicURL }}"), 'did you mean "web"?'),
        (template("${{ self.endpoints.web.publicUrl }}"), 'did you mean "publicURL"?'),
        (template("${{ self.endpoints.web.publicPort }}"), 'TCP or UDP, but "web" speaks HTTP'),
        (probed(endpoint="api"), 'choose from "web"'),
        (probed(endpoint="web", headers={"host": {"value": "a"}}), "sets that header"),
        (default(STRING, 80), "is of type integer, but its schema says string; put it in quotes"),
        (default({"type": "integer", "maximum": 9}, 10), 'more than the schema\'s "maximum", 9'),
        (default({"type": "array", "items": STRING}, [None]), "has an item that is of type null"),
        (default(STRING | {"pattern": "a+"}, "a"), 'must start with "^"'),
        (job("0 0 * * 7"), 'the day of week "7" is outside 0 to 6; Sunday is 0'),
        (job("0 1,22-2 * * *"), 'the hour "22-2" runs backwards'),
        (job("*/25 * * * *", timeLimitSeconds=900), "600 seconds apart"),
        (mounted("/a/b", "/c", "/a"), 'at "/a" overlaps the volume "v0" at "/a/b"'),
        (component(workload={"source": {"image": "App"}}), "its path is lowercase"),
        (component(workload={"probes": {}}), "component 2.4.0"),
    ],
)
def test_a_message_names_the_place_and_the_cause(diagnose, document, words):
    [only] = diagnose(document)
    assert words in only["message"]


@pytest.mark.parametrize(
    "document",
    [
        default({"type": "integer"}, SECRET, sensitive=True),
        default(STRING | {"enum": ["a"], "pattern": "^a$"}, SECRET, sensitive=True),
        default(
            {"type": "object", "properties": {}, "additionalProperties": False},
            {SECRET: SECRET},
            sensitive=True,
        ),
        template(f"{SECRET}${{{{ {SECRET}", sensitive=True),
        template(f"${{{{ {SECRET} }}}}", sensitive=True),
    ],
)
def test_no_message_quotes_a_sensitive_literal(diagnose, document):
    diagnostics = diagnose(document)
    assert {each["phase"] for each in diagnostics} == {"semantic"}
    assert SECRET not in json.dumps(diagnostics)


def test_the_schema_and_the_rules_know_the_same_names():
    def source(name):
        return json.loads((REPOSITORY / f"schemas/src/component/v2/{name}.json").read_text())

    assert source("connection")["properties"]["protocol"]["enum"] == list(PROTOCOLS)
    assert set(source("names")["$defs"]["member"]["enum"]) == set().union(*PROTOCOLS.values())
    origin = source("output")["properties"]["from"]
    assert origin["properties"]["property"]["enum"] == list(PROPERTIES)


@QUICK
@given(st.lists(st.sampled_from(["$", "{", "}", "${{", "}}", " ", "a"])).map("".join))
def test_escaped_text_is_a_literal_of_itself(text):
    assert scan(text.replace("${{", "$${{"), "", ("self",)).literal == text


SCALARS = st.sampled_from([None, True, False, 0, 1, 1.0, 1.5, "", "a", "ab"])
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=4,
)
SIZES = st.integers(0, 2)


def schemas_of(kind, always=None, **optional):
    optional["enum"] = st.lists(VALUES, min_size=1, max_size=4)
    return st.fixed_dictionaries({"type": st.just(kind), **(always or {})}, optional=optional)


SCHEMAS = st.recursive(
    schemas_of("string", minLength=SIZES, maxLength=SIZES, pattern=st.sampled_from(["b", "^a*$"]))
    | schemas_of("integer", minimum=SIZES, exclusiveMaximum=SIZES)
    | schemas_of("number", maximum=SIZES, exclusiveMinimum=SIZES)
    | schemas_of("boolean")
    | schemas_of("null"),
    lambda inner: (
        schemas_of("array", {"items": inner}, minItems=SIZES, uniqueItems=st.booleans())
        | schemas_of(
            "object",
            {
                "properties": st.fixed_dictionaries({"a": inner}),
                "additionalProperties": st.just(False),
            },
            required=st.just(["a"]),
        )
    ),
    max_leaves=2,
)


@QUICK
@given(SCHEMAS, st.lists(VALUES, min_size=4, max_size=4))
def test_a_value_fits_exactly_when_a_json_schema_engine_accepts_it(schema, values):
    engine = jsonschema_rs.Draft202012Validator(schema)
    for value in values + schema.get("enum", []):
        assert (ValueSchema(schema).fault(value) is None) == engine.is_valid(value)


def some(least, most):
    return st.sets(st.integers(least, most), min_size=1, max_size=2)


@settings(QUICK, max_examples=12)
@given(some(0, 59), some(0, 23), some(27, 31) | some(1, 3), some(1, 3), st.none() | some(0, 6))
def test_the_period_is_that_of_the_whole_calendar(minutes, hours, days, months, weekdays):
    """The Gregorian calendar repeats after 146,097 days."""
    start = date(2000, 1, 1)
    dates = (start + timedelta(offset) for offset in range(146_097 + 366))
    times = sorted(3600 * hour + 60 * minute for hour in hours for minute in minutes)
    runs = [
        day.toordinal() * 86_400 + time
        for day in dates
        if day.month in months and (day.day in days or day.isoweekday() % 7 in (weekdays or ()))
        for time in times
    ]
    period = min((later - earlier for earlier, later in pairwise(runs)), default=None)
    fields = (minutes, hours, days, months, weekdays or "*")
    cron = " ".join(",".join(map(str, field)) for field in fields)

    document = Document(job(cron, timeLimitSeconds=604_800), "", None, None, None)
    messages = [finding.message for finding in runs_fit_their_schedule(document)]
    named = [re.search("([0-9,]+) seconds", message)[1] for message in messages]
    assert named == ([f"{period:,}"] if period and period <= 604_800 else [])
