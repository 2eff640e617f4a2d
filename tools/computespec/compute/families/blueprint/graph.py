"""A blueprint's nodes, and the contracts of the component files that they refer to."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from computespec.compute.families.blueprint.following import follow, is_local
from computespec.rules import STRICT, Document, Location, Need, Root, mapping_at, pointers

NODES = "/spec/components"


class Port(NamedTuple):
    """An input or an output. Its file is not validated, so a field may hold anything."""

    fields: dict[str, Any]
    schema: dict[str, Any]

    @property
    def supplier(self) -> Any:
        supplier = self.fields.get("suppliedBy")
        return "USER" if supplier is None else supplier

    @property
    def required(self) -> bool:
        return self.fields.get("isRequired") is not False


class Contract:
    """A component's inputs and outputs, indexed once so that no rule costs nodes times inputs."""

    def __init__(self, component: dict[str, Any]) -> None:
        contract = mapping_at(component, "spec", "contract")
        self.inputs = _ports(mapping_at(contract, "inputs"))
        self.outputs = _ports(mapping_at(contract, "outputs"))
        inputs = self.inputs.items()
        self.user_inputs = {name: port for name, port in inputs if port.supplier == "USER"}
        self.needs_wire = [
            name for name, port in inputs if port.supplier == "CONNECTION" and port.required
        ]


def nodes(document: Document) -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = document.value["spec"]["components"]
    return found


def at_node(name: str, *segments: str) -> str:
    return pointers.join(NODES, name, *segments)


def local_references(document: Document) -> Iterator[tuple[str, Location]]:
    """Each node that names a file, with where the name leads. Nothing without a root."""
    if document.root:
        references = {name: node["component"] for name, node in nodes(document).items()}
        yield from follow(document.root, document.path, references)


def component_at(root: Root, location: Location) -> dict[str, Any] | None:
    """The file's value, if it is a component document, valid or not."""
    reading = root.load(location, STRICT)
    value = reading.value if reading else None
    return value if isinstance(value, dict) and value.get("kind") == "COMPONENT" else None


def readable_nodes(document: Document) -> dict[str, Contract]:
    """The contract of each node whose component can be read. Nodes that share a file share one."""
    contracts: dict[str, Contract] = {}
    readable = {}
    for name, location in local_references(document):
        if document.root and (component := component_at(document.root, location)):
            if location.path not in contracts:
                contracts[location.path] = Contract(component)
            readable[name] = contracts[location.path]
    return readable


def unseen_nodes(document: Document) -> dict[str, Need]:
    """By node name, what it would take to see a component that is out of sight."""
    unseen: dict[str, Need] = {}
    for name, node in nodes(document).items():
        if not is_local(node["component"]):
            unseen[name] = "catalog"
        elif document.root is None:
            unseen[name] = "root"
    return unseen


def _ports(declared: dict[str, Any]) -> dict[str, Port]:
    entries = {name: mapping_at(declared, name) for name in declared}
    return {name: Port(fields, mapping_at(fields, "schema")) for name, fields in entries.items()}
