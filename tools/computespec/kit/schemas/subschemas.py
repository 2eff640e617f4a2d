"""The one table of the keywords that hold subschemas, in any draft, and walks over it."""

from collections.abc import Callable, Iterator
from typing import Any

from computespec.kit.base import pointers

Subschema = dict[str, Any] | bool
# From a subschema to one beneath it: a keyword, and then a key or an index if it holds several.
Steps = tuple[str] | tuple[str, str | int]

DEFINITIONS = frozenset({"$defs", "definitions"})
_HOLD_ONE = frozenset(
    {"not", "if", "then", "else", "additionalProperties", "propertyNames", "unevaluatedProperties"}
    | {"items", "additionalItems", "contains", "unevaluatedItems", "contentSchema"}
)
_HOLD_A_LIST = frozenset({"allOf", "anyOf", "oneOf", "prefixItems", "items"})
_HOLD_A_MAP = DEFINITIONS | {"properties", "patternProperties", "dependentSchemas", "dependencies"}
APPLICATORS = _HOLD_ONE | _HOLD_A_LIST | _HOLD_A_MAP
# Their subschemas apply to the value itself, and not to something inside it.
IN_PLACE = frozenset(
    {"allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas", "dependencies"}
)


def map_children(keyword: str, value: Any, change: Callable[[Steps, Any], Any]) -> Any:
    """A keyword's value, with each subschema that it holds replaced by what `change` gives."""

    def changed(steps: Steps, child: Any) -> Any:
        return change(steps, child) if isinstance(child, dict | bool) else child

    if keyword in _HOLD_A_LIST and isinstance(value, list):
        return [changed((keyword, index), child) for index, child in enumerate(value)]
    if keyword in _HOLD_A_MAP and isinstance(value, dict):
        return {key: changed((keyword, key), child) for key, child in value.items()}
    return changed((keyword,), value) if keyword in _HOLD_ONE else value


def children(node: dict[str, Any]) -> list[tuple[Steps, Subschema]]:
    """Each subschema directly beneath a node, with the steps to it."""
    found: list[tuple[Steps, Subschema]] = []
    for keyword, value in node.items():
        if keyword in APPLICATORS:
            map_children(keyword, value, lambda steps, child: found.append((steps, child)))
    return found


def subschemas(schema: Any, pointer: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    """Every subschema that is an object, in the order written. No `$ref` is followed.

    A caller may edit the one that it is given.
    """
    pending = [(pointer, schema)]
    while pending:
        pointer, node = pending.pop()
        if isinstance(node, dict):
            yield pointer, node
            beneath = reversed(children(node))
            pending += ((pointers.join(pointer, *steps), child) for steps, child in beneath)
