"""A bundle, compiled: verdicts from jsonschema-rs, and which subschemas apply where."""

import json
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import jsonschema_rs

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError

# jsonschema-rs reads a big integer through its decimal text, which Python limits to 4,300 digits.
# The longest number that a profile admits, 65,536 hexadecimal digits, has under 80,000.
if 0 < sys.get_int_max_str_digits() < 80_000:
    sys.set_int_max_str_digits(80_000)

Node = dict[str, Any] | bool


class Application(NamedTuple):
    """One subschema applied to one value."""

    node: Node
    value: Any
    pointer: str
    # The requirement ids in the `$comment`s on the way here, innermost first.
    requirements: tuple[str, ...] = ()
    # Beneath a `then` or an `else`, the nearest description, which says why it applies.
    reason: str | None = None


def compile_schema(node: Node) -> jsonschema_rs.Validator:
    """A 2020-12 validator that never fetches, and in which `format` asserts nothing."""
    try:
        return jsonschema_rs.Draft202012Validator(node, validate_formats=False, offline=True)
    except (ValueError, jsonschema_rs.ReferencingError) as error:
        raise ToolError(f"not a usable schema: {str(error).splitlines()[0]}") from None


@lru_cache(maxsize=4096)
def compile_text(text: str) -> jsonschema_rs.Validator:
    return compile_schema(json.loads(text))


class Schema:
    """A self-contained schema: each `$ref` is a pointer into the same document."""

    def __init__(self, root: dict[str, Any]) -> None:
        self.root = root
        self.accepts = compile_schema(root).is_valid
        self._parts: dict[int, Callable[[Any], bool]] = {}

    def satisfies(self, node: Node, value: Any) -> bool:
        """Whether `value` passes one subschema of this schema."""
        if isinstance(node, bool):
            return node
        if id(node) not in self._parts:
            self._parts[id(node)] = self.part(node)
        return self._parts[id(node)](value)

    def part(self, node: dict[str, Any]) -> Callable[[Any], bool]:
        """The verdict of a subschema, which may refer to this schema's definitions."""
        text = json.dumps(node)
        if '"$ref"' not in text:
            return compile_text(text).is_valid
        return compile_schema({"$defs": self.root.get("$defs", {}), "allOf": [node]}).is_valid

    def target(self, node: dict[str, Any]) -> Node:
        """The subschema that a node's `$ref` names."""
        found: Node = pointers.resolve(self.root, node["$ref"].removeprefix("#"))
        return found

    def applications(self, start: Application) -> Iterator[Application]:
        """`start` and all that it brings to bear, through the branches that the value takes.

        Of an `anyOf` or `oneOf`, only branches that pass are entered.
        """
        pending = [start]
        while pending:
            node, value, pointer, ids, reason = pending.pop()
            if isinstance(node, dict):
                if "$comment" in node:
                    ids = (*node["$comment"].split(), *ids)
                if reason is not None:
                    reason = node.get("description", reason)
                beneath = [
                    Application(part, value, pointer, ids, why)
                    for part, why in self._in_place(node, value, reason)
                ]
                for part, key in _children(node, value):
                    inner = pointers.join(pointer, key)
                    beneath.append(Application(part, value[key], inner, ids, reason))
                pending += reversed(beneath)
            yield Application(node, value, pointer, ids, reason)

    def _in_place(
        self, node: dict[str, Any], value: Any, reason: str | None
    ) -> Iterator[tuple[Node, str | None]]:
        if "$ref" in node:
            # A definition's descriptions are hover text, and explain no condition.
            yield self.target(node), None
        yield from ((part, reason) for part in node.get("allOf", ()))
        if "if" in node:
            yield node.get("then" if self.satisfies(node["if"], value) else "else", True), ""
        for branch in (*node.get("anyOf", ()), *node.get("oneOf", ())):
            if self.satisfies(branch, value):
                yield branch, reason
        for key, part in node.get("dependentSchemas", {}).items():
            if isinstance(value, dict) and key in value:
                yield part, ""


def parts_for_key(node: dict[str, Any], key: str) -> list[Node]:
    """The subschemas that name a key, in `properties` or `patternProperties`."""
    parts = [node["properties"][key]] if key in node.get("properties", ()) else []
    for pattern, part in node.get("patternProperties", {}).items():
        if compile_text(json.dumps({"pattern": pattern})).is_valid(key):
            parts.append(part)
    return parts


def _children(node: dict[str, Any], value: Any) -> Iterator[tuple[Node, str | int]]:
    if isinstance(value, dict):
        other = node.get("additionalProperties")
        # A closed object is at fault itself; its stray keys are not entered.
        others = [other] if isinstance(other, dict) else []
        if others or "properties" in node or "patternProperties" in node:
            for key in value:
                for part in parts_for_key(node, key) or others:
                    yield part, key
    elif isinstance(value, list) and ("items" in node or "prefixItems" in node):
        prefix = node.get("prefixItems", ())
        for index in range(len(value)):
            yield prefix[index] if index < len(prefix) else node.get("items", True), index
