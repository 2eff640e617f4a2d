"""Finds which keywords a value breaks, once jsonschema-rs has said that it is invalid.

The engine's own error paths drop empty keys and turn `"012"` into 12, and it copies a whole map
for each bad key. So the place comes from our walk, and only each keyword's verdict from the engine.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from computespec.kit.schemas.drafts import ASSERTIONS
from computespec.kit.schemas.schema import (
    Application,
    Schema,
    compiled_test,
    legible,
    parts_for_key,
)
from computespec.kit.schemas.subschemas import APPLICATORS

# The keywords of the normal form for which a violation can be placed.
EXPLAINED = ASSERTIONS | {"$ref", "required", "dependentRequired", "minContains", "maxContains"}
EXPLAINED |= APPLICATORS - {"dependencies"}


class Violation(NamedTuple):
    at: Application
    # `false` for a subschema that admits nothing.
    keyword: str
    # The key that is missing, unknown or badly named.
    key: str | None = None
    # For a badly named key, what its name breaks.
    cause: "Violation | None" = None


def find_violations(schema: Schema, start: Application) -> Iterator[Violation]:
    return _violations(schema, start._replace(value=legible(start.value)))


def _violations(schema: Schema, start: Application) -> Iterator[Violation]:
    for at in schema.applications(start):
        node, value = at.node, at.value
        if isinstance(node, bool):
            if not node:
                yield Violation(at, "false")
            continue
        for keyword in node:
            if keyword in ASSERTIONS or keyword == "format":
                if not compiled_test({keyword: node[keyword]}, formats=schema.formats)(value):
                    yield Violation(at, keyword)
            elif keyword in ("anyOf", "oneOf"):
                yield from _union(schema, at, keyword, node[keyword])
            elif keyword == "not" and schema.satisfies(node["not"], value):
                yield Violation(at, "not")
        if isinstance(value, dict):
            yield from _keys(schema, at, node)
        elif isinstance(value, list) and "contains" in node:
            found = sum(schema.satisfies(node["contains"], item) for item in value)
            if not node.get("minContains", 1) <= found <= node.get("maxContains", found):
                yield Violation(at, "contains")


def _keys(schema: Schema, at: Application, node: dict[str, Any]) -> Iterator[Violation]:
    needed = list(node.get("required", ()))
    for key, companions in node.get("dependentRequired", {}).items():
        if key in at.value:
            needed += companions
    yield from (Violation(at, "required", key) for key in needed if key not in at.value)
    if node.get("additionalProperties") is False:
        strays = (key for key in at.value if not parts_for_key(node, key))
        yield from (Violation(at, "additionalProperties", key) for key in strays)
    if node.get("unevaluatedProperties") is False:
        left = schema.unevaluated(node, at.value)
        yield from (Violation(at, "additionalProperties", key) for key in left)
    if "propertyNames" in node:
        for key in at.value:
            name = at._replace(node=node["propertyNames"], value=key)
            if cause := next(_violations(schema, name), None):
                yield Violation(at._replace(requirements=cause.at.requirements), "name", key, cause)


def _union(
    schema: Schema, at: Application, keyword: str, branches: list[Any]
) -> Iterator[Violation]:
    passing = sum(schema.satisfies(branch, at.value) for branch in branches)
    if passing > 1 and keyword == "oneOf":
        yield Violation(at, keyword)
    elif not passing:
        tried = (list(_violations(schema, at._replace(node=branch))) for branch in branches)
        yield from min(tried, key=lambda violations: _distance(at, violations))


def _distance(at: Application, violations: list[Violation]) -> tuple[bool, bool, int]:
    """The branch that was meant has the value's type and its tag, and then the fewest faults."""
    return (
        any(
            violation.keyword == "type" and violation.at.pointer == at.pointer
            for violation in violations
        ),
        any(violation.keyword == "const" for violation in violations),
        len(violations),
    )
