"""Finds the keywords of a loaded schema that no engine can use, and sets them aside."""

from collections.abc import Iterable, Iterator
from typing import Any

import jsonschema_rs

from computespec.kit.base import pointers
from computespec.kit.base.text import listed, quote
from computespec.kit.base.values import mapping_at
from computespec.kit.schemas.compiled import pattern_fault
from computespec.kit.schemas.documents import Flaw, Origin, SchemaDocument
from computespec.kit.schemas.loaded import LoadedSchema, stand_in_for
from computespec.kit.schemas.subschemas import map_children, subschemas

_TYPES = ("array", "boolean", "integer", "null", "number", "object", "string")
_LONGEST_CAUSE = 200
_OF_EARLIER_DRAFTS = {"items": list, "exclusiveMinimum": bool, "exclusiveMaximum": bool}
_HOLD_SEVERAL = {
    **dict.fromkeys(("allOf", "anyOf", "oneOf", "prefixItems"), list),
    **dict.fromkeys(("properties", "patternProperties", "dependentSchemas"), dict),
}
# Without the first, these would ask more than their author meant.
_DEPENDENTS = {
    "properties": ("additionalProperties",),
    "patternProperties": ("additionalProperties",),
    "prefixItems": ("items",),
    "minContains": ("contains",),
}

# A flaw, with the pointer of its subschema in the normal form and the steps from there.
Placed = tuple[str, tuple[str, ...], Flaw]


def metaschema_flaws(schema: LoadedSchema) -> Iterator[Placed]:
    """Only what the schema uses is held to the metaschema, so a slip elsewhere stops nothing."""
    try:
        if jsonschema_rs.meta.is_valid(schema.root):
            return
    except ValueError as error:
        raise schema.origin().error(f"not a usable schema: {error}") from None
    for place, node in subschemas(schema.root):
        for keyword, value in node.items():
            for steps, cause in _breaches(keyword, map_children(keyword, value, lambda *_: True)):
                origin = schema.origin(pointers.join(place, *steps))
                message = f"not a schema at {origin.pointer}: {cause}"
                if place not in schema.unresolved or keyword != "$ref":
                    yield place, steps, Flaw("metaschema", origin, message)


def pattern_flaws(schema: LoadedSchema) -> Iterator[Placed]:
    for place, node in subschemas(schema.root, having={"pattern", "patternProperties"}):
        uses = [
            (each, ("patternProperties", each)) for each in mapping_at(node, "patternProperties")
        ]
        for pattern, steps in [(node.get("pattern"), ("pattern",)), *uses]:
            if isinstance(pattern, str) and (fault := pattern_fault(pattern)):
                origin = schema.origin(pointers.join(place, *steps))
                holder = schema.origin(pointers.join(place, steps[0])).pointer
                message = f"{quote(pattern)} at {holder} {fault}"
                yield place, steps[:1], Flaw("bad-pattern", origin, message)


def repeated_ids(documents: Iterable[SchemaDocument]) -> Iterator[Flaw]:
    """One for each subschema that takes an `$id` or an anchor that an earlier one has."""
    firsts: dict[tuple[str, SchemaDocument | None], Origin] = {}
    for document in documents:
        for name, claims in document.claims.items():
            for origin, keyword in claims.items():
                # Two files have an anchor in common only if they have their `$id` in common.
                first = firsts.setdefault((name, document if "#" in name else None), origin)
                if first != origin:
                    file = "" if first.document is document else f" of {first.file}"
                    message = (
                        f"the {keyword} {quote(origin.value[keyword])} also names the schema at "
                        f"{first.pointer or 'the root'}{file}, so validators refuse it or pick one"
                    )
                    yield Flaw("duplicate-id", origin.at(keyword), message)


def set_aside(schema: LoadedSchema, found: list[Placed]) -> LoadedSchema:
    """Put an unresolved reference for each flawed part, so that no proof can rest on it."""
    added = set(schema.added)
    # The deepest go first, while the way to them is still there.
    for place, steps, flaw in sorted(
        found, key=lambda each: (-len(each[0]), -len(each[1]), each[1][0] != "allOf")
    ):
        node, stand_in = pointers.resolve(schema.root, place), stand_in_for(flaw)
        if len(steps) > 1:
            holder = node[steps[0]]
            holder[int(steps[1]) if isinstance(holder, list) else steps[1]] = {
                "$ref": stand_in.address
            }
            inner = pointers.join(place, *steps)
        else:
            keywords = (*steps, *_DEPENDENTS.get(steps[0], ()))
            dropped = {each: node.pop(each) for each in keywords if each in node}
            for at, _ in subschemas(dropped, place, having={"$ref"}):
                schema.unresolved.pop(at, None)
            inner = f"{place}/allOf/{len(node.setdefault('allOf', []))}"
            node["allOf"].append({"$ref": stand_in.address})
        schema.unresolved[inner] = stand_in
        schema.origins[inner] = schema.origins[f"{inner}/$ref"] = flaw.origin
        added |= {inner, f"{inner}/$ref"}
    flaws = dict.fromkeys((*schema.flaws, *(flaw for _, _, flaw in found)))
    return schema._replace(added=frozenset(added), flaws=tuple(flaws))


def _breaches(keyword: str, value: Any) -> Iterator[tuple[tuple[str, ...], str]]:
    """How one keyword breaks the metaschema. Each subschema in `value` has been made `True`."""
    if value and type(value) is _HOLD_SEVERAL.get(keyword):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            if each is not True:
                yield (keyword, str(key)), f"{quote(each)} is not a mapping, true or false"
        return
    try:
        jsonschema_rs.meta.validate({keyword: value})
    except jsonschema_rs.ValidationError as error:
        cause = _wrong_type(value) if keyword == "type" else error.message[-_LONGEST_CAUSE:]
        if isinstance(value, _OF_EARLIER_DRAFTS.get(keyword, ())):
            cause = f"{quote(value)} is not allowed here" if keyword == "items" else cause
            cause += "; if it is of an earlier draft, name that in $schema or with --dialect"
        yield (keyword,), cause


def _wrong_type(written: Any) -> str:
    names = written if isinstance(written, list) else [written]
    if wrong := [name for name in names if name not in _TYPES]:
        return f"{quote(wrong[0])} is not {listed(_TYPES)}, or a list of them"
    return "a list of types needs at least one, and none twice"
