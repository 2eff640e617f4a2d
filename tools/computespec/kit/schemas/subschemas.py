"""The one table of the keywords that hold subschemas, in any draft, and walks over it."""

from collections.abc import Callable, Iterator, Set
from typing import Any

from computespec.kit.base import pointers

Subschema = dict[str, Any] | bool
# From a subschema to one beneath it: a keyword, and then a key or an index if it holds several.
Steps = tuple[str] | tuple[str, str | int]

_SUBSCHEMA = (dict, bool)
DEFINITIONS = frozenset({"$defs", "definitions"})
_HOLD_ONE = frozenset(
    {"not", "if", "then", "else", "additionalProperties", "propertyNames", "unevaluatedProperties"}
    | {"items", "additionalItems", "contains", "unevaluatedItems", "contentSchema"}
)
_HOLD_A_LIST = frozenset({"allOf", "anyOf", "oneOf", "prefixItems", "items"})
_HOLD_A_MAP = DEFINITIONS | {"properties", "patternProperties", "dependentSchemas", "dependencies"}
APPLICATORS = _HOLD_ONE | _HOLD_A_LIST | _HOLD_A_MAP
UNIONS = ("anyOf", "oneOf")
# Their subschemas apply to the value itself, and not to something inside it.
IN_PLACE = frozenset(
    {"allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas", "dependencies"}
)


def map_children(keyword: str, value: Any, change: Callable[[Steps, Any], Any]) -> Any:
    """A keyword's value, with each subschema that it holds replaced by what `change` gives."""
    if keyword in _HOLD_A_LIST and isinstance(value, list):
        return [
            change((keyword, index), child) if isinstance(child, _SUBSCHEMA) else child
            for index, child in enumerate(value)
        ]
    if keyword in _HOLD_A_MAP and isinstance(value, dict):
        return {
            key: change((keyword, key), child) if isinstance(child, _SUBSCHEMA) else child
            for key, child in value.items()
        }
    is_one = keyword in _HOLD_ONE and isinstance(value, _SUBSCHEMA)
    return change((keyword,), value) if is_one else value


def children(node: dict[str, Any]) -> list[tuple[Steps, Subschema]]:
    """Each subschema directly beneath a node, with the steps to it."""
    found: list[tuple[Steps, Subschema]] = []
    for keyword, value in node.items():
        if keyword in APPLICATORS:
            map_children(keyword, value, lambda steps, child: found.append((steps, child)))
    return found


def subschemas(
    schema: Any, pointer: str = "", having: Set[str] | None = None
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Every subschema that is an object, in the order written. No `$ref` is followed.

    A caller may edit the one that it is given. With `having`, only those with such a keyword.
    """
    notable = None if having is None else APPLICATORS | having
    pending = [(pointer, schema)] if isinstance(schema, dict) else []
    while pending:
        pointer, node = pending.pop()
        if having is None or not having.isdisjoint(node):
            yield pointer, node
        for steps, child in reversed(children(node)):
            if isinstance(child, dict) and (notable is None or not notable.isdisjoint(child)):
                pending.append((pointers.join(pointer, *steps), child))
