"""The parts of a component that has passed its schema. A part that is left out reads as empty."""

from typing import Any

from computespec.rules import mapping_at

WORKLOAD = "/spec/workload"
INPUTS = "/spec/contract/inputs"
OUTPUTS = "/spec/contract/outputs"


def workload(component: Any) -> dict[str, Any]:
    return mapping_at(component, "spec", "workload")


def endpoints(component: Any) -> dict[str, Any]:
    return mapping_at(component, "spec", "workload", "endpoints")


def inputs(component: Any) -> dict[str, Any]:
    return mapping_at(component, "spec", "contract", "inputs")


def outputs(component: Any) -> dict[str, Any]:
    return mapping_at(component, "spec", "contract", "outputs")


def is_guaranteed(declared: dict[str, Any]) -> bool:
    """Whether an input has a value in every deployment."""
    return declared.get("required", True) or "default" in declared
