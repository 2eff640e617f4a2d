"""The one way in for anybody's schema: from a file or a value to the normal form."""

from functools import cache
from pathlib import Path
from typing import Any

import jsonschema_rs

from computespec.kit.base import pointers
from computespec.kit.base.text import listed, quote
from computespec.kit.schemas.compiled import compile_schema
from computespec.kit.schemas.documents import SchemaDocument
from computespec.kit.schemas.references import Resolver, Sources, read_document
from computespec.kit.schemas.restating import LoadedSchema, restate

__all__ = ["LoadedSchema", "Sources", "load_document", "load_file", "load_value"]

# The case format, the adapter protocol and each command's output.
KIT_SCHEMAS = Path(__file__).parents[1] / "data" / "schemas"
_ON_DISK = Sources()
_TYPES = ("array", "boolean", "integer", "null", "number", "object", "string")
_LONGEST_CAUSE = 200
_OF_EARLIER_DRAFTS = {"items": list, "exclusiveMinimum": bool, "exclusiveMaximum": bool}


def load_file(path: str, fragment: str = "", sources: Sources = _ON_DISK) -> LoadedSchema:
    """Load a file, or the part of it at a pointer or an anchor. Raises `ToolError`."""
    return load_document(read_document(path, sources), fragment, sources)


def load_value(schema: Any, name: str = "the schema", sources: Sources = _ON_DISK) -> LoadedSchema:
    """Load a schema that is in no file, and so has no neighbours."""
    return load_document(SchemaDocument(name, schema), "", sources)


def load_document(
    document: SchemaDocument, fragment: str = "", sources: Sources = _ON_DISK
) -> LoadedSchema:
    resolver = Resolver(sources, document)
    start = resolver.select(fragment)
    try:
        schema = restate(resolver, start)
    except RecursionError:
        raise start.error("is nested too deeply to follow") from None
    _require_well_formed(schema)
    return schema


def _require_well_formed(schema: LoadedSchema) -> None:
    """Hold what the schema uses to the metaschema. A slip elsewhere stops nothing."""
    try:
        jsonschema_rs.meta.validate(schema.root)
    except jsonschema_rs.ValidationError as error:
        origin = schema.origin(pointers.join("", *error.instance_path))
        cause = error.message[-_LONGEST_CAUSE:]
        if error.instance_path[-1:] == ["type"] and "anyOf" in cause:
            cause = _wrong_type(error.instance)
        if isinstance(error.instance, _OF_EARLIER_DRAFTS.get(origin.last_segment, ())):
            cause += "; if it is of an earlier draft, name that in $schema or with --dialect"
        raise origin.error(f"not a schema at {origin.pointer or 'the root'}: {cause}") from None
    except ValueError as error:
        raise schema.origin().error(f"not a usable schema: {error}") from None


def _wrong_type(written: Any) -> str:
    names = written if isinstance(written, list) else [written]
    if wrong := [name for name in names if name not in _TYPES]:
        return f"{quote(wrong[0])} is not {listed(_TYPES)}, or a list of them"
    return "a list of types needs at least one, and none twice"


@cache
def published_schema(part: str, name: str) -> jsonschema_rs.Validator:
    """Compile one of the kit's own schemas, such as the `metadata` of `conformance`."""
    path = KIT_SCHEMAS / part / "v1" / f"{name}.schema.json"
    return compile_schema(load_file(str(path)).root)
