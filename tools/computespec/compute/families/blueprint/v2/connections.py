"""Connections are handed over whole, and only to inputs that take one of their protocol."""

from collections.abc import Iterator

from computespec.compute.families.blueprint.v2.graph import Binding, Graph
from computespec.rules import Finding, listed, quote

_MEMBERS_ADVICE = "bind it to an EXTERNAL node, and use that node's outputs"


def connections_and_values_stay_apart(graph: Graph) -> Iterator[Finding]:
    for binding in graph.bindings.values():
        name = binding.fields.get("parameter")
        if name is None:
            if fault := _mismatch(binding, "connection" in binding.fields, "its binding"):
                yield Finding("BP-CONNECTION-001", binding.at(), fault)
        elif name in graph.parameters:
            is_connection = name in graph.connection_parameters
            if fault := _mismatch(binding, is_connection, f"the parameter {quote(name)}"):
                yield Finding("BP-CONNECTION-002", binding.at("parameter"), fault)
        for placeholder, name in graph.parameters_in(binding.template):
            if name in graph.connection_parameters:
                message = f"in {placeholder.described}, {quote(name)} is a connection, not text"
                pointer = binding.at("template")
                yield Finding("BP-CONNECTION-003", pointer, f"{message}; {_MEMBERS_ADVICE}")


def provided_connections_suit_their_inputs(graph: Graph) -> Iterator[Finding]:
    for binding in graph.bindings.values():
        if "connection" not in binding.fields or binding.fields["node"] not in graph.components:
            continue
        node, name = binding.fields["node"], binding.fields["connection"]
        provided, pointer = graph.components[node].connections, binding.at("connection")
        if name not in provided:
            message = graph.node_lacks(node, "provided connection", name, provided)
            yield Finding("BP-CONNECTION-004", pointer, message)
        elif wanted := binding.input.get("connection"):
            given = provided[name]["connection"]
            lacking = set(wanted.get("capabilities", ())) - set(given.get("capabilities", ()))
            subject = f"the connection {quote(name)} of {quote(node)}"
            if given["protocol"] != wanted["protocol"]:
                message = f"{subject} is {given['protocol']}, but {binding} takes"
                yield Finding("BP-CONNECTION-005", pointer, f"{message} {wanted['protocol']}")
            elif lacking:
                message = f"{subject} lacks {listed(sorted(lacking), 'and')}, which {binding} needs"
                yield Finding("BP-CONNECTION-005", pointer, message)


def _mismatch(binding: Binding, gives_connection: bool, origin: str) -> str | None:
    if "schema" in binding.input and gives_connection:
        return f"{binding} takes a value, but {origin} gives a connection; {_MEMBERS_ADVICE}"
    if "connection" in binding.input and not gives_connection:
        return (
            f"{binding} takes a connection, but {origin} gives a value; use a parameter whose "
            '"from" is ${{ connections.PATH }}, or a node\'s "connection"'
        )
    return None
