"""The schema that its author evidently meant, where a wrong value gets an object through a `oneOf`.

If one branch requires a string `start` and another a string `end`, `{"start": 1, "end": ""}` is
valid, since the wrong value puts its branch out of the count. No test should pin that.
"""

from collections import defaultdict
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.schemas.compiled import target_pointer
from computespec.kit.schemas.subschemas import subschemas


def without_loopholes(root: dict[str, Any]) -> dict[str, Any]:
    """Each field that a branch requires and declares has to be what some branch declares."""
    closed = root
    for pointer, node in subschemas(root, having={"oneOf"}):
        branches = [_followed(root, each) for each in node["oneOf"]]
        declared, required = defaultdict(list), set()
        for branch in branches:
            required.update(branch.get("required", ()))
            for name, field in branch.get("properties", {}).items():
                declared[name].append(field)
        fields = {
            name: {"anyOf": own}
            for name, own in declared.items()
            if name in required and len(own) < len(branches)
        }
        if fields:
            # Beneath `not`, the fields do not count as evaluated.
            demand, now = (
                {"not": {"not": {"properties": fields}}},
                pointers.resolve(closed, pointer),
            )
            changed = {**now, "allOf": [*now.get("allOf", ()), demand]}
            closed = pointers.replaced(closed, pointer, changed)
    return closed


def _followed(root: dict[str, Any], branch: Any) -> dict[str, Any]:
    if isinstance(branch, dict) and "$ref" in branch and "properties" not in branch:
        branch = pointers.resolve(root, target_pointer(branch))
    return branch if isinstance(branch, dict) else {}
