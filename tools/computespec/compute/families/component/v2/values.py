"""Value schemas, and the literals that have to satisfy them.

A value may be secret, so no message holds any part of one. Recursion ends at the depth limit of a
schema or of the YAML profile.
"""

import operator
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from computespec.compute.families.component.v2.contract import INPUTS, OUTPUTS, inputs, outputs
from computespec.compute.families.component.v2.endpoints import template_of
from computespec.compute.families.component.v2.patterns import matcher, pattern_fault
from computespec.kit.base.text import listed, quote
from computespec.kit.engine.definition import Document, Finding

_DEEPEST = 16
_TYPES = {str: "string", bool: "boolean", type(None): "null", list: "array", dict: "object"}
# By keyword: whether a size or a number breaks the bound, and the words for that.
_BOUNDS = {
    "minimum": (operator.lt, "is less than"),
    "maximum": (operator.gt, "is more than"),
    "exclusiveMinimum": (operator.le, "is not more than"),
    "exclusiveMaximum": (operator.ge, "is not less than"),
    "minLength": (operator.lt, "is shorter than"),
    "maxLength": (operator.gt, "is longer than"),
    "minItems": (operator.lt, "has fewer items than"),
    "maxItems": (operator.gt, "has more items than"),
}


class Defect(NamedTuple):
    requirement: str
    message: str


def literals_fit_their_schemas(document: Document) -> Iterator[Finding]:
    for name, declared in inputs(document.value).items():
        if "schema" in declared:
            literals = {"default": declared["default"]} if "default" in declared else {}
            yield from _judge(f"{INPUTS}/{name}", declared, literals)
    for name, declared in outputs(document.value).items():
        origin = declared["from"]
        literals = {"from/value": origin["value"]} if "value" in origin else {}
        if "template" in origin and (text := template_of(declared).literal) is not None:
            literals = {"from/template": text}
        yield from _judge(f"{OUTPUTS}/{name}", declared, literals)


def _judge(pointer: str, declared: dict[str, Any], literals: dict[str, Any]) -> Iterator[Finding]:
    """`literals` holds the one that an input or output may have, by its relative pointer."""
    name = pointer.rpartition("/")[2]
    defect = next(_defects(declared["schema"], 0), None)
    if defect:
        yield Finding(defect.requirement, f"{pointer}/schema", defect.message)
    for field, value in literals.items():
        if declared.get("sensitive"):
            yield Finding(
                "COMP-VAL-009",
                f"{pointer}/{field}",
                f"{quote(name)} is sensitive, so its value cannot be written in the document; "
                "let a blueprint supply it to an input",
            )
        if not defect and (fault := value_fault(declared["schema"], value)):
            subject = f"the {field.removeprefix('from/')} of {quote(name)}"
            yield Finding("COMP-VAL-005", f"{pointer}/{field}", f"{subject} {fault}")


def _defects(schema: dict[str, Any], depth: int) -> Iterator[Defect]:
    if depth > _DEEPEST:
        yield Defect("COMP-VAL-008", f"the schema is nested more than {_DEEPEST} levels deep")
    if "pattern" in schema and (fault := pattern_fault(schema["pattern"])):
        yield Defect("COMP-VAL-007", f"the pattern {quote(schema['pattern'])} {fault}")
    properties = schema.get("properties", {})
    for name in schema.get("required", ()):
        if name not in properties:
            yield Defect(
                "COMP-VAL-003", f'"required" names {quote(name)}, but "properties" does not'
            )
    for inner in [schema["items"]] if "items" in schema else properties.values():
        yield from _defects(inner, depth + 1)


def fits(given_type: str, wanted_type: str) -> bool:
    return given_type == wanted_type or (given_type, wanted_type) == ("integer", "number")


def value_fault(schema: dict[str, Any], value: Any) -> str | None:
    """The end of a sentence about a value that fails a schema. The schema has no defect."""
    return next(_faults(schema, [value]), None)


def _faults(schema: dict[str, Any], values: list[Any]) -> Iterator[str]:
    """Takes all the values of one schema at once, so that a long `enum` is read only once."""
    for kind in map(_type_of, values):
        if not fits(kind, schema["type"]):
            is_unquoted = schema["type"] == "string" and kind in ("integer", "number", "boolean")
            advice = "; put it in quotes" if is_unquoted else ""
            yield f"is of type {kind}, but its schema says {schema['type']}{advice}"
            return
    if "enum" in schema and not set(map(identity, values)) <= set(map(identity, schema["enum"])):
        yield f'is not in the schema\'s "enum": {listed(map(quote, schema["enum"]))}'
    for keyword in sorted(_BOUNDS.keys() & schema.keys()):
        breaks, words = _BOUNDS[keyword]
        measures = map(len, values) if schema["type"] in ("string", "array") else values
        if any(breaks(each, schema[keyword]) for each in measures):
            yield f"{words} the schema's {quote(keyword)}, {quote(schema[keyword])}"
    if "pattern" in schema and None in map(matcher(schema["pattern"]), values):
        yield f"does not match the pattern {quote(schema['pattern'])}"
    if "items" in schema:
        yield from _array_faults(schema, values)
    if "properties" in schema:
        yield from _object_faults(schema, values)


def _array_faults(schema: dict[str, Any], arrays: list[list[Any]]) -> Iterator[str]:
    for array in arrays:
        if schema.get("uniqueItems") and len(set(map(identity, array))) < len(array):
            yield 'repeats an item, but its schema says "uniqueItems"'
    for fault in _faults(schema["items"], [item for array in arrays for item in array]):
        yield f"has an item that {fault}"


def _object_faults(schema: dict[str, Any], objects: list[dict[str, Any]]) -> Iterator[str]:
    by_name: dict[str, list[Any]] = {}
    for each in objects:
        for name in schema.get("required", ()):
            if name not in each:
                yield f"lacks the required property {quote(name)}"
        for name, value in each.items():
            by_name.setdefault(name, []).append(value)
    for name, values in by_name.items():
        if name in schema["properties"]:
            for fault in _faults(schema["properties"][name], values):
                yield f"has a property {quote(name)} that {fault}"
        else:
            yield "has a property that its schema does not declare"


def _type_of(value: Any) -> str:
    return _TYPES.get(type(value)) or ("integer" if value == int(value) else "number")


def identity(value: Any) -> Hashable:
    """Equal for values that JSON holds equal: 1.0 is 1, and true is not."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        return frozenset((name, identity(each)) for name, each in value.items())
    if isinstance(value, list):
        return tuple(map(identity, value))
    return _type_of(value), value
