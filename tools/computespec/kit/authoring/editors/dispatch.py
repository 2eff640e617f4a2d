"""One schema for all major versions of a family, since an editor knows only a file's name."""

from pathlib import Path
from typing import Any

from computespec.kit.engine.specification import Family
from computespec.kit.schemas.drafts import DIALECT


def editor_schema_path(versions: list[Family]) -> Path:
    """Of the bundle itself while there is one version; then of the schema that picks among them."""
    bundle = versions[-1].bundle_path
    return bundle if len(versions) == 1 else bundle.parent.with_name(bundle.name)


def dispatching_schema(versions: list[Family]) -> dict[str, Any]:
    """It has no `$id`, so that each `$ref` leads to the bundle beside it, wherever that is."""
    # A document that names no version is held to one that lets it, or else to the newest.
    otherwise = min(reversed(versions), key=_must_name_itself)
    choice: dict[str, Any] = _reference(otherwise)
    known: dict[str, list[str | int]] = {}
    for family in versions:
        if field := family.settings.version_field:
            known.setdefault(field, []).extend(_spellings(family))
    for field, values in known.items():
        unknown = {"properties": {field: {"enum": values}}}
        choice = {"if": _has(field, True), "then": unknown, "else": choice}
    for family in versions:
        if field := family.settings.version_field:
            named = _has(field, {"enum": _spellings(family)})
            choice = {"if": named, "then": _reference(family), "else": choice}
    description = f"Any major version of {otherwise.name}, as the document itself names it."
    return {"$schema": DIALECT, "description": description, **choice}


def _has(field: str, schema: dict[str, Any] | bool) -> dict[str, Any]:
    return {"type": "object", "required": [field], "properties": {field: schema}}


def _reference(family: Family) -> dict[str, str]:
    return {"$ref": f"{family.version}/{family.bundle_path.name}"}


def _spellings(family: Family) -> list[str | int]:
    value = family.settings.version_value
    return [value, int(value)] if value.isdecimal() else [value]


def _must_name_itself(family: Family) -> bool:
    return family.settings.version_field in family.schema.root.get("required", ())
