"""Compute and storage: a node gets what its component needs, and nothing that it cannot use."""

from collections.abc import Iterator

from computespec.compute.families.blueprint import sizes
from computespec.compute.families.blueprint.v2.graph import Graph, at_node
from computespec.rules import Document, Finding, quote


def only_what_runs_has_compute(graph: Graph) -> Iterator[Finding]:
    for name, component in graph.components.items():
        has_compute = "compute" in graph.nodes[name]
        if component.type == "EXTERNAL" and has_compute:
            message = f'the node {quote(name)} is EXTERNAL, so it runs nothing; remove "compute"'
            yield Finding("BP-COMPUTE-002", at_node(name, "compute"), message)
        elif component.type != "EXTERNAL" and not has_compute:
            message = (
                f'the node {quote(name)} is a {component.type}, so it needs "compute" with a '
                '"profile", such as general.standard.small'
            )
            yield Finding("BP-COMPUTE-001", at_node(name), message)


def volumes_are_allocated(graph: Graph) -> Iterator[Finding]:
    for name, component in graph.components.items():
        allocations = graph.nodes[name].get("volumes", {})
        for volume in allocations:
            if volume not in component.volumes:
                message = graph.node_lacks(name, "volume", volume, component.volumes)
                yield Finding("BP-VOLUME-004", at_node(name, "volumes", volume), message)
        for volume, declared in component.volumes.items():
            pointer, least = at_node(name, "volumes", volume), declared["minSizeGiB"]
            subject = f"the volume {quote(volume)} of {quote(name)}"
            if volume not in allocations:
                message = (
                    f'{subject} has no storage; add it to "volumes", '
                    f'with a "sizeGiB" of at least {quote(least)}'
                )
                yield Finding("BP-VOLUME-003", pointer, message)
            elif (size := allocations[volume]["sizeGiB"]) < least:
                message = f"{subject} needs at least {quote(least)} GiB, not {quote(size)}"
                yield Finding("BP-VOLUME-005", pointer, message, key="sizeGiB")


def profiles_are_on_offer(document: Document, offered: frozenset[str]) -> Iterator[Finding]:
    slugs = {
        at_node(name, "compute", "profile"): node["compute"]["profile"]
        for name, node in document.value["spec"]["nodes"].items()
        if "compute" in node
    }
    return sizes.not_on_offer(document, slugs, offered)
