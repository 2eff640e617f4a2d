"""The install form: derived from the nodes' inputs, or authored and checked against them."""

from collections.abc import Iterator
from typing import Any

from computespec.compute.families.blueprint import graph
from computespec.compute.families.blueprint.following import deferring
from computespec.compute.families.blueprint.graph import Contract, Port
from computespec.compute.families.hints import Hints
from computespec.rules import (
    LONGEST_LIST,
    Deferred,
    Document,
    Finding,
    listed,
    pointers,
    quote,
    same_json,
)

PARAMETERS = "/spec/parameters"
# The fields of a value schema, each with what its absence means.
_UNSET: dict[str, Any] = {
    "type": None,
    "format": None,
    "pattern": None,
    "enum": [],
    "default": None,
    "isSensitive": False,
    "semanticType": None,
}

# For each name of a user input, the nodes that declare it and how, in the order of derivation.
Declarations = dict[str, list[tuple[str, Port]]]


def derived_inputs_agree(document: Document) -> Iterator[Finding | Deferred]:
    if _authored(document):
        return
    if len(graph.nodes(document)) > 1:
        yield from deferring(graph.unseen_nodes(document).values(), "BP-FORM-001")
    readable = graph.readable_nodes(document)
    declarations = _declarations(readable)
    conflicts: dict[Contract, list[str]] = {}
    for node, contract in readable.items():
        if contract not in conflicts:
            # They share a code and a pointer, and all of them would be nodes times inputs.
            conflicts[contract] = list(_conflicts(contract, declarations))[:LONGEST_LIST]
        for message in conflicts[contract]:
            yield Finding("BP-FORM-001", graph.at_node(node, "component"), message)


def parameters_fit_inputs(document: Document) -> Iterator[Finding | Deferred]:
    if not _authored(document):
        return
    readable, hints = graph.readable_nodes(document), Hints()
    declarations = _declarations(readable)
    needs = graph.unseen_nodes(document).values()
    if _authored(document).keys() - declarations.keys():
        yield from deferring(needs, "BP-FORM-002")
    yield from deferring(needs, "BP-FORM-003")
    for name, parameter in _authored(document).items():
        if name not in declarations and len(readable) == len(graph.nodes(document)):
            message = f"no node has an input {quote(name)} that the user supplies"
            message += hints.ending(name, declarations)
            yield Finding("BP-FORM-002", pointers.join(PARAMETERS, name), message)
        ours = parameter["schema"]["type"]
        for node, port in declarations.get(name, ()):
            if (theirs := port.schema.get("type")) != ours:
                message = (
                    f"the parameter {quote(name)} has the type {quote(ours)}, "
                    f"but that input of the node {quote(node)} has {quote(theirs)}"
                )
                pointer = pointers.join(PARAMETERS, name, "schema", "type")
                yield Finding("BP-FORM-003", pointer, message)
                break


def needed_inputs_are_covered(document: Document) -> Iterator[Finding | Deferred]:
    parameters = _authored(document)
    if not parameters:
        return
    yield from deferring(graph.unseen_nodes(document).values(), "BP-FORM-004")
    for name, declared in _declarations(graph.readable_nodes(document)).items():
        node = next((node for node, port in declared if _needs_a_value(port)), None)
        if node is None or (name in parameters and _guarantees_a_value(parameters[name])):
            continue
        message = f"the input {quote(name)} of the node {quote(node)} needs a value; "
        if name in parameters:
            message += 'give its parameter "isRequired: true", a generator or a default'
            yield Finding("BP-FORM-004", PARAMETERS, message, key=name)
        else:
            yield Finding("BP-FORM-004", PARAMETERS, message + "add a parameter of that name")


def _authored(document: Document) -> dict[str, Any]:
    parameters: dict[str, Any] = document.value["spec"].get("parameters", {})
    return parameters


def _declarations(readable: dict[str, Contract]) -> Declarations:
    """The nodes that declare each user input. Of nodes that share a file, only the first counts."""
    first_nodes: dict[Contract, str] = {}
    for node in sorted(readable):
        first_nodes.setdefault(readable[node], node)
    declarations: Declarations = {}
    for contract, node in first_nodes.items():
        for name, port in contract.user_inputs.items():
            declarations.setdefault(name, []).append((node, port))
    return declarations


def _conflicts(contract: Contract, declarations: Declarations) -> Iterator[str]:
    """A message for each input that differs from its first declaration. No value is quoted."""
    for name, port in contract.user_inputs.items():
        node, first = declarations[name][0]
        fields = [key for key in _UNSET if not same_json(_filled(port, key), _filled(first, key))]
        if fields:
            yield (
                f"the input {quote(name)} differs in {listed(map(quote, fields), 'and')} from that "
                f"of the node {quote(node)}; make their schemas equal, or write the parameters out"
            )


def _filled(port: Port, field: str) -> Any:
    value = port.schema.get(field)
    return _UNSET[field] if value is None else value


def _needs_a_value(port: Port) -> bool:
    sources = port.fields.get("generator"), port.fields.get("platformDefault")
    return port.required and all(each is None for each in (*sources, port.schema.get("default")))


def _guarantees_a_value(parameter: dict[str, Any]) -> bool:
    sources = parameter.get("generator"), parameter["schema"].get("default")
    return parameter.get("isRequired") is True or any(each is not None for each in sources)
