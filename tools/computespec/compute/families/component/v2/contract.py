"""The parts of a component that has passed its schema. A part that is left out reads as empty."""

from typing import Any

WORKLOAD = "/spec/workload"
INPUTS = "/spec/contract/inputs"
OUTPUTS = "/spec/contract/outputs"


def part(holder: Any, *keys: str) -> dict[str, Any]:
    found: dict[str, Any] = holder
    for key in keys:
        if key not in found:
            return {}
        found = found[key]
    return found


def workload(component: Any) -> dict[str, Any]:
    found: dict[str, Any] = component["spec"].get("workload", {})
    return found


def endpoints(component: Any) -> dict[str, Any]:
    return part(component, "spec", "workload", "endpoints")


def inputs(component: Any) -> dict[str, Any]:
    return part(component, "spec", "contract", "inputs")


def outputs(component: Any) -> dict[str, Any]:
    return part(component, "spec", "contract", "outputs")


def is_guaranteed(declared: dict[str, Any]) -> bool:
    """Whether an input has a value in every deployment."""
    return declared.get("required", True) or "default" in declared
