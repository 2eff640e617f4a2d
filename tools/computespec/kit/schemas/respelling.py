"""Respells a pattern that only the lenient grammar of ECMA-262 (its Annex B) allows.

Authors write `[\\w-.]` and bare braces, which browsers take and jsonschema-rs refuses.
"""

import copy
import re
from typing import Any

from computespec.kit.schemas.subschemas import subschemas

_CLASS = r"\[(?:\\.|[^]\\])*\]"
_KEPT = r"\\[pPu]\{[^}]+\}|\\.|\{[0-9]+(?:,[0-9]*)?\}"
_TOKEN = rf"(?s)({_CLASS})|{_KEPT}|([{{}}])"
_MEMBER = r"\\[pP]\{[^}]+\}|\\x[0-9A-Fa-f]{2}|\\u[0-9A-Fa-f]{4}|\\c[A-Za-z]|\\.|."
_RANGE_OR_MEMBER = rf"(?s)({_MEMBER})(?:-({_MEMBER}))?"
_IS_A_SET = r"\\[dwsDWS]|\\[pP]\{"
_EMPTY_CLASSES = {"[]": r"[^\s\S]", "[^]": r"[\s\S]"}


def with_strict_patterns(schema: Any) -> Any:
    """A copy that means the same."""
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
    return re.sub(_TOKEN, _token, pattern)


def _token(found: re.Match[str]) -> str:
    text, members, brace = found[0], found[1], found[2]
    if not members:
        return f"\\{brace}" if brace else text
    opening = "[^" if text.startswith("[^") else "["
    inside = re.sub(_RANGE_OR_MEMBER, _range, text[len(opening) : -1])
    return _EMPTY_CLASSES.get(text, f"{opening}{inside}]")


def _range(found: re.Match[str]) -> str:
    # Rust's syntax has classes within classes, and operators on them.
    ends = [f"\\{end}" if end in ("[", "&", "~", "-") else end for end in found.groups() if end]
    is_range = not any(re.match(_IS_A_SET, end) for end in ends)
    return ("-" if is_range else r"\-").join(ends)
