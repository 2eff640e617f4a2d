"""What there is to compare in two files: their roots or, failing that, their definitions."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import quote as escape

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed, quote
from computespec.kit.compat.results import Change, breaking
from computespec.kit.compat.sides import Side
from computespec.kit.schemas.documents import SchemaDocument
from computespec.kit.schemas.drafts import ANNOTATIONS, ASSERTIONS, DRAFTS, draft_at
from computespec.kit.schemas.loading import LoadedSchema, load_document
from computespec.kit.schemas.subschemas import APPLICATORS, DEFINITIONS

_ASSERTING = ASSERTIONS | APPLICATORS - DEFINITIONS | {"$ref", "required", "dependentRequired"}
_KEYWORDS = _ASSERTING.union(DEFINITIONS, ANNOTATIONS, *(d.foreign for d in DRAFTS.values()))
_KEYWORDS |= {"$schema", "$id", "id", "$anchor", "$vocabulary"}
# Formats that hold schemas and are none, with where they hold them.
_CONTAINERS = {
    "openapi": ("an OpenAPI", "/components/schemas"),
    "swagger": ("a Swagger", "/definitions"),
    "asyncapi": ("an AsyncAPI", "/components/schemas"),
}
# What is under one of these keys is a schema, whatever it holds.
_HOLDERS = DEFINITIONS | {"schemas", "properties"}
_BY_NAME = "definitions by name"


class Subjects(NamedTuple):
    old: LoadedSchema
    new: LoadedSchema
    # Each root then stands for an object with a property for each definition that both have.
    by_name: bool
    removals: list[Change]
    notes: list[str]


def subjects(old: Side, new: Side, *, formats: bool) -> Subjects:
    before, after = load_side(old), load_side(new)
    if _asserts(after.root, formats):
        return Subjects(before, after, False, [], [])
    had, has = (dict(_definitions(each.origin().value)) for each in (before, after))
    if _asserts(before.root, formats) or not had or DEFINITIONS.isdisjoint(_keys(after)):
        note = f"the root of {new.name} asserts nothing, so it accepts every document"
        return Subjects(before, after, False, [], [note])
    kept = [name for name in had if name in has]
    gone = [name for name in had if name not in has]
    return Subjects(
        _by_name(old, before, {name: had[name] for name in kept}),
        _by_name(new, after, {name: has[name] for name in kept}),
        True,
        [breaking("removal", f"the definition {quote(name)} was removed") for name in gone],
        [f"the root of {new.name} asserts nothing, so its definitions were compared by name"],
    )


def load_side(side: Side) -> LoadedSchema:
    """Raises `ToolError` for a file that is no schema, which would accept everything."""
    document = side.document
    for key, (kind, place) in _CONTAINERS.items():
        has_version = isinstance(document.value, dict) and key in document.value
        if has_version and not side.fragment:
            example = quote(f"{document.name}#{place}/NAME")
            advice = f"select one of its schemas with a pointer, as in {example}"
            raise ToolError(f"{document.name}: is {kind} description, not a schema; {advice}")
    schema = load_document(document, side.fragment, side.sources)
    origin, keys = schema.origin(), _keys(schema)
    strange = [quote(key) for key in keys if key not in _KEYWORDS and not key.startswith("x-")]
    is_declared = "$schema" in keys and draft_at(str(origin.value["$schema"]))
    is_held = not _HOLDERS.isdisjoint(pointers.split(origin.pointer)[-2:-1])
    if strange and (_ASSERTING | DEFINITIONS).isdisjoint(keys) and not (is_declared or is_held):
        cause = f"it has {listed(strange, 'and')}, and no keyword that asserts anything"
        advice = "to select a schema inside it, add a #/pointer"
        raise origin.error(f"not a schema at {origin.pointer or 'the root'}: {cause}; {advice}")
    return schema


def _keys(schema: LoadedSchema) -> list[str]:
    written = schema.origin().value
    return list(written) if isinstance(written, dict) else []


def _asserts(root: Any, formats: bool) -> bool:
    if isinstance(root, bool):
        return not root
    idle: tuple[Any, ...] = ({}, [])
    asserting = _ASSERTING | {"format"} if formats else _ASSERTING
    return any(
        key in ("not", "const", "enum", "contains") or root[key] not in idle
        for key in asserting.intersection(root)
    )


def _definitions(node: Any, prefix: str = "", pointer: str = "") -> Iterator[tuple[str, str]]:
    """Each by its name, which is `outer/inner` for one inside another, with its pointer."""
    for keyword in sorted(DEFINITIONS) if isinstance(node, dict) else ():
        members = node.get(keyword)
        for name, member in members.items() if isinstance(members, dict) else ():
            if isinstance(member, dict | bool):
                place = pointers.join(pointer, keyword, name)
                yield prefix + name, place
                yield from _definitions(member, f"{prefix}{name}/", place)


def _by_name(side: Side, schema: LoadedSchema, definitions: dict[str, str]) -> LoadedSchema:
    """One schema for them all, so that what they share is restated and proved once."""
    document, top = schema.origin()
    base = document.scope(top).resource.origin.pointer
    fields = {
        name: {"$ref": "#" + escape(top.removeprefix(base) + pointer)}
        for name, pointer in definitions.items()
    }
    holder = schema.origin().value | {_BY_NAME: {"type": "object", "properties": fields}}
    value = pointers.replaced(document.value, top, holder)
    widened = SchemaDocument(document.name, value, document.path, document.reading)
    return load_document(widened, escape(pointers.join(top, _BY_NAME)), side.sources)
