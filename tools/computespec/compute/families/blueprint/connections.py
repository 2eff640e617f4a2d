"""Wires: both ends exist and fit, and every input that needs a wire has one."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from computespec.compute.families.blueprint import graph
from computespec.compute.families.blueprint.following import deferring
from computespec.compute.families.hints import Hints
from computespec.rules import LONGEST_LIST, Deferred, Document, Finding, quote, same_json


class Wire(NamedTuple):
    consumer: str
    input: str
    producer: str
    output: str

    def at(self, *field: str) -> str:
        return graph.at_node(self.consumer, "connections", self.input, *field)


def producers_are_nodes(document: Document) -> Iterator[Finding]:
    nodes, hints = graph.nodes(document), Hints()
    for wire in _wires(document):
        if wire.producer not in nodes:
            message = f"no node is called {quote(wire.producer)}"
            message += hints.ending(wire.producer, nodes)
            yield Finding("BP-CONN-001", wire.at("fromRole"), message)


def wires_fit(document: Document) -> Iterator[Finding | Deferred]:
    readable, hints = graph.readable_nodes(document), Hints()
    unseen = graph.unseen_nodes(document)
    for wire in _wires(document):
        for end, requirement in ((wire.producer, "BP-CONN-002"), (wire.consumer, "BP-CONN-003")):
            if end in unseen:
                yield from deferring([unseen[end]], requirement, "BP-CONN-005", "BP-CONN-006")
        source = sink = None
        if producer := readable.get(wire.producer):
            source = producer.outputs.get(wire.output)
            if source is None:
                message = f"the node {quote(wire.producer)} has no output {quote(wire.output)}"
                message += hints.ending(wire.output, producer.outputs)
                yield Finding("BP-CONN-002", wire.at("fromOutput"), message)
        if consumer := readable.get(wire.consumer):
            sink = consumer.inputs.get(wire.input)
            if sink is None:
                message = f"the node {quote(wire.consumer)} has no input {quote(wire.input)}"
                message += hints.ending(wire.input, consumer.inputs)
                yield Finding("BP-CONN-003", wire.at(), message)
        if source and sink:
            yield from _misfit(wire, source, sink)


def required_inputs_are_wired(document: Document) -> Iterator[Finding | Deferred]:
    yield from deferring(graph.unseen_nodes(document).values(), "BP-CONN-004")
    nodes = graph.nodes(document)
    for name, contract in graph.readable_nodes(document).items():
        wired = nodes[name].get("connections", ())
        unwired = (each for each in contract.needs_wire if each not in wired)
        # They share a code and a pointer, and all of them would be nodes times inputs.
        for each in islice(unwired, LONGEST_LIST):
            message = f"the input {quote(each)} of the node {quote(name)} needs a connection"
            yield Finding("BP-CONN-004", graph.at_node(name, "connections"), message)


def _wires(document: Document) -> Iterator[Wire]:
    for name, node in graph.nodes(document).items():
        for key, connection in node.get("connections", {}).items():
            yield Wire(name, key, connection["fromRole"], connection["fromOutput"])


def _misfit(wire: Wire, source: graph.Port, sink: graph.Port) -> Iterator[Finding]:
    semantic_type = sink.schema.get("semanticType")
    if not same_json(source.schema.get("type"), sink.schema.get("type")):
        requirement, field = "BP-CONN-005", "type"
    elif semantic_type is None or same_json(semantic_type, source.schema.get("semanticType")):
        return
    else:
        requirement, field = "BP-CONN-006", "semanticType"
    given, wanted = (
        f"no {field}" if value is None else f"the {field} {quote(value)}"
        for value in (source.schema.get(field), sink.schema.get(field))
    )
    message = (
        f"the output {quote(wire.output)} of {quote(wire.producer)} has {given}, "
        f"but the input {quote(wire.input)} has {wanted}"
    )
    yield Finding(requirement, wire.at("fromOutput"), message)
