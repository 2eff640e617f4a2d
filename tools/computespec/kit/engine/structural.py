"""The structural phase: from broken keywords to the exact set of codes and pointers."""

import math
from collections.abc import Callable, Collection
from functools import lru_cache, partial
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.text import listed, quote
from computespec.kit.engine.definition import Finding
from computespec.kit.engine.explaining.given import Given
from computespec.kit.engine.explaining.prose_wording import ProseWording, names_a_form
from computespec.kit.engine.explaining.search import find_violations
from computespec.kit.engine.explaining.violations import Violation
from computespec.kit.engine.explaining.wording import Wording, most_telling
from computespec.kit.engine.index import Requirement
from computespec.kit.engine.manifest import AnyFault
from computespec.kit.engine.specification import Family
from computespec.kit.schemas.compiled import Application, CompiledSchema

_LARGEST_FRACTION = 2**52 - 0.5
_KINDS: dict[str, AnyFault] = {
    "type": "wrong-type",
    "required": "missing-field",
    "additionalProperties": "unknown-field",
}


def _exact_violations(
    family: Family, schema: CompiledSchema, value: Any
) -> dict[tuple[str, str], list[Violation]]:
    """The violations that are reported, by code and pointer."""
    own_codes = family.settings.own_codes
    start = Application(schema.root, value, "")
    try:
        found = find_violations(schema, start)
    except RecursionError:
        found = []
    if not found and not schema.satisfies(schema.root, value):
        # The engine's verdict stands, even where our walk cannot give the reason.
        found = [Violation(start, "unexplained")]
    # Under another version, nothing else that this schema says is known to apply.
    found = [each for each in found if each.at.pointer == _version_pointer(family)] or found
    mistyped = {each.at.pointer for each in found if each.keyword == "type"} - own_codes.keys()
    groups: dict[tuple[str, str], list[Violation]] = {}
    for violation in found:
        pointer = violation.at.pointer
        lineage = pointers.lineage(pointer)
        whatever_the_type = _kind(family, violation) in ("wrong-type", "forbidden-field")
        if mistyped.isdisjoint(lineage[1:] if whatever_the_type else lineage):
            code = own_codes.get(pointer) or _general(family, violation)["reports"][0]["code"]
            groups.setdefault((code, pointer), []).append(violation)
    return groups


def structural_findings(
    family: Family,
    value: Any,
    secrets: set[str],
    unknown: Collection[str] = (),
    *,
    finite: bool = False,
) -> list[Finding]:
    """Why a value fails its schema. No message shows a value at or beneath one of `secrets`.

    Nothing is reported that some values at the `unknown` pointers could mend. With `finite`, no
    infinity or NaN is looked for, and any that is there has no type.
    """
    schema, judged = family.schema, value if finite else with_finite_numbers(value)
    if unknown:
        from computespec.kit.engine.explaining.unknowns import PartlyKnown

        schema = PartlyKnown(schema, judged, unknown)
        judged = schema.value
    groups = _exact_violations(family, schema, judged)
    missing = {
        pointer: [violation.key or "" for violation in group]
        for (_, pointer), group in groups.items()
        if group[0].keyword == "required"
    }
    # A stand-in is no more to be shown than a secret is.
    wording = _wording(family.schema, family.has_prose, bool(secrets or unknown))
    findings = []
    for (code, pointer), group in groups.items():
        requirement = _requirement(family, group, code, pointer)
        secret = not secrets.isdisjoint(pointers.lineage(pointer))
        given = Given(pointers.resolve(value, pointer), secret)
        pattern_message = family.definition.pattern_messages.get(requirement)
        first = most_telling(group)
        describe = partial(wording.describe, given=given, missing=missing.get(pointer, []))
        if pointer == _version_pointer(family) and (other := _unknown_version(family, given)):
            message = other
        elif group[0].keyword == "additionalProperties":
            message = _unknown_fields(family, group, secrets, describe)
        elif pattern_message and names_a_form(first, given):
            message = pattern_message(given.value, first.node["pattern"])
        else:
            message = describe(group)
        key = None if first.keyword == "required" else first.key
        findings.append(Finding(requirement, pointer, message, code, key, first.location))
    return findings


@lru_cache(maxsize=256)
def _wording(schema: CompiledSchema, has_prose: bool, has_secrets: bool) -> Wording:
    return (ProseWording if has_prose else Wording)(schema, has_secrets=has_secrets)


def _unknown_fields(
    family: Family,
    group: list[Violation],
    secrets: set[str],
    describe: Callable[[list[Violation]], str],
) -> str:
    """Say what became of each field that an earlier version had, and then word the others."""
    fates = {
        each.key: f"{quote(each.key)} {fate}"
        for each in group
        for template, fate in family.definition.former_fields.items()
        if pointers.matches(template, pointers.join(each.at.pointer, each.key or ""))
    }
    clauses = list(fates.values())
    if others := [each for each in group if each.key not in fates]:
        message = describe(others)
        if any(_may_be_a_value(each, secrets) for each in others):
            message = "unknown field, not shown since it may be part of a sensitive value"
        if release := family.settings.matches:
            message += f". This tool matches {release}; a newer field needs a newer tool"
        clauses.append(message)
    return "; ".join(clauses)


def with_finite_numbers(value: Any) -> Any:
    """Put a huge fraction for each infinity and NaN, to which jsonschema-rs gives no type."""
    if isinstance(value, dict):
        return {key: with_finite_numbers(item) for key, item in value.items()}
    if isinstance(value, list):
        return [with_finite_numbers(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return _LARGEST_FRACTION if value > 0 else -_LARGEST_FRACTION
    return value


def _version_pointer(family: Family) -> str | None:
    field = family.settings.version_field
    return pointers.join("", field) if field else None


def _unknown_version(family: Family, given: Given) -> str | None:
    """List every version of a family that has several, since its schema knows only one."""
    known = [each.settings.version_value for each in family.specification.versions_of(family.name)]
    if len(known) == 1 or given.value in known:
        return None
    return (
        f"{quote(family.settings.version_field)} must be {listed(map(quote, known))}, not {given}"
    )


def _may_be_a_value(unknown: Violation, secrets: set[str]) -> bool:
    """Whether an unknown key may be part of a secret.

    Between braces, the text after a comma or with no space after its colon is a bare key.
    """
    key = unknown.key or ""
    hidden = not secrets.isdisjoint(pointers.lineage(pointers.join(unknown.at.pointer, key)))
    return hidden and unknown.at.value.get(key) is None


def _general(family: Family, violation: Violation) -> Requirement:
    """The core's rule that holds at any pointer, such as that a type is right."""
    return family.fault(_kind(family, violation))


def _kind(family: Family, violation: Violation) -> AnyFault:
    if violation.keyword == "false" and "forbidden-field" in family.named_faults:
        return "forbidden-field"
    return _KINDS.get(violation.keyword, "wrong-value")


def _requirement(family: Family, group: list[Violation], code: str, pointer: str) -> str:
    """The innermost `$comment` id whose rule gives this code here, else the core's general rule."""
    named = (name for violation in group for name in violation.at.requirements)
    for name in (*named, _general(family, group[0])["id"]):
        known = family.requirements.get(name)
        for report in known["reports"] if known else ():
            template = report["pointer"]
            if report["code"] == code and (template is None or pointers.matches(template, pointer)):
                return name
    raise family.undeclared(f"the schema gives {code} at {pointer!r}")
