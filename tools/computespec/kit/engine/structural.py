"""The structural phase: from broken keywords to the exact set of codes and pointers."""

import math
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.engine.definition import Finding
from computespec.kit.engine.family import Family
from computespec.kit.engine.violations import Violation, find_violations
from computespec.kit.engine.wording import Given, describe
from computespec.kit.schemas.schema import Application

_WRONG_TYPE = "ERR_INVALID_TYPE"
_WRONG_VALUE = "ERR_INVALID_VALUE"
_UNSUPPORTED = "ERR_UNSUPPORTED_SPEC_VERSION"
_LARGEST_FRACTION = 2**52 - 0.5
_CODES = {
    "type": _WRONG_TYPE,
    "required": "ERR_MISSING_FIELD",
    "additionalProperties": "ERR_UNKNOWN_FIELD",
}


def exact_violations(family: Family, value: Any) -> dict[tuple[str, str], list[Violation]]:
    """The violations that are reported, by code and pointer. `value` holds only finite numbers."""
    groups: dict[tuple[str, str], list[Violation]] = {}
    for violation in find_violations(family.schema, Application(family.schema.root, value, "")):
        pointer = violation.at.pointer
        code = family.definition.own_codes.get(pointer) or _CODES.get(
            violation.keyword, _WRONG_VALUE
        )
        groups.setdefault((code, pointer), []).append(violation)
    if unsupported := {key: group for key, group in groups.items() if key[0] == _UNSUPPORTED}:
        return unsupported
    mistyped = {pointer for code, pointer in groups if code == _WRONG_TYPE}
    return {
        (code, pointer): group
        for (code, pointer), group in groups.items()
        if mistyped.isdisjoint(pointers.lineage(pointer)[code == _WRONG_TYPE :])
    }


def structural_findings(family: Family, value: Any, secrets: set[str]) -> list[Finding]:
    """Why a value fails its schema. No message shows a value at or beneath one of `secrets`."""
    groups = exact_violations(family, with_finite_numbers(value))
    missing = {
        pointer: [violation.key or "" for violation in group]
        for (_, pointer), group in groups.items()
        if group[0].keyword == "required"
    }
    findings = []
    for (code, pointer), group in groups.items():
        requirement = _requirement(family, group, code, pointer)
        secret = not secrets.isdisjoint(pointers.lineage(pointer))
        given = Given(pointers.resolve(value, pointer), secret)
        pattern_message = family.definition.pattern_messages.get(requirement)
        message = describe(group, given, missing.get(pointer, []), pattern_message)
        key = None if group[0].keyword == "required" else group[0].key
        findings.append(Finding(requirement, pointer, message, code, key))
    return findings


def with_finite_numbers(value: Any) -> Any:
    """Put a huge fraction for each infinity and NaN, which jsonschema-rs would take for null."""
    if isinstance(value, dict):
        return {key: with_finite_numbers(item) for key, item in value.items()}
    if isinstance(value, list):
        return [with_finite_numbers(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return _LARGEST_FRACTION if value > 0 else -_LARGEST_FRACTION
    return value


def _requirement(family: Family, group: list[Violation], code: str, pointer: str) -> str:
    """The innermost `$comment` id whose rule gives this code here, else the core's general rule."""
    named = (name for violation in group for name in violation.at.requirements)
    for name in (*named, *family.specification.general_requirements):
        known = family.specification.requirements(family.name, family.version).get(name)
        for report in known["reports"] if known else ():
            template = report["pointer"]
            if report["code"] == code and (template is None or pointers.matches(template, pointer)):
                return name
    raise family.undeclared(f"the schema gives {code} at {pointer!r}")
