"""The schema of each input and output is sound, and the literal beside it satisfies it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from computespec.compute.families.component.contract import INPUTS, OUTPUTS, inputs, outputs
from computespec.compute.families.component.v2.endpoints import template_of
from computespec.compute.families.component.v2.patterns import pattern_fault
from computespec.compute.families.component.v2.value_schemas import ValueSchema
from computespec.rules import Document, Finding, quote

_DEEPEST = 16


class WrittenValue(NamedTuple):
    # Where it is written, as a pointer from its input or output.
    field: str
    value: Any


def literals_fit_their_schemas(document: Document) -> Iterator[Finding]:
    for name, declared in inputs(document.value).items():
        if "schema" in declared:
            default = (
                WrittenValue("default", declared["default"]) if "default" in declared else None
            )
            yield from _judge(INPUTS, name, declared, default)
    for name, declared in outputs(document.value).items():
        yield from _judge(OUTPUTS, name, declared, literal_of(declared))


def literal_of(output: dict[str, Any]) -> WrittenValue | None:
    origin = output["from"]
    if "value" in origin:
        return WrittenValue("from/value", origin["value"])
    if "template" in origin and (text := template_of(output).literal) is not None:
        return WrittenValue("from/template", text)
    return None


def _judge(
    holder: str, name: str, declared: dict[str, Any], literal: WrittenValue | None
) -> Iterator[Finding]:
    defect = next(_defects(declared["schema"], 0), None)
    if defect:
        yield Finding(defect[0], f"{holder}/{name}/schema", defect[1])
    if literal is None:
        return
    pointer = f"{holder}/{name}/{literal.field}"
    if declared.get("sensitive"):
        yield Finding(
            "COMP-VAL-009",
            pointer,
            f"{quote(name)} is sensitive, so its value cannot be written in the document; "
            "let a blueprint supply it to an input",
        )
    if not defect and (fault := ValueSchema.of(declared).fault(literal.value)):
        subject = f"the {literal.field.removeprefix('from/')} of {quote(name)}"
        yield Finding("COMP-VAL-005", pointer, f"{subject} {fault}")


def _defects(schema: dict[str, Any], depth: int) -> Iterator[tuple[str, str]]:
    """Each requirement that a value schema breaks, with the words for how."""
    if depth > _DEEPEST:
        yield "COMP-VAL-008", f"the schema is nested more than {_DEEPEST} levels deep"
    if "pattern" in schema and (fault := pattern_fault(schema["pattern"])):
        yield "COMP-VAL-007", f"the pattern {quote(schema['pattern'])} {fault}"
    properties = schema.get("properties", {})
    for name in schema.get("required", ()):
        if name not in properties:
            yield "COMP-VAL-003", f'"required" names {quote(name)}, but "properties" does not'
    for inner in [schema["items"]] if "items" in schema else properties.values():
        yield from _defects(inner, depth + 1)
