"""Random values from a schema, for fields and boundaries that no case shows.

A value follows the keywords that it meets on one way down, so it usually passes and need not.
The solver is exact, but takes a thousand times as long, and always gives the same answer.
"""

import functools
from random import Random
from typing import Any

from computespec.kit.schemas.compiled import CompiledSchema
from computespec.kit.schemas.solver.limits import Undecided
from computespec.kit.schemas.solver.patterns.regex import Tree, parse

_DEEPEST = 6
_LONGEST = 5000
_MOST_MEMBERS = 70
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
_ANY_TYPE = ("string", "integer", "number", "boolean", "null")
_TELLING = {"properties": "object", "items": "array", "pattern": "string", "maxLength": "string"}


def invent(random: Random, schema: CompiledSchema, node: Any, depth: int = 0) -> Any:
    node = _one_way(random, schema, node)
    if "const" in node:
        return node["const"]
    if node.get("enum"):
        return random.choice(node["enum"])
    if node.get("examples") and random.random() < 0.3:
        return random.choice(node["examples"])
    kinds = node.get("type") or [kind for word, kind in _TELLING.items() if word in node]
    match kinds if isinstance(kinds, str) else random.choice(kinds or _ANY_TYPE):
        case "object":
            return _mapping(random, schema, node, depth + 1) if depth < _DEEPEST else {}
        case "array":
            count = _size(random, node, "Items", _MOST_MEMBERS) if depth < _DEEPEST else 0
            parts = [*node.get("prefixItems", ()), *[node.get("items", True)] * count][:count]
            return [invent(random, schema, part, depth + 1 + count // 4) for part in parts]
        case "string":
            return _string(random, node)
        case "integer" | "number":
            bounds = [node[word] for word in _BOUNDS if word in node]
            return random.choice([*bounds, 1]) + random.choice((0, 0, 1, -1))
        case "boolean":
            return random.random() < 0.5
    return None


def _one_way(random: Random, schema: CompiledSchema, node: Any) -> dict[str, Any]:
    """The node, joined with its target, all of its `allOf` and one branch of each union."""
    joined: dict[str, Any] = {"required": []}
    fields: dict[str, Any] = {}
    parts = [node]
    for part in parts:
        if isinstance(part, dict):
            joined = {**part, **joined, "required": joined["required"] + part.get("required", [])}
            fields = {**part.get("properties", {}), **fields}
            further = [schema.target(part)] if "$ref" in part else []
            further += part.get("allOf", ())
            further += (random.choice(part[word]) for word in ("anyOf", "oneOf") if word in part)
            parts += (each for each in further if all(each is not seen for seen in parts))
    return {**joined, "properties": fields} if fields else joined


def _mapping(
    random: Random, schema: CompiledSchema, node: dict[str, Any], depth: int
) -> dict[str, Any]:
    fields = node.get("properties", {})
    optional = [name for name in fields if random.random() < 0.4 / depth]
    parts = {name: fields.get(name, True) for name in (*node["required"], *optional)}
    free = [({"pattern": key}, part) for key, part in node.get("patternProperties", {}).items()]
    if isinstance(node.get("additionalProperties"), dict):
        free.append((node.get("propertyNames", {}), node["additionalProperties"]))
    for _ in range(_size(random, node, "Properties", _MOST_MEMBERS) if free else 0):
        names, part = random.choice(free)
        parts[_string(random, _one_way(random, schema, names))] = part
    depth += len(parts) // 8
    return {name: invent(random, schema, part, depth) for name, part in parts.items()}


def _size(random: Random, node: dict[str, Any], what: str, limit: int) -> int:
    least, most = int(node.get(f"min{what}", 0)), int(node.get(f"max{what}", limit))
    if most < limit and random.random() < 0.15:
        return most + random.randrange(2)
    return min(least + random.randrange(3), most, limit)


def _string(random: Random, node: dict[str, Any]) -> str:
    if "pattern" in node and (tree := _parsed(node["pattern"])):
        return _matching(random, tree)
    return random.choice("aaé😀") * _size(random, node, "Length", _LONGEST)


@functools.cache
def _parsed(pattern: str) -> Tree | None:
    try:
        return parse(pattern, True)
    except Undecided:
        return None


def _matching(random: Random, tree: Tree) -> str:
    match tree:
        case "set", ranges if ranges:
            low, high = random.choice(ranges)
            point = random.choice((low, high, random.randint(low, min(high, low + 94))))
            return "a" if 0xD800 <= point < 0xE000 else chr(point)
        case "sequence", parts:
            return "".join(_matching(random, part) for part in parts)
        case "choice", options:
            return _matching(random, random.choice(options))
        case "repeat", inner, least, most:
            count = least + random.randrange(3)
            if most is not None and (count > most or (most < 300 and random.random() < 0.1)):
                count = most
            return "".join(_matching(random, inner) for _ in range(min(count, _LONGEST)))
    return ""
