"""CRDs and OpenAPI schemas are compared as their own tools read them."""

import json
from pathlib import Path

import pytest

from computespec.compat import compare, diff
from support import write_files

TEXT, PAIR = {"type": "string"}, ("old.json", "new.json")
NULLABLE = TEXT | {"nullable": True}
LIST = {"type": "array", "items": {"type": "object", "properties": {"a": TEXT, "b": TEXT}}}


def version(name, field=TEXT, **more):
    schema = {"type": "object", "properties": {"spec": field}}
    return {"name": name, "served": True, "schema": {"openAPIV3Schema": schema}} | more


def crd(*versions, kind="Widget", scope="Namespaced"):
    spec = {"group": "example.org", "names": {"kind": kind}, "scope": scope}
    head = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}
    return head | {"spec": spec | {"versions": list(versions)}}


def ruled(*rules, schema=TEXT, **more):
    return schema | {"x-kubernetes-validations": [{"rule": each} | more for each in rules]}


def keyed(*keys):
    return LIST | {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": list(keys)}


def holding(**fields):
    return {"type": "object", "properties": fields}


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        (NULLABLE, TEXT, "breaking"),
        (TEXT, NULLABLE, "compatible"),
        ({"x-kubernetes-int-or-string": True}, TEXT, "breaking"),
        (TEXT, {"x-kubernetes-int-or-string": True}, "compatible"),
        (LIST, LIST | {"x-kubernetes-list-type": "set"}, "breaking"),
        (keyed("a", "b"), keyed("a"), "unknown"),
        (keyed("a"), keyed("a", "b"), "compatible"),
        (TEXT, TEXT | {"format": "date"}, "breaking"),
        (TEXT, TEXT | {"format": "duration"}, "unknown"),
        (TEXT, ruled("self != 'a'"), "unknown"),
        (ruled("self != 'a'"), ruled("self != 'b'"), "unknown"),
        (ruled("self == oldSelf"), ruled("self == oldSelf", optionalOldSelf=True), "unknown"),
        (holding(a=ruled("r"), b=TEXT), holding(a=TEXT, b=ruled("r")), "unknown"),
        (ruled("a", "b"), ruled("b", "a", message="Reworded."), "compatible"),
        (ruled("a", "b"), ruled("b"), "compatible"),
    ],
)
def test_a_field_of_a_crd_means_what_kubernetes_takes_it_to_mean(old, new, verdict):
    assert compare(crd(version("v1", old)), crd(version("v1", new)))["verdict"] == verdict


def test_a_new_rule_is_named_in_any_schema_and_can_be_accepted(compat):
    write_files(Path(), {"old.json": TEXT, "new.json": ruled("self != 'a'")})
    status, report = compat(*PAIR)
    (change,) = report["changes"]
    assert (status, change["verdict"], "self != 'a'" in change["message"]) == (1, "unknown", True)
    write_files(Path(), {"accept.yaml": {change["toAccept"][0]: "Nobody wrote that."}})
    assert compat(*PAIR, "--accept=accept.yaml")[0] == 0
    write_files(Path(), {"new.json": ruled("self != 'b'")})
    assert compat(*PAIR, "--accept=accept.yaml")[0] == 1


def test_a_rule_on_the_object_is_not_passed_with_its_new_property():
    new = ruled("has(self.a)", schema=holding(a=ruled("self != ''")))
    report = compare(
        *(crd(version("v1", each)) for each in (holding(), new)), allow_new_properties=True
    )
    assert [each["verdict"] for each in report["changes"] if not each["accepted"]] == ["unknown"]


@pytest.mark.parametrize(
    ("new", "broken"),
    [
        (crd(version("v2", NULLABLE), version("v1"), version("v3")), []),
        (crd(version("v2"), version("v1", NULLABLE)), ["v2: /spec: type"]),
        (crd(version("v2", NULLABLE)), ['the version "v1" is no longer served']),
        (crd(version("v1", served=False), version("v2", NULLABLE)), ['the version "v1" is no']),
        (crd(version("v1"), version("v2", NULLABLE), scope="Cluster"), ["the version"] * 2),
        (crd(version("v1"), version("v2", NULLABLE), kind="Gadget"), ["the version"] * 2),
    ],
)
def test_versions_are_matched_by_name(new, broken):
    old = crd(version("v0", served=False), version("v1"), version("v2", NULLABLE))
    ids = [each["ids"][0] for each in compare(old, new)["changes"]]
    assert all(map(str.startswith, ids, broken)) and len(ids) == len(broken), ids


def test_a_file_of_several_crds_is_compared_by_kind(compat):
    def stream(*crds):
        return "\n---\n".join(map(json.dumps, crds))

    widget, gadget = crd(version("v1", NULLABLE)), crd(version("v1"), kind="Gadget")
    files = {"old.yaml": stream(widget, gadget), "swapped.yaml": stream(gadget, widget)}
    files |= {"one.yaml": stream(widget), "narrow.yaml": stream(gadget, crd(version("v1")))}
    write_files(Path(), files)
    assert [compat("old.yaml", each)[0] for each in files] == [0, 0, 1, 1]


def test_a_pointer_into_a_crd_is_read_as_kubernetes_reads_it(compat):
    write_files(Path(), {"old.json": crd(version("v1", NULLABLE)), "new.json": crd(version("v1"))})
    status, report = compat(*(f"{each}#/spec/versions/0/schema/openAPIV3Schema" for each in PAIR))
    assert (status, report["changes"][0]["witness"]) == (1, {"spec": None})


def test_a_diff_tells_the_versions_apart():
    old = crd(version("v0"), version("v1"), version("v2", ruled("r")))
    new = crd(version("v1", deprecated=True), version("v2"), version("v3"))
    assert [(each["change"], each["version"]) for each in diff(old, new)["changes"]] == [
        ("removed", "v0"),
        ("deprecated", "v1"),
        ("added", "v3"),
        ("widened", "v2"),
    ]


def test_nullable_in_a_bare_schema_names_the_dialect_under_which_it_breaks():
    old, new = holding(a=NULLABLE), holding(a=TEXT)
    report = compare(old, new)
    assert (report["verdict"], "--dialect openapi-3.0" in report["notes"][0]) == (
        "compatible",
        True,
    )
    assert compare(old, new, dialect="openapi-3.0")["verdict"] == "breaking"


def test_swaggers_own_nullable_counts(compat):
    pets = TEXT | {"x-nullable": True}, TEXT
    files = ({"swagger": "2.0", "definitions": {"Pet": each}} for each in pets)
    write_files(Path(), dict(zip(PAIR, files, strict=True)))
    assert compat(*(f"{each}#/definitions/Pet" for each in PAIR))[0] == 1


def api(identifier=TEXT, lives=TEXT):
    pet = holding(id=identifier) | {"required": ["id"], "discriminator": {"propertyName": "id"}}
    cat = {"allOf": [{"$ref": "#/components/schemas/Pet"}, holding(lives=lives)]}
    return {"openapi": "3.0.3", "components": {"schemas": {"Pet": pet, "Cat": cat}}}


@pytest.mark.parametrize(
    ("new", "named", "status_by_name"),
    [(api(TEXT | {"readOnly": True}), "readOnly", 0), (api(lives={"type": "integer"}), '"Cat"', 1)],
)
def test_what_only_openapi_obeys_is_a_note(compat, new, named, status_by_name):
    write_files(Path(), {"old.json": api(), "new.json": new})
    status, report = compat(*(f"{each}#/components/schemas/Pet" for each in PAIR))
    assert (status, named in report["notes"][-1]) == (0, True)
    assert compat(*(f"{each}#/components/schemas" for each in PAIR))[0] == status_by_name
