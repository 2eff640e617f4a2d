"""`diff` on real edits, held to a plain walk of the files that shares no code with it."""

import json
import re
from pathlib import Path
from urllib.parse import urljoin

import pytest
import referencing.jsonschema
from referencing.exceptions import Unresolvable

from computespec.compat import diff
from kit.compat.refactors import REFACTORS
from support import OUTSIDE_DATA

SPECS = Path(OUTSIDE_DATA, "outside/specs")
HISTORY = Path(OUTSIDE_DATA, "outside/schemastore/history")
OCI = [SPECS / f"oci/{tag}/schema/config-schema.json" for tag in ("v1.1.0", "v1.2.1", "v1.3.0")]
BOM = [
    SPECS / f"cyclonedx/{tag}/schema/bom-{version}.schema.json"
    for tag, version in (("1.7.1", "1.6"), ("1.7", "1.7"), ("1.7.1", "1.7"))
]
ODCS = [SPECS / f"odcs/schema/odcs-json-schema-{each}.json" for each in ("v3.0.2", "v3.1.0")]
MCP = [SPECS / f"mcp/schema/{each}/schema.json" for each in ("2025-11-25", "2026-07-28")]


def pairs():
    yield from (OCI[:2], OCI[1:], BOM[::2], BOM[1:], ODCS, MCP)
    for folder in sorted(HISTORY.iterdir()):
        yield [folder / side / f"{folder.name}.json" for side in ("old", "new")]


def opened(path):
    """A schema's root, with what resolves its references."""
    root = json.loads(path.read_text())
    base = root.get("$id", root.get("id", path.name)).partition("#")[0]
    files = {urljoin(base, f.name): json.loads(f.read_text()) for f in path.parent.glob("*.json")}
    registry = referencing.Registry().with_resources(
        (address, referencing.jsonschema.DRAFT7.create_resource(value))
        for address, value in (files | {base: root}).items()
    )
    if path in MCP:
        root = {"properties": root["$defs"]}
    return root, registry.resolver(base)


def gathered(starts, reads_beside_ref):
    """The subschemas that describe one value."""
    found, pending = {}, list(starts)
    for node, resolver in pending:
        if not isinstance(node, dict) or id(node) in found:
            continue
        if "$ref" in node:
            try:
                target = resolver.lookup(node["$ref"])
                pending.append((target.contents, target.resolver))
            except Unresolvable:
                pass
            if not reads_beside_ref:
                continue
        found[id(node)] = node, resolver
        inner = [each for key in ("allOf", "anyOf", "oneOf") for each in node.get(key, ())]
        inner += [node.get("then"), node.get("else"), *node.get("dependencies", {}).values()]
        pending += [(each, resolver) for each in inner]
    return found


def entries(nodes):
    by_key = {}
    for node, resolver in nodes.values():
        for key, inner in node.get("properties", {}).items():
            if inner is not False:
                name = key.replace("~", "~0").replace("/", "~1")
                by_key.setdefault(name, []).append((inner, resolver))
        items = node.get("items")
        rest = [*(items if isinstance(items, list) else [items]), node.get("additionalProperties")]
        rest += node.get("patternProperties", {}).values()
        by_key.setdefault("*", []).extend((each, resolver) for each in rest)
    return by_key


def walked(old, new):
    """The shallowest path of each field that only one side declares."""
    is_modern = [bool(re.search(r"draft/20", each.read_text()[:500])) for each in (old, new)]
    found, seen, pending = set(), set(), [("", [opened(old)], [opened(new)])]
    for path, *starts in pending:
        nodes = list(map(gathered, starts, is_modern))
        if (key := tuple(map(frozenset, nodes))) in seen:
            continue
        seen.add(key)
        had, has = map(entries, nodes)
        found |= {("added", f"{path}/{key}") for key in has.keys() - had.keys() - {"*"}}
        found |= {("removed", f"{path}/{key}") for key in had.keys() - has.keys() - {"*"}}
        pending += [(f"{path}/{k}", had.get(k, ()), has.get(k, ())) for k in had if k in has]
        if ("*" in had) != ("*" in has):
            pending.append((f"{path}/*", had.get("*", ()), has.get("*", ())))
    return found


def listed(old, new):
    report = diff(old, new, seconds=20)
    assert report["complete"]
    return {(each["change"], path): each for each in report["changes"] for path in each["paths"]}


@pytest.mark.parametrize(("old", "new"), list(pairs()), ids=lambda path: path.name)
def test_the_added_and_removed_fields_are_those_of_a_plain_walk(old, new):
    changes, expected = listed(old, new), walked(old, new)
    assert not expected - changes.keys()
    keys = {(change, path.rpartition("/")[2]) for change, path in expected}
    for (change, path), entry in changes.items():
        if change in ("added", "removed") and "in some cases" not in entry["message"]:
            assert (change, path.rpartition("/")[2]) in keys, path


def test_the_known_losses_are_named():
    assert ("removed", "/zos/devices") in listed(*OCI[:2])
    family = "/components/*/cryptoProperties/algorithmProperties/algorithmFamily"
    change = listed(*BOM[1:])["changed", family]
    assert (change["lost"], change["verdict"]) == (["KMAC"], "breaking")


@pytest.mark.parametrize("refactor", REFACTORS)
@pytest.mark.parametrize(
    "path",
    [SPECS / "compose/schema/compose-spec.json", SPECS / "osv/validation/schema.json", *ODCS],
)
def test_a_refactor_lists_nothing(path, refactor):
    schema = json.loads(path.read_text())
    changes = diff(schema, refactor(schema), seconds=20)["changes"]
    assert [each for each in changes if each["change"] != "documentation"] == []
