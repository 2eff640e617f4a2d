"""A file of CRDs as one schema, which picks a served version by `apiVersion` and `kind`."""

from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed, quote
from computespec.kit.schemas.documents import Origin, SchemaDocument
from computespec.kit.schemas.kubernetes import CrdVersion
from computespec.kit.schemas.loaded import LoadedSchema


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
    """Give a root to a schema whose definitions are those of the served versions."""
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
