"""Tells the v1 that the formats' owner retired from the earlier draft that is v1 here."""

from collections.abc import Iterator
from typing import Any

from computespec.rules import Finding, mapping_at, pointers


def retired_format(value: Any) -> Finding | None:
    if mapping_at(value).get("specVersion") != "v1":
        return None
    for path, theirs, ours in _renamed_fields(value):
        fields = mapping_at(value, *path)
        # Beside our name for it, the field is only a stray one.
        if theirs in fields and ours not in fields:
            message = (
                f'"{theirs}" belongs to the v1 that Musher has retired, which came after the draft '
                'that is v1 here, so move the document to "specVersion: v2"'
            )
            return Finding("CORE-SHAPE-002", pointers.join("", *path), message, key=theirs)
    return None


def _renamed_fields(value: Any) -> Iterator[tuple[tuple[str, ...], str, str]]:
    """Each object in which the owner renamed a field, with its name and ours."""
    yield ("metadata",), "revision", "version"
    yield ("spec",), "itemType", "listingKind"
    for node in mapping_at(value, "spec", "components"):
        yield ("spec", "components", node), "componentRef", "component"
