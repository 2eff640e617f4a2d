"""A blueprint as its rules see it: nodes, their components, bindings and parameters."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple, TypeVar

from computespec.compute.families.blueprint.following import follow
from computespec.compute.families.blueprint.v2.components import Component, Unusable, load
from computespec.compute.families.component.v2.value_schemas import ValueSchema
from computespec.compute.families.hints import Hints
from computespec.compute.families.placeholders import Placeholder, Template, scan
from computespec.rules import LONGEST_LIST, Document, Location, pointers, quote

NODES = "/spec/nodes"
Vertex = TypeVar("Vertex", bound=Hashable)


def at_node(name: str, *segments: str | int) -> str:
    return pointers.join(NODES, name, *segments)


def at_parameter(name: str, *segments: str | int) -> str:
    return pointers.join("/spec/parameters", name, *segments)


class Binding:
    def __init__(
        self, node: str, name: str, fields: dict[str, Any], component: Component | None
    ) -> None:
        self.node = node
        self.name = name
        self.fields = fields
        # Empty if the node is not readable, or has no such input.
        self.input: dict[str, Any] = component.inputs.get(name, {}) if component else {}
        self.template = Template([], [])
        # The field that holds a literal, if one does, with what it stands for.
        self.literal: tuple[str, Any] | None = None
        if "value" in fields:
            self.literal = "value", fields["value"]
        elif "template" in fields:
            self.template = scan(fields["template"], self.at("template"), ("parameters", "nodes"))
            if (text := self.template.literal) is not None:
                self.literal = "template", text

    def __str__(self) -> str:
        return f"the input {quote(self.name)} of {quote(self.node)}"

    def at(self, *field: str) -> str:
        return at_node(self.node, "bindings", self.name, *field)


class Exposure(NamedTuple):
    node: str
    endpoint: str
    # A bare `PUBLIC` or `PRIVATE` is given as the object that it stands for.
    fields: dict[str, Any]

    def __str__(self) -> str:
        return f"the endpoint {quote(self.endpoint)} of {quote(self.node)}"

    def at(self, *segments: str | int) -> str:
        return at_node(self.node, "exposure", self.endpoint, *segments)

    @property
    def is_public(self) -> bool:
        return self.fields.get("visibility") == "PUBLIC"


class Output(NamedTuple):
    node: str
    name: str
    declared: dict[str, Any]

    def __str__(self) -> str:
        return f"the output {quote(self.name)} of {quote(self.node)}"


class Graph:
    def __init__(self, document: Document) -> None:
        self.root = document.root
        self.nodes: dict[str, Any] = document.value["spec"]["nodes"]
        self.parameters: dict[str, Any] = document.value["spec"].get("parameters", {})
        self.exports: dict[str, Any] = document.value["spec"].get("exports", {})
        self.blueprint_schema = document.schema
        self.hints = Hints()
        # These three are by node. Only a readable node has a component.
        self.locations: dict[str, Location] = {}
        self.components: dict[str, Component] = {}
        self.unusable: dict[str, Unusable] = {}
        self._follow_references(document)
        self.bindings = {
            (node, name): Binding(node, name, fields, self.components.get(node))
            for node, entry in self.nodes.items()
            for name, fields in entry.get("bindings", {}).items()
        }
        self.exposures = [
            self.exposure(node, endpoint)
            for node, entry in self.nodes.items()
            for endpoint in entry.get("exposure", ())
        ]
        self._schemas: dict[int, ValueSchema] = {}
        self._misfits: dict[tuple[int, int], str | None] = {}

    def _follow_references(self, document: Document) -> None:
        if self.root is None:
            return
        references = {name: node["componentRef"] for name, node in self.nodes.items()}
        self.locations = dict(follow(self.root, document.path, references))
        distinct = dict.fromkeys(self.locations.values())
        loaded = {location: load(self.root, location, document.examine) for location in distinct}
        for name, location in self.locations.items():
            found = loaded[location]
            if isinstance(found, Component):
                self.components[name] = found
            else:
                self.unusable[name] = found

    def exposure(self, node: str, endpoint: str) -> Exposure:
        """How a node exposes an endpoint. If the blueprint does not say, it has no fields."""
        given = self.nodes[node].get("exposure", {}).get(endpoint, {})
        return Exposure(node, endpoint, {"visibility": given} if isinstance(given, str) else given)

    def endpoint(self, exposure: Exposure) -> dict[str, Any] | None:
        component = self.components.get(exposure.node)
        return component.endpoints.get(exposure.endpoint) if component else None

    def output(self, node: str, name: str) -> Output | None:
        component = self.components.get(node)
        if component and name in component.outputs:
            return Output(node, name, component.outputs[name])
        return None

    def bound_output(self, binding: Binding) -> Output | None:
        if "output" not in binding.fields:
            return None
        return self.output(binding.fields["node"], binding.fields["output"])

    def provided_connection(self, binding: Binding) -> dict[str, Any] | None:
        if "connection" in binding.fields and binding.fields["node"] in self.components:
            producer = self.components[binding.fields["node"]]
            return producer.connections.get(binding.fields["connection"])
        return None

    def parameters_in(self, template: Template) -> Iterator[tuple[Placeholder, str]]:
        for placeholder in template.placeholders:
            match placeholder:
                case Placeholder("parameters", (name,)) if name in self.parameters:
                    yield placeholder, name
                case Placeholder("parameters", (name, *_)) if name in self.imports:
                    yield placeholder, name

    def outputs_in(self, template: Template) -> Iterator[tuple[Placeholder, Output]]:
        for placeholder in template.placeholders:
            match placeholder:
                case Placeholder("nodes", (node, "outputs", name)):
                    if output := self.output(node, name):
                        yield placeholder, output

    @cached_property
    def connection_parameters(self) -> dict[str, Placeholder]:
        return self._parameters_from("connections")

    @cached_property
    def imports(self) -> dict[str, Placeholder]:
        return self._parameters_from("exports")

    def _parameters_from(self, namespace: str) -> dict[str, Placeholder]:
        return {
            name: placeholder
            for name, parameter in self.parameters.items()
            if is_whole(parameter.get("from", ""))
            for placeholder in scan(parameter["from"], "", (namespace,)).placeholders
        }

    @cached_property
    def receivers(self) -> dict[str, list[Binding]]:
        """The value inputs bound to each parameter. One node stands for all that share its file."""
        found: dict[str, dict[int, Binding]] = defaultdict(dict)
        for binding in self.bindings.values():
            name = binding.fields.get("parameter")
            is_one_value = name not in self.connection_parameters and name not in self.imports
            if name in self.parameters and is_one_value and "schema" in binding.input:
                found[name].setdefault(id(binding.input), binding)
        return {name: list(bindings.values()) for name, bindings in found.items()}

    def reached_inputs(self) -> Iterator[tuple[str, Binding]]:
        """Each parameter with each value input that gets it, whole or within a template."""
        for name, receivers in self.receivers.items():
            yield from ((name, receiver) for receiver in receivers)
        for binding in self.bindings.values():
            if "schema" in binding.input:
                names = dict.fromkeys(name for _, name in self.parameters_in(binding.template))
                yield from ((name, binding) for name in names)

    def schema(self, declared: dict[str, Any]) -> ValueSchema:
        """The schema of a value input or an output, made once for all the nodes that share it."""
        if id(declared) not in self._schemas:
            self._schemas[id(declared)] = ValueSchema.of(declared)
        return self._schemas[id(declared)]

    def schemas_for(self, parameter: str) -> tuple[ValueSchema, ...]:
        return tuple(self.schema(receiver.input) for receiver in self.receivers[parameter])

    def misfit(self, declared: dict[str, Any], value: Any) -> str | None:
        """Why a value does not fit an input or output. The value must outlive the graph."""
        # One large value may pass through thousands of nodes.
        key = id(declared), id(value)
        if key not in self._misfits:
            self._misfits[key] = self.schema(declared).fault(value)
        return self._misfits[key]

    def no_such_node(self, name: str) -> str:
        return f"no node is called {quote(name)}{self.hints.ending(name, self.nodes)}"

    def no_such_parameter(self, name: str) -> str:
        return f"no parameter is called {quote(name)}{self.hints.ending(name, self.parameters)}"

    def node_lacks(self, node: str, noun: str, name: str, choices: dict[str, Any]) -> str:
        hint = self.hints.ending(name, choices)
        return f"the node {quote(node)} has no {noun} {quote(name)}{hint}"


def is_whole(text: str) -> bool:
    """Whether a field is one placeholder and nothing else."""
    return text.startswith("${{") and text.find("}}") == len(text) - len("}}")


def find_cycle(needs: Mapping[Vertex, Iterable[Vertex]]) -> list[Vertex]:
    """A cycle, in which each vertex needs the next and the last is the first. Empty if none."""
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def cycle_in_words(names: Iterable[str]) -> str:
    steps = list(names)
    if len(steps) > LONGEST_LIST + 1:
        steps[LONGEST_LIST - 1 : -1] = [f"{len(steps) - LONGEST_LIST:,} more"]
    return " -> ".join(steps)
