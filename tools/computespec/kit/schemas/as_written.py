"""jsonschema-rs on the files as their authors wrote them, as a check on the normal form."""

from typing import Any
from urllib.parse import quote as escape

import jsonschema_rs

from computespec.kit.base.errors import ToolError
from computespec.kit.schemas.compiled import compiled_test
from computespec.kit.schemas.documents import SchemaDocument
from computespec.kit.schemas.drafts import DRAFTS, Draft
from computespec.kit.schemas.first_engine import (
    KNOWN_FORMATS,
    Verdict,
    options,
    with_respelt_patterns,
)
from computespec.kit.schemas.loaded import LoadedSchema
from computespec.kit.schemas.subschemas import subschemas

# The engine lets these assert up to draft 7, which the drafts leave optional.
_CONTENT = frozenset({"contentEncoding", "contentMediaType"})


def verdict_as_written(schema: LoadedSchema, *, formats: bool = False) -> Verdict | None:
    """The engine's verdict, with its own reading of drafts and references.

    None where it cannot read the files: in a dialect, or with a reference that it cannot resolve.
    """
    drafts = {scope.draft for each in schema.documents for scope in each.scopes.values()}
    if schema.unresolved or not drafts or not drafts <= set(DRAFTS.values()):
        return None
    entry, pointer = schema.origin()
    settings = options(formats)
    if formats:
        # We know every format in every draft.
        settings["formats"] = {
            name: compiled_test({"format": name}, formats=True) for name in KNOWN_FORMATS
        }
    try:
        # The entry goes last, so that it wins over a neighbour that is another version of it.
        files = [(_address(each), _copy(each)) for each in reversed(schema.documents)]
        registry = jsonschema_rs.Registry(files, retriever=_fetch_nothing)
        start = {"$ref": f"{_address(entry)}#{escape(pointer)}"}
        return jsonschema_rs.Draft202012Validator(start, registry=registry, **settings).is_valid
    except (ToolError, ValueError, jsonschema_rs.ReferencingError):
        return None


def _address(document: SchemaDocument) -> str:
    """The one at which it was found."""
    return next(iter(document.resources))


def _copy(document: SchemaDocument) -> Any:
    """Its value, spelt for the engine and naming the draft that it was read in."""
    value = with_respelt_patterns(document.value)
    for _, node in subschemas(value, having=_CONTENT):
        for keyword in _CONTENT:
            node.pop(keyword, None)
    if isinstance(value, dict):
        value["$schema"] = _metaschema(document.scope().draft)
    return value


def _metaschema(draft: Draft) -> str:
    if draft.year < 2019:
        return f"http://json-schema.org/draft-0{draft.name}/schema#"
    return f"https://json-schema.org/draft/{draft.name}/schema"


def _fetch_nothing(address: str) -> Any:
    raise LookupError(address)
