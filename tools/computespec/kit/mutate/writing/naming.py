"""Names a test for what it shows: `port-above-maximum`."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from computespec.kit.base import pointers
from computespec.kit.base.text import quote
from computespec.kit.base.values import mapping_at
from computespec.kit.mutate.suites.suite import Suite
from computespec.kit.mutate.writing.planning import PlannedTest
from computespec.kit.schemas.subschemas import subschemas

_MANY_LIMITS = "on-many-limits"
_MOST_KEYS = 3
_LONGEST_WORD = 40
# By keyword.
_FAULTS = {
    "type": "wrong-type",
    "enum": "not-in-enum",
    "const": "not-the-const",
    "minimum": "below-minimum",
    "maximum": "above-maximum",
    "exclusiveMinimum": "not-above-exclusive-minimum",
    "exclusiveMaximum": "not-below-exclusive-maximum",
    "multipleOf": "not-a-multiple",
    "minLength": "too-short",
    "maxLength": "too-long",
    "pattern": "breaks-pattern",
    "format": "wrong-format",
    "minItems": "too-few-items",
    "maxItems": "too-many-items",
    "unevaluatedItems": "unexpected-item",
    "uniqueItems": "repeated-item",
    "contains": "no-matching-item",
    "minContains": "too-few-matching-items",
    "maxContains": "too-many-matching-items",
    "minProperties": "too-few-properties",
    "maxProperties": "too-many-properties",
    "unevaluatedProperties": "unknown-property",
    "additionalProperties": "unknown-property",
    "name": "bad-property-name",
    "false": "not-allowed",
    "not": "not-allowed",
    "oneOf": "fits-several-branches",
}
_OF_PATTERN_EDITS = {"unanchor the start": "bad-prefix", "unanchor the end": "bad-suffix"}


class _Subject(NamedTuple):
    # The keys that lead to the value, and what is to be said of it.
    keys: list[str]
    remark: str

    def name(self, depth: int) -> str:
        return "-".join(filter(None, map(_slug, [*self.keys[-depth:], self.remark])))


def names_of(suite: Suite, tests: list[PlannedTest]) -> list[str]:
    """Each has as few of its keys as set it apart from the others. Some may still be alike."""
    fields = {
        name
        for _, node in subschemas(suite.root)
        for name in (*node.get("properties", ()), *node.get("required", ()))
    }
    subjects = [_merit(suite, fields, t) if t.valid else _fault(suite, fields, t) for t in tests]
    depths = range(1, _MOST_KEYS + 1)
    uses = Counter((each.name(depth), depth) for each in subjects for depth in depths)
    # More keys are added only while they help.
    best = [min(depths, key=lambda depth: uses[each.name(depth), depth]) for each in subjects]
    return [each.name(depth) for each, depth in zip(subjects, best, strict=True)]


def _fault(suite: Suite, fields: set[str], test: PlannedTest) -> _Subject:
    violations = suite.violations(test.document)
    if not violations:
        return _Subject(pointers.split(test.edit.pointer), test.edit.keyword)
    fault = violations[0]
    node, value, path = fault.node, fault.at.value, _path(fault.at.pointer)
    match fault.keyword:
        case "required" if fault.other_key:
            path, remark = [*path, fault.other_key], f"without {fault.key}"
        case "required":
            path, remark = [*path, fault.key or ""], "missing"
        case "not" if isinstance(value, dict) and mapping_at(node, "not").keys() == {"required"}:
            remark = f"has {' and '.join(node['not']['required'])}"
        case "type" if isinstance(value, float) and "integer" in node["type"]:
            remark = "not-an-integer"
        case "pattern" if test.edit.words in _OF_PATTERN_EDITS:
            remark = _OF_PATTERN_EDITS[test.edit.words]
        case _:
            remark = _FAULTS.get(fault.written or fault.keyword, fault.keyword)
    return _Subject(_keys(path, fields) or ["root"], remark)


def _path(pointer: str) -> list[str | int]:
    return [int(each) if each.isdecimal() else each for each in pointers.split(pointer)]


def _keys(path: Sequence[str | int], fields: set[str]) -> list[str]:
    """A key that is none of the schema's `fields` means little without the one that holds it."""
    keys: list[str] = []
    for key in (each for each in path if isinstance(each, str)):
        if keys and key not in fields:
            keys[-1] += f" {key}"
        else:
            keys.append(key)
    if path and isinstance(path[-1], int):
        return [*keys[:-1], f"{''.join(keys[-1:])} item"]
    return keys


def _merit(suite: Suite, fields: set[str], test: PlannedTest) -> _Subject:
    """What a valid document shows."""
    if test.is_merged:
        return _Subject([], _MANY_LIMITS)
    visits = suite.reach.visits(test.document)
    _, pointer, value = next(
        (each for each in visits if each.place == test.edit.pointer), visits[0]
    )
    keys = _keys(_path(pointer), fields)
    if test.edit.keyword.startswith(("min", "max", "exclusive")):
        is_number = isinstance(value, int | float)
        is_inside = is_number and value != pointers.resolve(suite.root, test.edit.place)
        remark = f"{'within' if is_inside else 'at'} {test.edit.keyword}"
    elif isinstance(value, dict | list):
        remark = "as object" if isinstance(value, dict) else "as array"
    else:
        remark = f"is {_slug(value if isinstance(value, str) else quote(value)) or 'text'}"
    return _Subject(keys or ["root"], remark)


def _slug(text: str) -> str:
    """Fit for any file system, whatever the schema's keys hold."""
    spaced = re.sub("(?<=[a-z0-9])(?=[A-Z])", " ", text)
    words = "-".join(re.findall(r"[^\W_]+", spaced.lower()))
    return words.encode()[:_LONGEST_WORD].decode(errors="ignore").rstrip("-")
