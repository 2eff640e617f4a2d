"""Rewrites of a schema that keep its meaning."""

import copy
import random

from computespec.kit.base import pointers
from computespec.kit.schemas.subschemas import subschemas


def _nodes(schema):
    """Innermost first, so that editing one does not move those still to come."""
    return [node for _, node in subschemas(schema)][::-1]


def reordered(schema):
    rng, schema = random.Random(0), copy.deepcopy(schema)
    aimed_at = "".join(node.get("$ref", "") for node in _nodes(schema))
    for node in _nodes(schema):
        for keyword in ("allOf", "anyOf", "oneOf", "enum", "required", "type"):
            if isinstance(node.get(keyword), list) and f"/{keyword}/" not in aimed_at:
                rng.shuffle(node[keyword])
        for keyword in rng.sample(list(node), len(node)):
            node[keyword] = node.pop(keyword)
        node["description"] = "Reworded."
    return schema


def moved_into_definitions(schema):
    """Each reference leads to a copy of its target under a new name."""
    schema = copy.deepcopy(schema)
    targets = {}
    for node in _nodes(schema):
        if node.get("$ref", "").startswith("#/") and "%" not in node["$ref"]:
            name = targets.setdefault(node["$ref"], f"renamed{len(targets)}")
            node["$ref"] = f"#/$defs/{name}"
    moved = {name: pointers.resolve(schema, target[1:]) for target, name in targets.items()}
    schema.setdefault("$defs", {}).update(copy.deepcopy(moved))
    return schema


def restated(schema):
    """Other keywords for the same thing, so that little of the two schemas is alike."""
    schema = copy.deepcopy(schema)
    for node in _nodes(schema):
        more = []
        if "if" in node:
            test, then, otherwise = (node.pop(k, True) for k in ("if", "then", "else"))
            branches = [{"allOf": [test, then]}, {"allOf": [{"not": test}, otherwise]}]
            more.append({"oneOf": copy.deepcopy(branches)})
        if node.get("enum"):
            more.append({"anyOf": [{"const": each} for each in node.pop("enum")]})
        if isinstance(node.get("type"), list):
            more.append({"anyOf": [{"type": each} for each in node.pop("type")]})
        if "pattern" in node:
            node["pattern"] = f"(?:{node['pattern']})"
        if more:
            node["allOf"] = node.get("allOf", []) + more
    return schema


REFACTORS = (reordered, moved_into_definitions, restated)
