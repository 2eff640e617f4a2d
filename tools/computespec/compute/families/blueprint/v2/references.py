"""Local references: each leads to a component, and each component of the item has one."""

from collections.abc import Iterator

from computespec.compute.families.blueprint.following import unreferenced
from computespec.compute.families.blueprint.v2.graph import NODES, Graph, at_node
from computespec.compute.families.item_v2 import component_documents
from computespec.rules import Deferred, Finding, quote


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
