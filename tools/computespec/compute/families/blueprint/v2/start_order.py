"""Start order: a node waits only for what can happen."""

from collections.abc import Iterator

from computespec.compute.families.blueprint.v2.components import Component
from computespec.compute.families.blueprint.v2.graph import (
    NODES,
    Graph,
    at_node,
    cycle_in_words,
    find_cycle,
)
from computespec.rules import Finding, quote

# The condition that each kind of node comes to in a rollout. No rollout starts any other kind.
_REACHES = {"a SERVICE": "READY", "a WORKER": "READY", "a JOB": "SUCCEEDED"}


def waits_can_end(graph: Graph) -> Iterator[Finding]:
    for name, node in graph.nodes.items():
        if "startAfter" not in node:
            continue
        if name in graph.components and (kind := _kind(graph.components[name])) not in _REACHES:
            message = f"{quote(name)} is {kind}, which no rollout starts, so it cannot wait"
            yield Finding("BP-ORDER-005", at_node(name, "startAfter"), message)
        for index, wait in enumerate(node["startAfter"]):
            other, pointer = wait["node"], at_node(name, "startAfter", index)
            if other not in graph.nodes:
                yield Finding("BP-ORDER-003", f"{pointer}/node", graph.no_such_node(other))
            elif other in graph.components:
                kind = _kind(graph.components[other])
                if (reached := _REACHES.get(kind)) != wait["condition"]:
                    advice = f"wait for {reached}" if reached else "no rollout starts it"
                    message = f"{quote(other)} is {kind}, so it is never {wait['condition']}"
                    yield Finding("BP-ORDER-004", f"{pointer}/condition", f"{message}; {advice}")


def no_node_waits_for_itself(graph: Graph) -> Iterator[Finding]:
    waits = {
        name: [wait["node"] for wait in node.get("startAfter", ())]
        for name, node in graph.nodes.items()
    }
    if cycle := find_cycle(waits):
        message = f"these nodes never start, as each waits for the next: {cycle_in_words(cycle)}"
        yield Finding("BP-ORDER-006", NODES, message, key=cycle[0])


def _kind(component: Component) -> str:
    if component.type == "EXTERNAL":
        return "an EXTERNAL node"
    return "a scheduled JOB" if "schedule" in component.workload else f"a {component.type}"
