"""The static shape of a schema: where its subschemas are."""

from collections.abc import Iterator
from typing import Any

from computespec.kit.base import pointers

_ONE = frozenset(
    {"additionalProperties", "propertyNames", "items", "contains", "not", "if", "then", "else"}
)
_LIST = frozenset({"allOf", "anyOf", "oneOf", "prefixItems"})
_MAP = frozenset({"properties", "patternProperties", "dependentSchemas", "$defs"})
APPLICATORS = _ONE | _LIST | _MAP


def children(node: dict[str, Any]) -> Iterator[tuple[tuple[str | int, ...], Any]]:
    """Each subschema directly beneath a node, with the steps to it."""
    for keyword, value in node.items():
        if keyword in _ONE:
            yield (keyword,), value
        elif keyword in _LIST and isinstance(value, list):
            yield from (((keyword, index), part) for index, part in enumerate(value))
        elif keyword in _MAP and isinstance(value, dict):
            yield from (((keyword, name), part) for name, part in value.items())


def subschemas(node: Any, pointer: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    """Every subschema that is an object, the given one first. No `$ref` is followed."""
    if isinstance(node, dict):
        yield pointer, node
        for steps, child in children(node):
            yield from subschemas(child, pointers.join(pointer, *steps))
