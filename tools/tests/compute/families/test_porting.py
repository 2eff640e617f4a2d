"""A newcomer's first document passes, and one that comes from version 1 is told what changed."""

import json
import re

import pytest

from computespec import validate
from computespec.kit.authoring.explain.fields import field_names
from computespec.kit.base import pointers
from computespec.kit.engine.locating import installed
from support import REPOSITORY, write_files

FAMILIES = ["blueprint", "component", "listing"]
# These stand only inside `envVars`, which is gone as a whole.
WITHIN_A_FORMER_FIELD = {"key", "configKey"}


def former_fields(name):
    return installed().family(f"{name}/v2").definition.former_fields


def former_names(name):
    return {template.rpartition("/")[2] for template in former_fields(name)}


def messages(tmp_path, name, document):
    path = write_files(tmp_path, {f"a.{name}.yaml": json.dumps(document)}) / f"a.{name}.yaml"
    return [each["message"] for each in validate(path)["results"][0]["diagnostics"]]


@pytest.mark.parametrize(
    "example",
    [
        f"{name}/minimal{version}.yaml"
        for name in ("blueprint", "listing")
        for version in ("", "-v2")
    ],
)
def test_the_smallest_example_passes_alone_where_it_says_to_save_it(example, tmp_path):
    text = (REPOSITORY / "examples" / example).read_text()
    [name] = re.findall(r"[Ss]ave this as ([\w./]+\.yaml)", text)
    [result] = validate(write_files(tmp_path, {name: text}))["results"]
    assert result["diagnostics"] == []


@pytest.mark.parametrize("name", FAMILIES)
def test_every_field_that_version_2_lacks_has_a_successor(name):
    first, second = (field_names([each]) for each in installed().versions_of(name))
    moved_out = {"label", "byteLength", "encoding", "charset"} if name == "component" else set()
    within_a_schema = {"type", "enum", "pattern", "isSensitive"} if name == "blueprint" else set()
    within = WITHIN_A_FORMER_FIELD | moved_out | within_a_schema
    assert first - second - within <= former_names(name)


@pytest.mark.parametrize("name", FAMILIES)
def test_the_prose_has_each_former_field_in_its_table(name):
    prose = (REPOSITORY / f"spec/{name}/v2/spec.md").read_text()
    section = prose.partition('<a id="from-v1">')[2].partition("<a id=")[0]
    words = set(re.findall(r"\w+", " ".join(re.findall("`[^`]+`", section))))
    assert former_names(name) - words == set()


@pytest.mark.parametrize(
    ("name", "template"),
    [(name, template) for name in FAMILIES for template in former_fields(name)],
)
def test_a_former_field_is_told_what_became_of_it(name, template, tmp_path):
    document = 1
    pointer = template.replace("{map}", "inputs").replace("{probe}", "readiness")
    for segment in reversed(pointers.split(pointer)):
        document = {"web" if segment.startswith("{") else segment: document}
    shown = " ".join(
        messages(tmp_path, name, {"specVersion": "v2", "kind": name.upper(), **document})
    )
    assert former_fields(name)[template] in shown
    assert "newer tool" not in shown


def test_a_ported_endpoint_hears_of_each_field_and_where_exposure_went(tmp_path):
    endpoint = {"containerPort": 8080, "protocol": "HTTP", "visibility": "PUBLIC"}
    spec = {"type": "SERVICE", "workload": {"endpoints": {"web": endpoint}}}
    document = {"specVersion": "v2", "kind": "COMPONENT", "metadata": {"revision": 1}, "spec": spec}
    shown = " ".join(messages(tmp_path, "component", document))
    assert '"containerPort" is now "targetPort"' in shown
    assert 'private unless its node there has "exposure: {ENDPOINT: PUBLIC}"' in shown
