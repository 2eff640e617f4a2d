"""Local references: each leads to a component document, and each such document has one."""

import posixpath
from collections.abc import Iterator

from computespec.compute.families.blueprint import graph
from computespec.compute.families.blueprint.following import NO_FILE, deferring, unreferenced
from computespec.compute.families.hints import Hints
from computespec.compute.families.layout import YAML_SUFFIXES
from computespec.rules import STRICT, Deferred, Document, Finding, Location, Root, needs_root, quote


def references_resolve(document: Document) -> Iterator[Finding | Deferred]:
    root, hints = document.root, Hints()
    needs = graph.unseen_nodes(document).values()
    if "catalog" in needs:
        yield from deferring(["catalog"], "BP-REF-008", "BP-REF-009")
    if "root" in needs:
        yield from deferring(["root"], "BP-REF-004", "BP-REF-005")
    on_disk: list[str] | None = None
    for name, location in graph.local_references(document):
        if root is None or graph.component_at(root, location):
            continue
        reference = graph.nodes(document)[name]["component"]
        pointer = graph.at_node(name, "component")
        message = f"{quote(reference)} {_instead_of_a_component(root, location)}"
        if location.status == "missing":
            if on_disk is None:
                on_disk = [f"./{path}" for path in _component_files(root).values()]
            message += hints.ending(reference, on_disk)
        yield Finding(
            "BP-REF-004" if location.status == "outside" else "BP-REF-005", pointer, message
        )


@needs_root("BP-ID-003")
def components_are_referenced(document: Document) -> Iterator[Finding]:
    assert document.root
    referenced = {location.path for _, location in graph.local_references(document)}
    for resolved, path in _component_files(document.root).items():
        if resolved not in referenced:
            yield unreferenced(path, graph.NODES)


def _component_files(root: Root) -> dict[str, str]:
    """Map the resolved path of each component document to its path relative to the root."""
    names = (path for path in root.files() if path.lower().endswith(YAML_SUFFIXES))
    locations = sorted(set(map(root.locate, names)))
    return {
        location.path: posixpath.relpath(location.path, root.path)
        for location in locations
        if graph.component_at(root, location)
    }


def _instead_of_a_component(root: Root, location: Location) -> str:
    if location.status in NO_FILE:
        return NO_FILE[location.status]
    if root.load(location, STRICT) is None:
        return "cannot be parsed; validate that file to see why"
    return 'is not a component: its "kind" is not "COMPONENT"'
