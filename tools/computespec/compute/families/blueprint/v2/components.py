"""What a local reference leads to: a component that a node can deploy, or why there is none."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from computespec.compute.families.component.v2 import contract
from computespec.compute.families.component.v2.endpoints import (
    PROPERTIES,
    endpoint_reads,
    template_of,
)
from computespec.kit.base.text import counted, listed, quote
from computespec.kit.engine.definition import Examiner
from computespec.kit.engine.root import Place, Root
from computespec.kit.reading import STRICT


class Component:
    """A valid one. It is indexed once for each file, so that no rule costs nodes times inputs."""

    def __init__(self, document: Any) -> None:
        self.type: str = document["spec"]["type"]
        self.workload = contract.workload(document)
        self.endpoints = contract.endpoints(document)
        self.volumes = contract.part(self.workload, "volumes")
        self.inputs = contract.inputs(document)
        self.outputs = contract.outputs(document)
        self.connections = contract.part(document, "spec", "contract", "providedConnections")
        self.needs_binding = [
            name
            for name, declared in self.inputs.items()
            if is_required(declared) and "default" not in declared
        ]
        # By output.
        self.literals: dict[str, Any] = {}
        # By input, the outputs that forward it.
        self.forwarders: dict[str, list[str]] = {}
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
        if "value" in origin:
            self.literals[name] = origin["value"]
        elif "input" in origin:
            self.forwarders.setdefault(origin["input"], []).append(name)
        elif "template" in origin and (text := template_of(output).literal) is not None:
            self.literals[name] = text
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


def load(root: Root, place: Place, examine: Examiner) -> Component | Unusable:
    if place.status == "outside":
        return Unusable("BP-REF-004", "leads outside the item's folder; move the file into it")
    if place.status == "missing":
        return Unusable("BP-REF-005", "names no file in the item")
    if place.status == "other":
        reason = "is not a file, but a folder, a special file or a loop of symlinks"
        return Unusable("BP-REF-005", reason)
    examination = examine("component/v2", root.tree, place.path, reading=root.read(place, STRICT))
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
