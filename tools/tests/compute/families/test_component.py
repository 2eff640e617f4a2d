"""What the corpus cannot pin: messages, recognition, secrecy, and the prose's own grammar."""

import json
import re
import string
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import computespec
from computespec.compute.families.component import FLOATING_TAGS
from computespec.kit.schemas.compiled import compile_schema
from samples import LISTING
from support import REPOSITORY, write_files

PROSE = (REPOSITORY / "spec/component/v1/spec.md").read_text(encoding="utf-8")
IMAGE_SOURCE = json.loads((REPOSITORY / "schemas/src/component/v1/image-source.json").read_text())
DIGEST = "@sha256:" + "ab" * 32
SECRET = "correct-horse"


def component(inputs=None, outputs=None, ref="example/app:1.0", **workload):
    kind = "SERVICE" if "endpoints" in workload else "WORKER"
    return {
        "specVersion": "v1",
        "kind": "COMPONENT",
        "metadata": {"version": 1},
        "spec": {
            "workload": {"kind": kind, "source": {"type": "IMAGE", "ref": ref}, **workload},
            "contract": {"inputs": inputs or {}, "outputs": outputs or {}},
        },
    }


def endpoint(protocol="HTTP", visibility="PRIVATE"):
    return {"containerPort": 8080, "protocol": protocol, "visibility": visibility}


def liveness(name=None):
    return {"liveness": {"path": "/", "endpoint": name}}


def user_input(**fields):
    return {"schema": {"type": "STRING"}, "ui": {"label": "Value"}, **fields}


def defaulted(source, name=None):
    return {"self": user_input(platformDefault={"source": source, "endpoint": name})}


def literal(key, **fields):
    return {"key": key, "value": {"type": "LITERAL", "value": "on", **fields}}


@pytest.mark.parametrize(
    ("ref", "words"),
    [
        ("app", "it needs a tag"),
        ("localhost:5000/app", "it needs a tag"),
        ("", "it needs a tag"),
        ("app:", "a tag is 1 to 128"),
        ("app:1.0+build", "a tag is 1 to 128"),
        ("app:é", "a tag is 1 to 128"),
        (f"app:-1{DIGEST}", "a tag is 1 to 128"),
        ("app:1.0@sha256:abc", "64 lowercase hex digits"),
        ("app:1.0\n", "a space or a line break"),
        ("docker://app:1.0", "leave out the scheme"),
        ("team/App:1.0", "its path is lowercase"),
        (f"team//app{DIGEST}", "its path is lowercase"),
        ("app:Latest", 'the tag "Latest" moves'),
    ],
)
def test_a_bad_image_reference_names_the_piece_at_fault(diagnose, ref, words):
    [diagnostic] = diagnose(component(ref=ref))
    assert words in diagnostic["message"]


@pytest.mark.parametrize(
    ("document", "ending"),
    [
        (
            component(endpoints={"web": endpoint(), "db": endpoint("TCP")}, health=liveness()),
            'and none is PUBLIC; set "endpoint" to "web"',
        ),
        (
            component(
                defaulted("PUBLIC_PORT"),
                endpoints={
                    "db": endpoint("TCP", "PUBLIC"),
                    "peers": endpoint("TCP"),
                    "dns": endpoint("UDP", "PUBLIC"),
                },
            ),
            'and more than one is PUBLIC; set "endpoint" to "db" or "dns"',
        ),
        (
            component(endpoints={"admin": endpoint()}, health=liveness("admn")),
            'which is not declared; did you mean "admin"?',
        ),
        (
            component(endpoints={"db": endpoint("TCP")}, health=liveness("web")),
            'the liveness probe names the endpoint "web", which is not declared',
        ),
        (component(health=liveness("web")), "needs an endpoint, and only a SERVICE has any"),
        (
            component(endpoints={"db": endpoint("TCP")}, health=liveness()),
            'HTTP, HTTPS, WS or GRPC, but the primary endpoint, "db", speaks TCP',
        ),
        (
            component(defaulted("PUBLIC_URL", "web"), endpoints={"web": endpoint()}),
            'default of "self" needs a PUBLIC endpoint, but "web" is PRIVATE',
        ),
        (
            component(envVars=[literal("A"), literal("MODE"), literal("MODE")]),
            '"MODE" is already set by item 1 of "envVars"',
        ),
        (
            component({name: user_input(target={"envVarKey": "URL"}) for name in ("b", "a")}),
            '"URL" is already set by the input "a"',
        ),
    ],
)
def test_a_semantic_message_names_both_ends_of_the_fault(diagnose, document, ending):
    [diagnostic] = diagnose(document)
    assert diagnostic["message"].endswith(ending)


def test_an_unwritten_endpoint_is_placed_at_its_probe(diagnose):
    [diagnostic] = diagnose(component(health={"liveness": {"path": "/"}}))
    assert diagnostic["path"] == "/spec/workload/health/liveness/endpoint"
    assert '"liveness"' in diagnostic["source"]


@pytest.mark.parametrize(
    "document",
    [
        component(envVars=[literal("lower", value=SECRET, isSensitive=True)]),
        component(envVars=[literal("A", value=[SECRET], isSensitive=True)]),
        component(envVars=[literal("A", vlaue=SECRET, isSensitive=True)]),
        component(envVars=[literal("A", value=SECRET, isSensitive="yes")]),
        component(envVars=2 * [literal("A", value=SECRET, isSensitive=True)]),
        component(
            {"a": user_input(schema={"type": "STRING", "isSensitive": True, "enum": SECRET})}
        ),
        component(
            outputs={
                "a": {
                    "schema": {"type": "STRING", "isSensitive": True},
                    "valueFrom": "DERIVED",
                    "value": SECRET,
                }
            }
        ),
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_no_diagnostic_shows_a_sensitive_value(diagnose, document, indent):
    diagnostics = diagnose(json.dumps(document, indent=indent))
    assert diagnostics
    assert SECRET not in json.dumps(diagnostics)


def test_thousands_of_faults_each_get_a_short_message(diagnose):
    count = 2000
    inputs = {
        f"in{n}": user_input(platformDefault={"source": "PUBLIC_PORT", "endpoint": f"x{n}"})
        for n in range(count)
    }
    endpoints = {f"e{n}": endpoint("TCP", "PUBLIC") for n in range(count)}
    diagnostics = diagnose(component(inputs, endpoints=endpoints))
    assert [each["code"] for each in diagnostics] == count * ["ERR_UNKNOWN_ENDPOINT"]
    assert max(len(each["message"]) for each in diagnostics) < 250


def test_a_broken_file_is_reported_where_an_item_keeps_components(tmp_path):
    ours = [
        "component.yaml",
        "component-api.yml",
        "api.component.yaml",
        "components/api.yaml",
        "components/listing.yml",
    ]
    others = ["api.yaml", "components.yaml", "components/notes.txt", "components/ci/job.yaml"]
    write_files(tmp_path, dict.fromkeys(ours + others, "port: [80\n") | {"listing.yaml": LISTING})
    found = {
        Path(each["file"]).relative_to(tmp_path).as_posix(): (each["family"], each["phase"])
        for each in computespec.validate(tmp_path)["results"]
        if each["family"] != "listing"
    }
    assert found == dict.fromkeys(ours, ("component", "parser"))


def test_the_floating_tags_are_those_that_the_prose_lists():
    sentence = re.search(r"\*\*COMP-SRC-001\.\*\*(.*?)\*Rule", PROSE, re.S)[1]
    assert set(re.findall("`(.+?)`", sentence)) == FLOATING_TAGS


def pieces_of_an_image_reference():
    piece = dict(re.findall(r"^\| (Registry|Path|Tag|Digest) \| `(.+?)` \|", PROSE, re.M))
    return "({Registry})?{Path}({Tag}|{Digest}|{Tag}{Digest})".format(**piece)


@settings(max_examples=60)
@given(
    st.from_regex(pieces_of_an_image_reference(), fullmatch=True, alphabet=string.printable),
    st.integers(0, 40),
    st.sampled_from(["", *"aA0_.-/:@ \n"]),
)
def test_the_schema_and_the_prose_agree_on_image_references(valid, place, slip):
    accepts = compile_schema({"pattern": IMAGE_SOURCE["properties"]["ref"]["pattern"]}).is_valid
    assert accepts(valid)
    spoilt = valid[:place] + slip + valid[place + 1 :]
    assert accepts(spoilt) == bool(re.fullmatch(pieces_of_an_image_reference(), spoilt))
