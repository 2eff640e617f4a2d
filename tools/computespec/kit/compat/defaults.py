"""The defaults that differ between two bundles, wherever in the bundles they are written."""

import json
from collections.abc import Iterator
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.values import same_json
from computespec.kit.compat.results import Change, breaking
from computespec.kit.schemas.schema import target_pointer
from computespec.kit.schemas.subschemas import IN_PLACE, Steps, children


def changed_defaults(old: dict[str, Any], new: dict[str, Any]) -> Iterator[Change]:
    """A field that has just become nullable gains the default null, which changes nothing."""
    before, after = _defaults(old), _defaults(new)
    for field in (each for each in before if each in after):
        had, has = list(before[field].values()), list(after[field].values())
        lost = any(not any(same_json(each, kept) for kept in has) for each in had)
        if lost or (not had and any(each is not None for each in has)):
            message = f"the default of {field} was {_shown(had)} and is now {_shown(has)}"
            yield breaking("default", message, path=next(iter(after[field]), None))


def _shown(defaults: list[Any]) -> str:
    return " or ".join(dict.fromkeys(map(json.dumps, defaults))) or "none"


def _defaults(bundle: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """By field, with `*` for any key or index: its defaults, by their place in the bundle."""
    fields: dict[str, dict[str, Any]] = {}
    pending: list[tuple[str, str, frozenset[str]]] = [("", "", frozenset())]
    while pending:
        pointer, field, followed = pending.pop()
        node = pointers.resolve(bundle, pointer)
        defaults = fields.setdefault(field, {})
        if not isinstance(node, dict):
            continue
        if "default" in node:
            defaults[f"{pointer}/default"] = node["default"]
        if "$ref" in node and node["$ref"] not in followed:
            pending.append((target_pointer(node), field, followed | {node["$ref"]}))
        for steps, _ in children(node):
            if (beneath := _field_beneath(field, steps)) is not None:
                pending.append((pointers.join(pointer, *steps), beneath, followed))
    return fields


def _field_beneath(field: str, steps: Steps) -> str | None:
    """The field that a subschema describes. None for one that only tests a value, as `if` does."""
    keyword = steps[0]
    if keyword in ("properties", "prefixItems"):
        return pointers.join(field, steps[-1])
    if keyword in ("items", "additionalProperties", "patternProperties"):
        return f"{field}/*"
    return field if keyword in IN_PLACE - {"if", "not"} else None
