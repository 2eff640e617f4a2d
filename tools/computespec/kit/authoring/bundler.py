"""Joins the small schema sources into self-contained bundles. Nothing is ever fetched."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import json_bytes
from computespec.kit.base.text import quote
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.schemas.drafts import DIALECT
from computespec.kit.schemas.loading import KIT_SCHEMAS, LoadedSchema, Sources, load_file
from computespec.kit.schemas.sources import SUFFIXES

SOURCES = "schemas/src"
BUNDLES = "schemas/dist"


def bundles(specification: Specification) -> Iterator[tuple[str, bytes]]:
    """Each `*.schema.json` or `*.schema.yaml` source, under the same path in `schemas/dist`."""
    if specification.manifest.publishes_kit_schemas:
        yield from _bundles_in(KIT_SCHEMAS, specification.root)
    yield from _bundles_in(specification.root / SOURCES, specification.root)


def _bundles_in(folder: Path, root: Path) -> Iterator[tuple[str, bytes]]:
    sources = _sources(folder, root)
    entries: dict[Path, Path] = {}
    for path in sorted(folder.rglob("*.schema.*")):
        if path.suffix in SUFFIXES:
            name = path.relative_to(folder).with_suffix(".json")
            if entries.setdefault(name, path) != path:
                raise ToolError(f"{path}: {entries[name].name} gives the same bundle; keep one")
            yield f"{BUNDLES}/{name.as_posix()}", bundle_bytes(path, sources)


def _sources(folder: Path, root: Path) -> Sources:
    return Sources(resolve=[str(folder)], shown=lambda path: os.path.relpath(path, root))


def source_schema(family: Family) -> LoadedSchema:
    """A family's schema as its sources give it now, whether or not it has been bundled."""
    root = family.specification.root
    paths = (root / SOURCES / family.part.key).glob(f"{family.name}.schema.*")
    path = min(each for each in paths if each.suffix in SUFFIXES)
    return load_file(str(path), sources=_sources(root / SOURCES, root))


def bundle_bytes(path: Path, sources: Sources) -> bytes:
    """A schema of any draft and its neighbours, as one 2020-12 schema with the same `$id`."""
    schema = load_file(str(path), sources=sources)
    if repeated := [each for document in schema.documents for each in document.repeated_keys]:
        raise ToolError(repeated[0])
    if not isinstance(schema.root, dict):
        raise schema.origin().error("must hold a mapping")
    if missing := next(iter(schema.unresolved.values()), None):
        raise missing.origin.error(
            f"the $ref {quote(missing.origin.value)} names nothing at hand, and no schema is "
            "fetched; put it beside this one, and refer to it by its file name"
        )
    source = schema.origin().value
    head: dict[str, Any] = {"$schema": DIALECT}
    if identifier := source.get("$id", source.get("id")):
        head["$id"] = identifier
    try:
        # A bundle is read back as floats, so it cannot hold what only a Decimal does.
        json.dumps(schema.root)
    except TypeError:
        raise ToolError(
            f"{schema.origin().file}: holds a number with more digits than a bundle keeps"
        ) from None
    return json_bytes(head | schema.root)
