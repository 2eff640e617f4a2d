"""The defaults that differ between two bundles, wherever in the bundles they are written."""

import json
from collections.abc import Iterator
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.values import same_json
from computespec.kit.compat.results import Change, breaking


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
            pending.append((node["$ref"].removeprefix("#"), field, followed | {node["$ref"]}))
        for segments, beneath in _applied(node, field):
            pending.append((pointers.join(pointer, *segments), beneath, followed))
    return fields


def _applied(node: dict[str, Any], field: str) -> Iterator[tuple[tuple[str | int, ...], str]]:
    for keyword, value in node.items():
        if keyword in ("then", "else"):
            yield (keyword,), field
        elif keyword in ("items", "additionalProperties"):
            yield (keyword,), f"{field}/*"
        elif keyword in ("allOf", "anyOf", "oneOf"):
            yield from (((keyword, index), field) for index in range(len(value)))
        elif keyword == "dependentSchemas":
            yield from (((keyword, key), field) for key in value)
        elif keyword == "patternProperties":
            yield from (((keyword, key), f"{field}/*") for key in value)
        elif keyword in ("properties", "prefixItems"):
            keys = value if keyword == "properties" else range(len(value))
            yield from (((keyword, key), pointers.join(field, key)) for key in keys)
