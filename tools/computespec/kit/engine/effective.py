"""Effective values: a document with its defaults filled in."""

import copy
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.schemas.schema import Application, Schema


def effective_value(schema: Schema, value: Any) -> Any:
    """A copy of a valid value, with each absent field that has a default set to it."""
    filled = copy.deepcopy(value)
    for at in schema.applications(Application(schema.root, value, "")):
        if isinstance(at.node, dict) and isinstance(at.value, dict):
            target = pointers.resolve(filled, at.pointer)
            for name, field in at.node.get("properties", {}).items():
                while isinstance(field, dict) and "default" not in field and "$ref" in field:
                    field = schema.target(field)
                if isinstance(field, dict) and "default" in field:
                    target.setdefault(name, copy.deepcopy(field["default"]))
    return filled
