"""Exposure and access: what a node grants is what its component offers and relies on."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from computespec.compute.families.blueprint.v2.components import Component
from computespec.compute.families.blueprint.v2.graph import Exposure, Graph, at_node
from computespec.compute.families.component.v2.endpoints import (
    HTTP_ROUTED,
    PROPERTIES,
    URL_ADDRESSED,
)
from computespec.rules import LONGEST_LIST, Finding, listed, mapping_at, quote

# For each exemption, the field of `exemptibleRequests` that offers it.
_OFFERS = {"PATHS": "paths", "BEARER": "bearerToken"}


def exposures_suit_their_endpoints(graph: Graph) -> Iterator[Finding]:
    for exposure in graph.exposures:
        component = graph.components.get(exposure.node)
        if endpoint := graph.endpoint(exposure):
            yield from _visibility_faults(exposure, graph.components[exposure.node], endpoint)
            yield from _access_faults(exposure, endpoint)
        elif component:
            node, name, _ = exposure
            message = graph.node_lacks(node, "endpoint", name, component.endpoints)
            yield Finding("BP-EXPOSE-004", exposure.at(), message)


def outputs_read_only_what_is_exposed(graph: Graph) -> Iterator[Finding]:
    for node, component in graph.components.items():
        for exposure, pointer in _endpoints_read(graph, node, component.public_reads):
            if not exposure.is_public:
                read, output = min(component.public_reads[exposure.endpoint].items())
                message = f"{_reading(output, read, exposure)}, so its exposure has to be PUBLIC"
                yield Finding("BP-EXPOSE-007", pointer, message)
        for exposure, pointer in _endpoints_read(graph, node, component.viewer_reads):
            for read, output in component.viewer_reads[exposure.endpoint].items():
                if lack := _lack(exposure.fields, read):
                    message = f"{_reading(output, read, exposure)}, so its exposure needs {lack}"
                    yield Finding("BP-ACCESS-011", pointer, message)


def api_keys_are_generated(graph: Graph) -> Iterator[Finding]:
    for exposure in graph.exposures:
        if "apiKey" not in exposure.fields:
            continue
        name, pointer = exposure.fields["apiKey"]["parameter"], exposure.at("apiKey", "parameter")
        if name not in graph.parameters:
            yield Finding("BP-ACCESS-012", pointer, graph.no_such_parameter(name))
        elif "generator" not in graph.parameters[name]:
            message = f'the parameter {quote(name)} needs a "generator" to be an API key'
            yield Finding("BP-ACCESS-013", pointer, message)


def not_http_routed(exposure: Exposure, endpoint: dict[str, Any]) -> str | None:
    if endpoint["protocol"] in HTTP_ROUTED:
        return None
    return f"{exposure} speaks {endpoint['protocol']}, not {listed(HTTP_ROUTED)}"


def _visibility_faults(
    exposure: Exposure, component: Component, endpoint: dict[str, Any]
) -> Iterator[Finding]:
    if not exposure.is_public:
        return
    has_probe = "readiness" in mapping_at(component.workload, "health")
    if component.type == "WORKER":
        message = f"{exposure} cannot be PUBLIC: the component is a WORKER, not a SERVICE"
        yield Finding("BP-EXPOSE-005", exposure.at(), message)
    elif endpoint["protocol"] in URL_ADDRESSED and not has_probe:
        message = f'{exposure} is PUBLIC, so the component needs a "readiness" probe in "health"'
        yield Finding("BP-EXPOSE-006", exposure.at(), message)


def _access_faults(exposure: Exposure, endpoint: dict[str, Any]) -> Iterator[Finding]:
    fields = exposure.fields
    if fields.get("access") == "RESTRICTED" and (fault := not_http_routed(exposure, endpoint)):
        yield Finding("BP-ACCESS-008", exposure.at("access"), f"{fault}, so nobody can sign in")
    if fields.get("viewerIdentity") == "OIDC" and "oidc" not in endpoint:
        message = f'{exposure} is no OpenID Connect client: the component gives it no "oidc"'
        yield Finding("BP-ACCESS-009", exposure.at("viewerIdentity"), message)
    for index, exemption in enumerate(fields.get("accessExemptions", ())):
        if not mapping_at(endpoint, "exemptibleRequests").get(_OFFERS[exemption]):
            message = (
                f"{exposure} does not offer {exemption}: the component has to set "
                f'{quote(_OFFERS[exemption])} in its "exemptibleRequests"'
            )
            yield Finding("BP-ACCESS-010", exposure.at("accessExemptions", index), message)


def _endpoints_read(
    graph: Graph, node: str, reads: dict[str, Any]
) -> Iterator[tuple[Exposure, str]]:
    """The exposure of each endpoint that an output reads, with the pointer for its faults."""
    exposed = graph.nodes[node].get("exposure", {})
    for endpoint in exposed:
        if endpoint in reads:
            exposure = graph.exposure(node, endpoint)
            yield exposure, exposure.at()
    # These share a code and a pointer, and all of them would be nodes times endpoints.
    left_out = (endpoint for endpoint in reads if endpoint not in exposed)
    for endpoint in islice(left_out, LONGEST_LIST):
        yield graph.exposure(node, endpoint), at_node(node, "componentRef")


def _reading(output: str, read: str, exposure: Exposure) -> str:
    return f"the output {quote(output)} reads the {read} of {exposure}"


def _lack(fields: dict[str, Any], read: str) -> str | None:
    needed = PROPERTIES[read]
    if fields.get("viewerIdentity") != needed.viewer:
        return f'the "viewerIdentity" {needed.viewer}'
    if needed.claim and needed.claim not in fields.get("viewerClaims", ()):
        return f'{needed.claim} among its "viewerClaims"'
    return None
