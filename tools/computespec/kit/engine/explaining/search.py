"""Finds which keywords a value breaks, once jsonschema-rs has said that it is invalid.

The engine's own error paths drop empty keys and turn `"012"` into 12, and it copies a whole map
for each bad key. So the place comes from our walk, and only each keyword's verdict from the engine.
"""

from collections.abc import Iterator
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.engine.explaining.unions import Branch, meant
from computespec.kit.engine.explaining.violations import Violation
from computespec.kit.schemas.compiled import (
    Application,
    CompiledSchema,
    parts_for_key,
)
from computespec.kit.schemas.drafts import ASSERTIONS
from computespec.kit.schemas.kubernetes import UNIQUE_BY
from computespec.kit.schemas.subschemas import APPLICATORS

# The keywords of 2020-12 that have a say in a verdict.
EXPLAINED = ASSERTIONS | {"$ref", "required", "dependentRequired", "minContains", "maxContains"}
EXPLAINED |= APPLICATORS - {"dependencies"}
# Authors write a long enum as a union, to describe each value.
_MOST_CONSTANTS_TRIED = 30
_PLAIN = ASSERTIONS | {UNIQUE_BY}


def find_violations(schema: CompiledSchema, start: Application) -> list[Violation]:
    return _Search(schema).violations(start)


class _Search:
    def __init__(self, schema: CompiledSchema) -> None:
        self._schema = schema
        # Each branch of a recursive union leads to the same union again, one level down.
        self._unions: dict[object, list[Violation]] = {}

    def violations(self, start: Application) -> list[Violation]:
        found: list[Violation] = []
        for at in self._schema.applications(start, skip_passing=True):
            if isinstance(at.node, bool):
                found += [] if at.node else [Violation(at, "false")]
                continue
            if self._schema.is_unknown(at.value):
                continue
            for keyword in at.node:
                if keyword in ("anyOf", "oneOf"):
                    found += self._union(at, keyword, at.node[keyword])
                elif self._breaks(at.node, keyword, at.value):
                    found.append(Violation(at, keyword))
                elif keyword == "not" and self._schema.surely_satisfies(at.node["not"], at.value):
                    found.append(Violation(at, "not", self._forbidden_key(at.node["not"], at)))
            if isinstance(at.value, dict):
                found += self._keys(at, at.node)
            elif isinstance(at.value, list) and "contains" in at.node:
                found += self._contains(at, at.node)
        return found

    def _breaks(self, node: dict[str, Any], keyword: str, value: Any) -> bool:
        asserts = keyword in _PLAIN or (keyword == "format" and self._schema.formats)
        return asserts and not self._schema.meets(node, keyword, value)

    def _forbidden_key(self, negated: Any, at: Application) -> str | None:
        parts = self._schema.applications(Application(negated, at.value, ""))
        nodes = [each.node for each in parts if not each.pointer and isinstance(each.node, dict)]
        keys = [key for node in nodes for key in node.get("required", ())]
        return keys[-1] if keys and isinstance(at.value, dict) else None

    def _keys(self, at: Application, node: dict[str, Any]) -> Iterator[Violation]:
        for key in node.get("required", ()):
            if key not in at.value:
                yield Violation(at, "required", key)
        for keyword in ("dependentRequired", "dependencies"):
            for present, companions in node.get(keyword, {}).items():
                if present in at.value and isinstance(companions, list):
                    missing = Violation(at, "required", written=keyword, other_key=present)
                    yield from (missing._replace(key=k) for k in companions if k not in at.value)
        if node.get("additionalProperties") is False:
            strays = (key for key in at.value if not parts_for_key(node, key))
            yield from (Violation(at, "additionalProperties", key) for key in strays)
        if node.get("unevaluatedProperties") is False:
            for key in self._schema.unevaluated(node, at.value):
                yield Violation(at, "additionalProperties", key, written="unevaluatedProperties")
        for key in at.value if "propertyNames" in node else ():
            name = at._replace(
                node=node["propertyNames"], value=key, parent=at, steps=("propertyNames",)
            )
            for cause in self.violations(name)[:1]:
                yield Violation(at._replace(requirements=cause.at.requirements), "name", key, cause)

    def _contains(self, at: Application, node: dict[str, Any]) -> Iterator[Violation]:
        count = sum(self._schema.satisfies(node["contains"], item) for item in at.value)
        if count < node.get("minContains", 1):
            written = "minContains" if "minContains" in node else "contains"
            yield Violation(at, "contains", written=written)
        elif count > node.get("maxContains", count):
            sure = sum(self._schema.surely_satisfies(node["contains"], item) for item in at.value)
            if sure > node["maxContains"]:
                yield Violation(at, "contains", written="maxContains")

    def _union(self, at: Application, keyword: str, nodes: list[Any]) -> list[Violation]:
        enum = self._schema.as_enum(nodes) if len(nodes) > _MOST_CONSTANTS_TRIED else None
        if enum and not self._schema.meets(enum, "enum", at.value):
            union = pointers.join(at.location, keyword)
            return [Violation(at._replace(node=enum), "enum", union=union)]
        if any(self._schema.satisfies(node, at.value) for node in nodes):
            sure = (self._schema.surely_satisfies(node, at.value) for node in nodes)
            return [Violation(at, keyword)] if keyword == "oneOf" and sum(sure) > 1 else []
        key = id(nodes), at.pointer, id(at.value), frozenset(at.requirements), at.reason
        if key not in self._unions:
            branches = []
            for index, node in enumerate(nodes):
                start = at._replace(node=node, parent=at, steps=(keyword, index))
                # Where only unknown values could say why a branch fails, it is unexplained.
                found = self.violations(start) or [Violation(start, "unexplained")]
                branches.append(Branch(self._schema, start, found))
            self._unions[key] = meant(at, pointers.join(at.location, keyword), branches)
        return self._unions[key]
