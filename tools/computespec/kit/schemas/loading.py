"""The one way in for anybody's schema: from a file or a value to the normal form."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import jsonschema_rs

from computespec.kit.base.errors import ToolError
from computespec.kit.schemas.compiled import compile_schema
from computespec.kit.schemas.crd_loading import heed_defaults, version_named, with_dispatch
from computespec.kit.schemas.documents import FlawError, Origin, SchemaDocument
from computespec.kit.schemas.flaws import metaschema_flaws, pattern_flaws, repeated_ids, set_aside
from computespec.kit.schemas.kubernetes import crd_versions
from computespec.kit.schemas.loaded import LoadedSchema
from computespec.kit.schemas.recognition import definitions
from computespec.kit.schemas.references import Resolver
from computespec.kit.schemas.restating import restate
from computespec.kit.schemas.sources import Sources, read_document

__all__ = ["LoadedSchema", "Sources", "load_document", "load_file", "load_value"]

KIT_SCHEMAS = Path(__file__).parents[1] / "data" / "schemas"
_ON_DISK = Sources()


def load_file(
    path: str,
    fragment: str = "",
    sources: Sources = _ON_DISK,
    *,
    tolerant: bool = False,
    every_definition: bool = False,
) -> LoadedSchema:
    """Load a file, or the part of it at a pointer or an anchor, as `load_document` does."""
    document = read_document(path, sources)
    return load_document(
        document, fragment, sources, tolerant=tolerant, every_definition=every_definition
    )


def load_value(schema: Any, name: str = "the schema", sources: Sources = _ON_DISK) -> LoadedSchema:
    """Load a schema that is in no file, and so has no neighbours."""
    return load_document(SchemaDocument(name, schema), "", sources)


def load_document(
    document: SchemaDocument,
    fragment: str = "",
    sources: Sources = _ON_DISK,
    *,
    tolerant: bool = False,
    every_definition: bool = False,
) -> LoadedSchema:
    """Restate a schema in the normal form. Raises `ToolError` if it cannot be used.

    If `tolerant`, what is wrong with a part of it is listed in `flaws` instead, and that part is
    an unresolved reference. `every_definition` keeps those that nothing refers to.
    """
    resolver = Resolver(sources, document)
    versions = crd_versions(document.value)
    if versions and fragment and not fragment.startswith("/"):
        fragment = version_named(document, versions, fragment)
    start = resolver.select(fragment)
    served = [each for each in versions if each.served and not fragment]
    if versions and not (fragment or served):
        raise ToolError(f"{document.name}: serves no version")
    if not (served or isinstance(start.value, dict | bool)):
        # Its text is not shown: the wrong file may have been named, and may hold a secret.
        cause = "it is not a mapping, true or false"
        raise start.error(f"not a schema at {start.pointer or 'the root'}: {cause}")

    def also() -> Iterator[Origin]:
        yield from (resolver.select(each.pointer) for each in served if each.pointer)
        for each in resolver.documents if every_definition else ():
            if each not in resolver.borrowed:
                yield from definitions(start if each is document else Origin(each))

    try:
        schema = restate(
            resolver, start, also if served or every_definition else None, tolerant=tolerant
        )
    except RecursionError:
        raise start.error("is nested too deeply to follow") from None
    if served:
        schema = with_dispatch(schema, served)
    if tolerant:
        own = (each for each in schema.documents if each not in resolver.borrowed)
        schema = schema._replace(flaws=(*schema.flaws, *repeated_ids(own)))
        schema = set_aside(schema, [*metaschema_flaws(schema), *pattern_flaws(schema)])
    elif first := next(metaschema_flaws(schema), None):
        raise FlawError(first[2])
    if schema.is_kubernetes:
        heed_defaults(schema)
    return schema


@cache
def published_schema(part: str, name: str) -> jsonschema_rs.Validator:
    """Compile one of the kit's own schemas, such as the `metadata` of `conformance`."""
    path = KIT_SCHEMAS / part / "v1" / f"{name}.schema.json"
    return compile_schema(load_file(str(path)).root)
