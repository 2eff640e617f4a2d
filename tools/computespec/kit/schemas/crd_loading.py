"""What loading a CRD takes beyond its keywords: picking a version, and heeding defaults."""

from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed, quote
from computespec.kit.base.values import mapping_at
from computespec.kit.schemas.compiled import compiled_test
from computespec.kit.schemas.documents import Origin, SchemaDocument
from computespec.kit.schemas.kubernetes import SKIPPED_FOR_NULL, CrdVersion
from computespec.kit.schemas.loaded import LoadedSchema
from computespec.kit.schemas.subschemas import children, subschemas


def version_named(document: SchemaDocument, versions: list[CrdVersion], name: str) -> str:
    """The pointer of the schema that `#v1` or `#Kind/v1` selects."""
    chosen = [each for each in versions if name in (each.name, f"{each.kind}/{each.name}")]
    if len(chosen) == 1 and chosen[0].pointer:
        return chosen[0].pointer
    if len(chosen) == 1:
        raise ToolError(f"{document.name}: the version {quote(name)} has no schema")
    has_several_kinds = len({each.kind for each in versions}) > 1
    names = (f"#{v.kind}/{v.name}" if has_several_kinds else f"#{v.name}" for v in versions)
    problem = "several versions" if chosen else "no version"
    raise ToolError(f"{document.name}: has {problem} called {quote(name)}; choose {listed(names)}")


def with_dispatch(schema: LoadedSchema, served: list[CrdVersion]) -> LoadedSchema:
    """Give a schema a root that picks among the served versions by `apiVersion` and `kind`."""
    document = schema.documents[0]
    assert isinstance(schema.root, dict)
    kinds = list(dict.fromkeys(each.kind for each in served))
    parts: list[tuple[CrdVersion, dict[str, Any]]] = []
    for kind in kinds:
        versions = [each for each in served if each.kind == kind]
        names = [each.api_version for each in versions]
        parts.append(
            (versions[0], _when({"kind": kind}, {"properties": {"apiVersion": {"enum": names}}}))
        )
        for each in versions:
            entry = Origin(document, each.entry).value
            if isinstance(entry, dict) and entry.get("deprecated") is True:
                advice = {"deprecationMessage": str(entry.get("deprecationWarning", ""))}
                tag = {"kind": kind, "apiVersion": each.api_version}
                parts.append((each, _when(tag, {"properties": {"apiVersion": advice}})))
            if place := each.pointer and schema.place_of(Origin(document, each.pointer)):
                tag = {"kind": kind, "apiVersion": each.api_version}
                parts.append((each, _when(tag, {"$ref": f"#{place}"})))
    root = {
        "type": "object",
        "required": ["apiVersion", "kind"],
        "properties": {"kind": {"enum": kinds}},
        "allOf": [part for _, part in parts],
    }
    spec = Origin(document, served[0].entry.partition("/versions/")[0])
    added = dict.fromkeys(_pointers(root, ""), spec)
    for index, (version, part) in enumerate(parts):
        added |= dict.fromkeys(_pointers(part, f"/allOf/{index}"), Origin(document, version.entry))
    return schema._replace(
        root=root | {"$defs": schema.root.get("$defs", {})},
        added=schema.added.union(added),
        origins=schema.origins | added,
    )


def _when(fields: dict[str, str], then: dict[str, Any]) -> dict[str, Any]:
    tests = {name: {"const": value} for name, value in fields.items()}
    return {"if": {"properties": tests, "required": list(fields)}, "then": then}


def _pointers(value: Any, pointer: str) -> list[str]:
    """The pointer of everything in a value, and its own unless that is the root."""
    entries = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    inner = [each for key, part in entries for each in _pointers(part, pointers.join(pointer, key))]
    return [pointer, *inner] if pointer else inner


def heed_defaults(schema: LoadedSchema) -> None:
    """Edit `required` so that leaving a field out is as good as giving its default.

    The server fills in defaults before it validates.
    """
    for place, node in subschemas(schema.root):
        _heed_defaults(schema, place, node, node)


def _heed_defaults(schema: LoadedSchema, place: str, node: Any, structure: dict[str, Any]) -> None:
    """`node` applies to the value that `structure` describes, and only that has defaults."""
    if not isinstance(node, dict):
        return
    for steps, child in children(node):
        if steps[0] in (*SKIPPED_FOR_NULL, "else"):
            _heed_defaults(schema, pointers.join(place, *steps), child, structure)
        elif node is not structure and (inner := mapping_at(structure, *map(str, steps))):
            _heed_defaults(schema, pointers.join(place, *steps), child, inner)
    fields = structure.get("properties", {})
    defaults = {
        k: each for k in fields if (each := mapping_at(fields, k).get("default")) is not None
    }
    written = list(enumerate(node.get("required", ())))
    required = {k: schema.origin(f"{place}/required/{n}") for n, k in written if k not in defaults}
    for key, part in node.get("properties", {}).items() if node is not structure else ():
        if (
            key in defaults
            and "'$ref'" not in repr(part)
            and not compiled_test(part)(defaults[key])
        ):
            required[key] = schema.origin(pointers.join(place, "properties", key))
    if list(required) != [key for _, key in written]:
        if not written:
            schema.origins[f"{place}/required"] = schema.origin(f"{place}/properties")
        schema.origins.update(
            {f"{place}/required/{n}": at for n, at in enumerate(required.values())}
        )
        node["required"] = list(required)
