"""Each node's reference to its component, and what is deferred while that is out of sight."""

from collections.abc import Iterator

from computespec.compute.families.blueprint.following import deferring, is_local, unreferenced
from computespec.compute.families.blueprint.v2.graph import NODES, Graph, at_node
from computespec.compute.families.item import component_documents
from computespec.rules import Deferred, Finding, Need, quote

# By the field of a node that gives them something to judge.
_FOR_FIELDS = {
    "componentRef": (
        *("BP-DEP-001", "BP-DEP-002", "BP-COMPUTE-001", "BP-COMPUTE-002", "BP-VOLUME-003"),
        *("BP-EXPOSE-007", "BP-ACCESS-011", "BP-BIND-010", "BP-VALUE-005", "BP-VALUE-007"),
    ),
    "volumes": ("BP-VOLUME-004", "BP-VOLUME-005"),
    "exposure": (
        *("BP-EXPOSE-004", "BP-EXPOSE-005", "BP-EXPOSE-006"),
        *("BP-ACCESS-008", "BP-ACCESS-009", "BP-ACCESS-010", "BP-MOUNT-003", "BP-MOUNT-004"),
    ),
    "startAfter": ("BP-ORDER-004", "BP-ORDER-005"),
    "bindings": (
        *("BP-BIND-005", "BP-BIND-008", "BP-BIND-009"),
        *("BP-TEMPLATE-004", "BP-TEMPLATE-005", "BP-TEMPLATE-006"),
        *("BP-CONNECTION-001", "BP-CONNECTION-002", "BP-CONNECTION-004", "BP-CONNECTION-005"),
        *("BP-VALUE-001", "BP-VALUE-002", "BP-VALUE-003"),
        *("BP-VALUE-004", "BP-VALUE-006", "BP-VALUE-009"),
    ),
}
_FOR_PARAMETERS = (
    *("BP-USE-002", "BP-USE-003", "BP-USE-004", "BP-SECRET-006", "BP-SECRET-007"),
    *("BP-UI-007", "BP-UI-008", "BP-UI-010", "BP-UI-012"),
)


def references_lead_to_finished_components(graph: Graph) -> Iterator[Finding]:
    if not (graph.root and graph.unusable):
        return
    on_disk = [f"./{path}" for path in component_documents(graph.root)]
    for name, (requirement, reason) in graph.unusable.items():
        reference = graph.nodes[name]["componentRef"]
        message = f"{quote(reference)} {reason}"
        if graph.locations[name].status == "missing":
            message += graph.hints.ending(reference, on_disk)
        yield Finding(requirement, at_node(name, "componentRef"), message)


def components_are_referenced(graph: Graph) -> Iterator[Finding | Deferred]:
    if graph.root is None:
        yield Deferred("BP-ID-003", "root")
        return
    referenced = set(graph.locations.values())
    for path in component_documents(graph.root):
        if graph.root.locate(path) not in referenced:
            yield unreferenced(path, NODES)


def rules_about_unseen_components_are_deferred(graph: Graph) -> Iterator[Deferred]:
    needs: set[Need] = {
        "root" if is_local(node["componentRef"]) else "catalog"
        for name, node in graph.nodes.items()
        if name not in graph.locations
    }
    yield from deferring(needs - {"catalog"}, "BP-REF-004", "BP-REF-005")
    for field, requirements in _FOR_FIELDS.items():
        if any(node.get(field) for node in graph.nodes.values()):
            yield from deferring(needs, *requirements)
    if graph.exports:
        yield from deferring(needs, "BP-EXPORT-004", "BP-EXPORT-005")
    if any("property" in binding.fields for binding in graph.bindings.values()):
        yield from deferring(needs, "BP-IMPORT-007")
    if graph.parameters:
        yield from deferring(needs, *_FOR_PARAMETERS)
