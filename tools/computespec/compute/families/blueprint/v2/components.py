"""What a local reference leads to: a component that a node can deploy, or why there is none."""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from computespec.compute.families.blueprint.following import NO_FILE
from computespec.compute.families.component import contract
from computespec.compute.families.component.v2.endpoints import (
    PROPERTIES,
    endpoint_reads,
)
from computespec.compute.families.component.v2.literals import literal_of
from computespec.compute.families.component.v2.value_schemas import ValueSchema
from computespec.rules import STRICT, Examiner, Location, Root, counted, listed, mapping_at, quote


class Component:
    """A valid component, indexed once for each file so that no rule costs nodes times inputs."""

    def __init__(self, document: Any) -> None:
        self.type: str = document["spec"]["type"]
        self.workload = contract.workload(document)
        self.endpoints = contract.endpoints(document)
        self.volumes = mapping_at(self.workload, "volumes")
        self.inputs = contract.inputs(document)
        self.outputs = contract.outputs(document)
        self.connections = mapping_at(document, "spec", "contract", "providedConnections")
        self.needs_binding = [
            name
            for name, declared in self.inputs.items()
            if is_required(declared) and "default" not in declared
        ]
        # By output.
        self.literals: dict[str, Any] = {}
        # By input, the outputs that forward it. One stands for all that take the same values.
        self.forwarders: dict[str, dict[Hashable, str]] = {}
        self.secret_outputs: set[str] = set()
        # By endpoint and then property, an output that reads it.
        self.public_reads: dict[str, dict[str, str]] = {}
        self.viewer_reads: dict[str, dict[str, str]] = {}
        for name, output in self.outputs.items():
            self._index(name, output)

    def _index(self, name: str, output: dict[str, Any]) -> None:
        origin = output["from"]
        if output.get("sensitive") or self.inputs.get(origin.get("input"), {}).get("sensitive"):
            self.secret_outputs.add(name)
        if literal := literal_of(output):
            self.literals[name] = literal.value
        elif "input" in origin:
            schema = ValueSchema.of(output)
            alike = self.forwarders.setdefault(origin["input"], {})
            alike.setdefault((schema.meaning, schema.is_secret), name)
        for endpoint, read in endpoint_reads(output):
            if PROPERTIES[read].sensitive:
                self.secret_outputs.add(name)
            if PROPERTIES[read].public:
                self.public_reads.setdefault(endpoint, {})[read] = name
            elif PROPERTIES[read].viewer:
                self.viewer_reads.setdefault(endpoint, {})[read] = name


class Unusable(NamedTuple):
    requirement: str
    # The end of a sentence about the reference.
    reason: str


def is_required(declared: dict[str, Any]) -> bool:
    return declared.get("required") is not False


def load(root: Root, location: Location, examine: Examiner) -> Component | Unusable:
    if location.status in NO_FILE:
        requirement = "BP-REF-004" if location.status == "outside" else "BP-REF-005"
        return Unusable(requirement, NO_FILE[location.status])
    examination = examine(
        "component/v2", root.tree, location.path, reading=root.read(location, STRICT)
    )
    errors = [each for each in examination.result["diagnostics"] if each["severity"] == "error"]
    if errors:
        return Unusable(
            "BP-DEP-001",
            f"is not a valid v2 component; it has {counted(len(errors), 'error')}, "
            f"starting at line {errors[0]['line']}: {errors[0]['message']}",
        )
    component = Component(examination.value)
    if lacks := listed(_lacks(component), "and"):
        return Unusable("BP-DEP-002", f"is too unfinished to deploy: it needs {lacks}")
    return component


def _lacks(component: Component) -> Iterator[str]:
    workload = component.workload
    if component.type == "EXTERNAL":
        if not component.outputs:
            yield "an output"
    elif "source" not in workload:
        yield 'a "workload" with a "source"'
    if component.type == "SERVICE" and not component.endpoints:
        yield "an endpoint"
    if component.type == "JOB" and "command" not in workload and "entrypoint" not in workload:
        yield 'a "command" or an "entrypoint"'
    for noun, declarations in (("input", component.inputs), ("output", component.outputs)):
        for name, declared in declarations.items():
            if "description" not in declared:
                yield f'a "description" on the {noun} {quote(name)}'
