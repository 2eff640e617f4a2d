"""Bindings: both ends exist and agree in type, and every input that needs one has one."""

from collections.abc import Iterator
from itertools import islice

from computespec.compute.families.blueprint.v2.graph import Graph, at_node
from computespec.compute.families.component.v2.value_schemas import fits
from computespec.rules import LONGEST_LIST, Finding, quote


def bindings_name_what_exists(graph: Graph) -> Iterator[Finding]:
    for (node, name), binding in graph.bindings.items():
        fields = binding.fields
        if node in graph.components and not binding.input:
            message = graph.node_lacks(node, "input", name, graph.components[node].inputs)
            yield Finding("BP-BIND-005", binding.at(), message)
        if "parameter" in fields and fields["parameter"] not in graph.parameters:
            message = graph.no_such_parameter(fields["parameter"])
            yield Finding("BP-BIND-006", binding.at("parameter"), message)
        if "node" in fields and fields["node"] not in graph.nodes:
            yield Finding("BP-BIND-007", binding.at("node"), graph.no_such_node(fields["node"]))
        if "output" in fields and fields["node"] in graph.components:
            outputs = graph.components[fields["node"]].outputs
            if fields["output"] not in outputs:
                message = graph.node_lacks(fields["node"], "output", fields["output"], outputs)
                yield Finding("BP-BIND-008", binding.at("output"), message)


def outputs_have_the_type_of_their_inputs(graph: Graph) -> Iterator[Finding]:
    for binding in graph.bindings.values():
        if "schema" in binding.input and (output := graph.bound_output(binding)):
            given, wanted = output.declared["schema"]["type"], binding.input["schema"]["type"]
            if not fits(given, wanted):
                message = f"{output} has the type {given}, but {binding} has the type {wanted}"
                yield Finding("BP-BIND-009", binding.at("output"), message)


def required_inputs_are_bound(graph: Graph) -> Iterator[Finding]:
    for node, component in graph.components.items():
        unbound = (name for name in component.needs_binding if (node, name) not in graph.bindings)
        # They share a code and a pointer, and all of them would be nodes times inputs.
        for name in islice(unbound, LONGEST_LIST):
            message = f'the input {quote(name)} of {quote(node)} is required; add it to "bindings"'
            yield Finding("BP-BIND-010", at_node(node, "componentRef"), message)
