"""The flow of values from node to node. A value may be secret, so no message holds one."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from computespec.compute.families.blueprint.v2.components import Component
from computespec.compute.families.blueprint.v2.graph import (
    NODES,
    Binding,
    Graph,
    Output,
    at_node,
    cycle_in_words,
    find_cycle,
)
from computespec.rules import Finding, quote

SECRET_ADVICE = 'use a parameter with no "default", or one with a "generator"'


class KnownValue(NamedTuple):
    """A value that is written in some document."""

    value: Any
    # Where, in words.
    source: str


def no_value_depends_on_itself(graph: Graph) -> Iterator[Finding]:
    needs = {
        binding: [
            other for output in _outputs_used(graph, binding) if (other := _feeding(graph, output))
        ]
        for binding in graph.bindings.values()
    }
    if cycle := find_cycle(needs):
        path = cycle_in_words(f"{binding.node}.{binding.name}" for binding in cycle)
        message = f"these inputs never get a value, as each takes it from the next: {path}"
        yield Finding("BP-VALUE-001", NODES, message, key=cycle[0].node)


def literals_suit_their_inputs(graph: Graph) -> Iterator[Finding]:
    for binding in graph.bindings.values():
        if binding.literal and "schema" in binding.input:
            field, value = binding.literal
            if fault := graph.misfit(binding.input, value):
                message = f"the {field} for {binding} {fault}"
                yield Finding("BP-VALUE-002", binding.at(field), message)
            if binding.input.get("sensitive"):
                message = f"{binding} is sensitive, so its value cannot be written here"
                yield Finding("BP-VALUE-003", binding.at(field), f"{message}; {SECRET_ADVICE}")


def secrets_are_not_composed_of_public_values(graph: Graph) -> Iterator[Finding]:
    for binding in graph.bindings.values():
        template = binding.template
        if not binding.input.get("sensitive") or template.findings:
            continue
        public = [
            output
            for _, output in graph.outputs_in(template)
            if output.name not in graph.components[output.node].secret_outputs
        ]
        if public and len(public) == len(template.placeholders):
            message = (
                f"{binding} is sensitive, but its template has only text and public outputs; "
                "take the secret in it from a parameter or a sensitive output"
            )
            yield Finding("BP-VALUE-009", binding.at("template"), message)


def known_values_suit_where_they_arrive(graph: Graph) -> Iterator[Finding]:
    for binding, known in _known_values(graph):
        if fault := graph.misfit(binding.input, known.value):
            yield Finding(
                "BP-VALUE-004", binding.at(), f"{binding} gets {known.source}, which {fault}"
            )
        if binding.input.get("sensitive") and "output" in binding.fields:
            message = f"{binding} is sensitive, but gets {known.source}, which is no secret"
            yield Finding("BP-VALUE-006", binding.at(), message)
        component = graph.components[binding.node]
        for requirement, message in _forwarding_faults(graph, component, binding.name, known):
            yield Finding(requirement, at_node(binding.node, "componentRef"), message)
    yield from _forwarded_defaults(graph)


def _outputs_used(graph: Graph, binding: Binding) -> Iterator[Output]:
    yield from (output for _, output in graph.outputs_in(binding.template))
    if output := graph.bound_output(binding):
        yield output
    if connection := graph.provided_connection(binding):
        for name in connection["members"].values():
            yield from filter(None, [graph.output(binding.fields["node"], name)])


def _feeding(graph: Graph, output: Output) -> Binding | None:
    """The binding of the input that an output forwards."""
    return graph.bindings.get((output.node, output.declared["from"].get("input")))


def _known_values(graph: Graph) -> list[tuple[Binding, KnownValue]]:
    """Each binding with the written value that reaches it. The search enters no cycle."""
    found: list[tuple[Binding, KnownValue]] = []
    followers: dict[Binding, list[Binding]] = defaultdict(list)
    for binding in graph.bindings.values():
        if "schema" not in binding.input:
            continue
        output = graph.bound_output(binding)
        if output and (other := _feeding(graph, output)):
            followers[other].append(binding)
        elif known := _written_for_output(graph, output) if output else _written(graph, binding):
            found.append((binding, known))
    for binding, known in found:
        found += [(follower, known) for follower in followers[binding]]
    return found


def _written(graph: Graph, binding: Binding) -> KnownValue | None:
    if binding.literal:
        field, value = binding.literal
        return KnownValue(value, f"the {field} at {binding.node}.{binding.name}")
    name = binding.fields.get("parameter")
    if name in graph.parameters and "default" in graph.parameters[name]:
        return KnownValue(
            graph.parameters[name]["default"], f"the default of the parameter {quote(name)}"
        )
    return None


def _written_for_output(graph: Graph, output: Output) -> KnownValue | None:
    component = graph.components[output.node]
    if output.name in component.literals:
        return KnownValue(component.literals[output.name], f"the literal of {output}")
    return _default(component, output.declared["from"].get("input"))


def _default(component: Component, name: str) -> KnownValue | None:
    if "default" not in component.inputs.get(name, ()):
        return None
    return KnownValue(component.inputs[name]["default"], f"the default of the input {quote(name)}")


def _forwarding_faults(
    graph: Graph, component: Component, name: str, known: KnownValue
) -> Iterator[tuple[str, str]]:
    """The requirements that are broken when an input has this value, each with a message."""
    for forwarder in component.forwarders.get(name, {}).values():
        output = component.outputs[forwarder]
        passing = f"the output {quote(forwarder)} passes on {known.source}"
        if fault := graph.misfit(output, known.value):
            yield "BP-VALUE-005", f"{passing}, which {fault}"
        if output.get("sensitive"):
            yield "BP-VALUE-007", f"{passing}, which is no secret, but the output is sensitive"


def _forwarded_defaults(graph: Graph) -> Iterator[Finding]:
    """Report, for each node, the first unbound input whose default does not suit an output."""
    faults: dict[Component, dict[str, dict[str, str]]] = {}
    for node, component in graph.components.items():
        if component not in faults:
            faults[component] = _faults_of_defaults(graph, component)
        for requirement, by_input in faults[component].items():
            if name := next(
                (each for each in by_input if (node, each) not in graph.bindings), None
            ):
                yield Finding(requirement, at_node(node, "componentRef"), by_input[name])


def _faults_of_defaults(graph: Graph, component: Component) -> dict[str, dict[str, str]]:
    """The messages about a component's forwarded defaults, by requirement and then input."""
    faults: dict[str, dict[str, str]] = defaultdict(dict)
    for name in component.forwarders:
        if known := _default(component, name):
            for requirement, message in _forwarding_faults(graph, component, name, known):
                faults[requirement][name] = message
    return faults
