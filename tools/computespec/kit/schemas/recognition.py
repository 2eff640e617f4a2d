"""What a file is: a schema, a library of definitions, or something that only holds schemas."""

from collections.abc import Iterator
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed, quote
from computespec.kit.base.values import mapping_at
from computespec.kit.schemas.documents import Origin
from computespec.kit.schemas.drafts import ANNOTATIONS, CONSTRAINTS, draft_at
from computespec.kit.schemas.kubernetes import crd_versions
from computespec.kit.schemas.subschemas import DEFINITIONS, children, subschemas

_KEYWORDS = CONSTRAINTS.union(DEFINITIONS, ANNOTATIONS, ("contentSchema", "nullable", "example"))
_KEYWORDS |= {
    "$schema",
    "id",
    "$id",
    "$anchor",
    "$dynamicAnchor",
    "$recursiveAnchor",
    "$vocabulary",
}
# Formats that hold schemas and are none, with where they hold them.
_CONTAINERS = {
    "openapi": ("an OpenAPI", "/components/schemas"),
    "swagger": ("a Swagger", "/definitions"),
    "asyncapi": ("an AsyncAPI", "/components/schemas"),
}
# What is under one of these keys is a schema, whatever it holds.
_HOLDERS = DEFINITIONS | {"schemas", "properties"}


def judges(node: Any) -> bool:
    """Whether a subschema as written has a keyword that could make a value fail."""
    return not isinstance(node, dict) or "format" in node or not CONSTRAINTS.isdisjoint(node)


def container_of(value: Any) -> tuple[str, str] | None:
    """What kind of API description a file is, and the pointer of its schemas."""
    keys = value if isinstance(value, dict) else ()
    return next((each for key, each in _CONTAINERS.items() if key in keys), None)


def definitions(origin: Origin) -> Iterator[Origin]:
    """Every named schema at or beneath a place, be it in `$defs`, an API description or a CRD."""
    tops = [each.pointer for each in crd_versions(origin.value) if each.pointer]
    if container_of(origin.value):
        named = mapping_at(origin.value, "components", "schemas")
        tops += [pointers.join("/components/schemas", name) for name in named]
    places = [Origin(origin.document, origin.pointer + each) for each in dict.fromkeys(tops)]
    yield from places
    for top in (origin, *places):
        for pointer, node in subschemas(top.value, top.pointer, DEFINITIONS):
            holder = Origin(origin.document, pointer)
            yield from (holder.at(*steps) for steps, _ in children(node) if steps[0] in DEFINITIONS)


def require_schema(origin: Origin, *, to_judge: bool = False) -> None:
    """Refuse what is plainly no schema, since as one it would accept everything.

    `to_judge` also refuses a declared schema whose constraints are all under unknown keywords.
    """
    node = origin.value
    if not isinstance(node, dict) or crd_versions(node):
        return
    if container := container_of(node) if not origin.pointer else None:
        kind, place = container
        first = next(iter(mapping_at(node, *pointers.split(place))), "NAME")
        example = quote(f"{origin.file}#{pointers.join(place, first)}")
        advice = f"select one of its schemas with a pointer, as in {example}"
        raise ToolError(f"{origin.file}: is {kind} description, not a schema; {advice}")
    is_held = not _HOLDERS.isdisjoint(pointers.split(origin.pointer)[-2:-1])
    strange = [key for key in node if key not in _KEYWORDS and not str(key).startswith("x-")]
    if draft_at(str(node.get("$schema"))):
        strange = [key for key in strange if to_judge and _holds_a_schema(node[key])]
    has_substance = any(
        node[key] not in ({}, []) for key in node.keys() & (CONSTRAINTS | DEFINITIONS)
    )
    if strange and not (has_substance or is_held):
        cause = f"it has {listed(map(quote, strange), 'and')}, and no keyword that asserts anything"
        advice = "to select a schema inside it, add a #/pointer"
        raise origin.error(f"not a schema at {origin.pointer or 'the root'}: {cause}; {advice}")


def _holds_a_schema(value: Any) -> bool:
    return isinstance(value, dict) and (judges(value) or any(map(_holds_a_schema, value.values())))
