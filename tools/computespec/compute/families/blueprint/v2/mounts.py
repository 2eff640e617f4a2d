"""Endpoints that are served under a path of another endpoint's public host."""

from collections import defaultdict
from collections.abc import Iterator

from computespec.compute.families.blueprint.v2.exposure import not_http_routed
from computespec.compute.families.blueprint.v2.graph import Exposure, Graph
from computespec.compute.families.path_tree import PathTree
from computespec.rules import Finding, pointers, quote

_SIGN_IN = "/.musher"


def mounts_have_a_host(graph: Graph) -> Iterator[Finding]:
    for mounted in _mounted(graph):
        yield from _routing_faults(graph, mounted, mounted)
        node, endpoint = _host_of(mounted)
        component = graph.components.get(node)
        if node not in graph.nodes:
            yield Finding("BP-MOUNT-002", mounted.at("mount", "node"), graph.no_such_node(node))
        elif component and endpoint not in component.endpoints:
            message = graph.node_lacks(node, "endpoint", endpoint, component.endpoints)
            yield Finding("BP-MOUNT-003", mounted.at("mount", "endpoint"), message)
        else:
            host = graph.exposure(node, endpoint)
            yield from _routing_faults(graph, mounted, host)
            if not host.is_public or "mount" in host.fields:
                state = "is itself mounted" if host.is_public else "is not PUBLIC"
                message = f"{host} {state}, so it has no host name to share"
                yield Finding("BP-MOUNT-005", mounted.at("mount"), message)


def mounts_have_a_path_of_their_own(graph: Graph) -> Iterator[Finding]:
    hosts: dict[tuple[str, str], PathTree[Exposure]] = defaultdict(PathTree)
    for mounted in sorted(_mounted(graph)):
        path, pointer = mounted.fields["mount"]["path"], mounted.at("mount")
        if {".", ".."} & set(path.split("/")):
            message = f'the path {quote(path)} has a "." or ".." segment; write it without'
            yield Finding("BP-MOUNT-006", pointer, message, key="path")
        elif pointers.within(path, _SIGN_IN):
            message = f"the platform keeps {_SIGN_IN} for its sign-in; choose another path"
            yield Finding("BP-MOUNT-006", pointer, message, key="path")
        taken = hosts[_host_of(mounted)]
        if other := taken.overlapping(path):
            theirs = quote(other.fields["mount"]["path"])
            message = f"{quote(path)} overlaps {theirs}, where {other} is mounted on the same host"
            yield Finding("BP-MOUNT-007", pointer, message, key="path")
        taken.add(path, mounted)


def _mounted(graph: Graph) -> list[Exposure]:
    return [exposure for exposure in graph.exposures if "mount" in exposure.fields]


def _host_of(mounted: Exposure) -> tuple[str, str]:
    mount = mounted.fields["mount"]
    return mount["node"], mount["endpoint"]


def _routing_faults(graph: Graph, mounted: Exposure, end: Exposure) -> Iterator[Finding]:
    endpoint = graph.endpoint(end)
    if endpoint and (fault := not_http_routed(end, endpoint)):
        yield Finding("BP-MOUNT-004", mounted.at("mount"), f"{fault}, so it has no paths")
