"""Restates a schema of an earlier draft in the keywords of 2020-12."""

import json
import re
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import quote
from computespec.kit.schemas.references import subschemas

_DIALECT = re.compile(r"https?://json-schema\.org/(?:draft[-/](0[467]|2019-09|2020-12)/)?schema#?")
_BESIDE_A_REFERENCE = ("$ref", "$defs", "definitions")
# They meant nothing then, so they must not start to.
_AFTER_2019 = ("prefixItems", "$dynamicRef", "$dynamicAnchor")
_AFTER_7 = (
    *("dependentRequired", "dependentSchemas", "maxContains", "minContains"),
    *("unevaluatedItems", "unevaluatedProperties", *_AFTER_2019),
)
_AFTER_6 = ("if", "then", "else", *_AFTER_7)
_AFTER_4 = ("$id", "const", "contains", "propertyNames", *_AFTER_6)
_UNKNOWN_TO = {"2019-09": _AFTER_2019, "07": _AFTER_7, "06": _AFTER_6, "04": _AFTER_4}


def as_2020_12(schema: Any) -> Any:
    """A copy that names no dialect. A schema without `$schema` is taken to be 2020-12."""
    # Through text, so that no two places share an object, as YAML's aliases would have it.
    schema = json.loads(json.dumps(schema))
    nodes, targets = _reachable(schema)
    drafts = {"": "2020-12"}
    for pointer, node in sorted(nodes.items()):
        if isinstance(node.get("$schema"), str):
            drafts[pointer] = _draft_of(node.pop("$schema"))
        if not isinstance(node.get("examples", []), list):
            # A common slip, which changes no verdict.
            del node["examples"]
        draft = next(drafts[each] for each in pointers.lineage(pointer) if each in drafts)
        if draft != "2020-12":
            _upgrade(node, draft, is_root=not pointer)
    used = {keyword for node in nodes.values() for keyword in node}
    if "2019-09" in drafts.values() and {"contains", "unevaluatedItems"} <= used:
        raise ToolError("in 2019-09, contains with unevaluatedItems is not read; use 2020-12")
    for node, pointer, target in targets:
        with suppress(LookupError):
            if pointers.resolve(schema, pointer) is target:
                continue
        # Its keyword was renamed or dropped.
        name = "moved" + re.sub(r"\W", "-", pointer, flags=re.ASCII)
        schema.setdefault("$defs", {})[name] = target
        node["$ref"] = f"#/$defs/{name}"
    return schema


def _reachable(schema: Any) -> tuple[dict[str, Any], list[tuple[dict[str, Any], str, Any]]]:
    """The subschemas by pointer, wherever they are kept, and each local `$ref` with its target."""
    nodes: dict[str, Any] = {}
    targets, pending = [], [("", schema)]
    for start, part in pending:
        for pointer, node in subschemas(part, start) if start not in nodes else ():
            nodes[pointer] = node
            if str(node.get("$ref")).startswith("#/") and not _is_embedded(nodes, pointer):
                with suppress(LookupError):
                    aim = unquote(node["$ref"][1:])
                    targets.append((node, aim, pointers.resolve(schema, aim)))
                    pending.append(targets[-1][1:])
    return nodes, targets


def _is_embedded(nodes: dict[str, Any], pointer: str) -> bool:
    ids = (nodes.get(each, {}).get("$id", "#") for each in pointers.lineage(pointer)[:-1])
    return not all(str(each).startswith("#") for each in ids)


def _draft_of(dialect: str) -> str:
    if known := _DIALECT.fullmatch(dialect):
        return known[1] or "2020-12"
    raise ToolError(f"its $schema is {quote(dialect)}; only drafts from 4 to 2020-12 are read")


def _upgrade(node: dict[str, Any], draft: str, *, is_root: bool) -> None:
    for keyword in _UNKNOWN_TO[draft]:
        node.pop(keyword, None)
    if draft == "04":
        if isinstance(node.get("id"), str):
            node["$id"] = node.pop("id")
        for flag, bound in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
            if isinstance(node.get(flag), bool) and node.pop(flag) and bound in node:
                node[flag] = node.pop(bound)
    if draft != "2019-09":
        _upgrade_from_7(node, is_root=is_root)
    elif "$recursiveRef" in node:
        raise ToolError("$recursiveRef is not read; restate it with 2020-12's $dynamicRef")
    if isinstance(node.get("items"), list):
        if prefix := node.pop("items"):
            node["prefixItems"] = prefix
        if "additionalItems" in node:
            node["items"] = node.pop("additionalItems")


def _upgrade_from_7(node: dict[str, Any], *, is_root: bool) -> None:
    if "$ref" in node:
        for keyword in set(node) - {*_BESIDE_A_REFERENCE, *["$id"] * is_root}:
            del node[keyword]
    if str(node.get("$id")).startswith("#"):
        name = node.pop("$id")[1:]
        if re.fullmatch(r"[A-Za-z][-\w.]*", name, re.ASCII):
            node["$anchor"] = name
    if isinstance(node.get("dependencies"), dict):
        for key, need in node.pop("dependencies").items():
            keyword = "dependentRequired" if isinstance(need, list) else "dependentSchemas"
            node.setdefault(keyword, {})[key] = need
