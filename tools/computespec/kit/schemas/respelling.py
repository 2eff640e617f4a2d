"""Respells a pattern that only the lenient grammar of ECMA-262 (its Annex B) allows.

Authors write `[\\w-.]` and bare braces, which browsers take and jsonschema-rs refuses.
"""

import copy
from typing import Any

from computespec.kit.schemas.pattern_tokens import tokens
from computespec.kit.schemas.subschemas import subschemas


def with_strict_patterns(schema: Any) -> Any:
    """A copy of a schema that means the same, with its patterns respelt."""
    schema = copy.deepcopy(schema)
    for _, node in subschemas(schema):
        if isinstance(node.get("pattern"), str):
            node["pattern"] = strict(node["pattern"])
        if isinstance(node.get("patternProperties"), dict):
            respelt: dict[str, Any] = {}
            for pattern, inner in node["patternProperties"].items():
                key = strict(pattern)
                respelt[key] = {"allOf": [respelt[key], inner]} if key in respelt else inner
            node["patternProperties"] = respelt
    return schema


def strict(pattern: str) -> str:
    found = tokens(pattern)
    spelt = []
    for index, (kind, text, _, _) in enumerate(found):
        beside = {each.kind for each in found[max(index - 1, 0) : index + 2]}
        if kind == "class" and found[index + 1 : index + 2] and found[index + 1].text == "]":
            text = r"[^\s\S" if text == "[" else r"[\s\S"
        # Rust's syntax has classes within classes, and operators on them.
        elif (kind == "character" and text in "{}[&~-") or (kind == "dash" and "set" in beside):
            text = f"\\{text}"
        spelt.append(text)
    return "".join(spelt)
