"""Where each `$ref` and `$dynamicRef` of one schema document leads. Nothing is fetched."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

import jsonschema_rs

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed, quote
from computespec.kit.schemas.schema import compile_schema

DIALECT = "https://json-schema.org/draft/2020-12/schema"
_HOLD_ONE = {
    *("additionalItems", "additionalProperties", "contains", "contentSchema", "else", "if"),
    *("items", "not", "propertyNames", "then", "unevaluatedItems", "unevaluatedProperties"),
}
_HOLD_A_LIST = frozenset(("allOf", "anyOf", "items", "oneOf", "prefixItems"))
_HOLD_A_MAP = frozenset(
    ["$defs", "definitions", "dependencies", "dependentSchemas", "patternProperties", "properties"]
)
_TYPES = ("array", "boolean", "integer", "null", "number", "object", "string")
_NO_ADDRESS = "file:///schema"


class Place(NamedTuple):
    """A subschema, with the dynamic anchors that were in force on the way to it."""

    pointer: str = ""
    anchors: tuple[tuple[str, str], ...] = ()

    def at(self, *segments: str | int) -> "Place":
        return Place(pointers.join(self.pointer, *segments), self.anchors)


def subschemas(schema: Any, pointer: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    """Each subschema that is an object, outermost first. A caller may edit the one it is given."""
    pending = [(pointer, schema)]
    while pending:
        pointer, node = pending.pop()
        if not isinstance(node, dict):
            continue
        yield pointer, node
        for keyword, value in node.items():
            if keyword in _HOLD_A_LIST and isinstance(value, list):
                pending += ((f"{pointer}/{keyword}/{i}", part) for i, part in enumerate(value))
            elif keyword in _HOLD_A_MAP and isinstance(value, dict):
                pending += ((pointers.join(pointer, keyword, k), v) for k, v in value.items())
            elif keyword in _HOLD_ONE:
                pending.append((f"{pointer}/{keyword}", value))


class References:
    def __init__(self, schema: Any) -> None:
        self.schema = schema
        self._nodes: dict[str, Any] = {}
        self._addresses = {"": _NO_ADDRESS}
        self._resources = {_NO_ADDRESS: ""}
        self._anchors: dict[tuple[str, str], str] = {}
        self._dynamic: dict[str, dict[str, str]] = {}
        self._loop_free: dict[Place, bool] = {}
        self._admit("", schema)
        for pointer, node in self._nodes.items():
            self._register(pointer, node)

    def node(self, place: Place) -> Any:
        found = self._nodes.get(place.pointer)
        return pointers.resolve(self.schema, place.pointer) if found is None else found

    def enter(self, place: Place) -> Place:
        """The place, with the dynamic anchors of its resource added. The outermost ones win."""
        if not self._dynamic:
            return place
        anchors = self._dynamic.get(self._resource_of(place.pointer), {}) | dict(place.anchors)
        return Place(place.pointer, tuple(sorted(anchors.items())))

    def follow(self, place: Place, keyword: str) -> Place | str:
        """The target of a reference, or its address if that is a document somewhere else."""
        reference = self.node(place)[keyword]
        where = f"the {keyword} {quote(reference)} at {place.pointer or 'the root'}"
        address, _, fragment = reference.partition("#")
        resource = self._resources.get(self._absolute(place.pointer, address))
        if resource is None:
            if urlsplit(address).scheme:
                return str(reference)
            raise ToolError(f"{where} names another file; bundle the schema into one file first")
        fragment = unquote(fragment)
        try:
            if fragment and not fragment.startswith("/"):
                target = self._anchors[resource, fragment]
            else:
                target = resource + fragment
            node = pointers.resolve(self.schema, target)
        except LookupError:
            raise ToolError(f"{where} names nothing in the schema") from None
        if keyword == "$dynamicRef" and fragment in self._dynamic.get(resource, ()):
            target = dict(place.anchors).get(fragment, target)
        if target not in self._nodes:
            self._admit(target, node)
        return Place(target, place.anchors)

    def refuse_loops(self, place: Place) -> None:
        """A subschema that applies itself to the same value has no meaning."""
        place = self.enter(place)
        if place not in self._loop_free:
            self._loop_free[place] = False
            for target in self._in_place(place):
                self.refuse_loops(target)
            self._loop_free[place] = True
        elif not self._loop_free[place]:
            where = place.pointer or "the root"
            raise ToolError(f"the schema at {where} refers to itself without end")

    def _in_place(self, place: Place) -> Iterator[Place]:
        node = self.node(place)
        for keyword in node if isinstance(node, dict) else ():
            if keyword in ("$ref", "$dynamicRef"):
                if isinstance(target := self.follow(place, keyword), Place):
                    yield target
            elif keyword in ("allOf", "anyOf", "oneOf"):
                yield from (place.at(keyword, index) for index in range(len(node[keyword])))
            elif keyword in ("dependentSchemas", "dependencies"):
                yield from (place.at(keyword, key) for key in node[keyword])
            elif keyword == "not" or (keyword in ("if", "then", "else") and "if" in node):
                yield place.at(keyword)

    def _admit(self, pointer: str, schema: Any) -> None:
        try:
            _meta_schema().validate(schema)
        except jsonschema_rs.ValidationError as error:
            where = pointers.join(pointer, *error.instance_path) or "the root"
            cause = error.message[-200:]
            if error.instance_path[-1:] == ["type"] and "anyOf" in cause:
                cause = f"{quote(error.instance)} is not {listed(_TYPES)}, or a list of them"
            raise ToolError(f"not a schema at {where}: {cause}") from None
        except ValueError as error:
            raise ToolError(f"not a usable schema: {error}") from None
        self._nodes.update(subschemas(schema, pointer))

    def _register(self, pointer: str, node: dict[str, Any]) -> None:
        if address := node.get("$id", "").partition("#")[0]:
            self._addresses[pointer] = self._absolute(pointer, address)
            self._resources[self._addresses[pointer]] = pointer
        for keyword in ("$anchor", "$dynamicAnchor"):
            if keyword in node:
                self._anchors[self._resource_of(pointer), node[keyword]] = pointer
        if "$dynamicAnchor" in node:
            self._dynamic.setdefault(self._resource_of(pointer), {})[node["$dynamicAnchor"]] = (
                pointer
            )

    def _resource_of(self, pointer: str) -> str:
        return next(each for each in pointers.lineage(pointer) if each in self._addresses)

    def _absolute(self, pointer: str, address: str) -> str:
        base = self._addresses[self._resource_of(pointer)]
        try:
            return urljoin(base, address) if address else base
        except ValueError:
            raise ToolError(f"{quote(address)} at {pointer or 'the root'} is not a URI") from None


@cache
def _meta_schema() -> jsonschema_rs.Validator:
    return compile_schema({"$ref": DIALECT})
