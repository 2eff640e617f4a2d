"""Joins the small schema sources into self-contained bundles. Nothing is ever fetched."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import urldefrag, urljoin

from referencing import Registry
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import json_bytes
from computespec.kit.engine.specification import Specification
from computespec.kit.reading.sources import read_source
from computespec.kit.schemas.published import KIT_SCHEMAS

SOURCES = "schemas/src"
BUNDLES = "schemas/dist"
_BASE = "file:///"
# Their values are data, in which a key called `$ref` means nothing.
_DATA_KEYWORDS = ("const", "default", "enum", "examples")
_MAPS_OF_SCHEMAS = ("properties", "patternProperties", "dependentSchemas")


def bundles(specification: Specification) -> Iterator[tuple[str, bytes]]:
    """Each `*.schema.json` among the sources, bundled, under the same path in `schemas/dist`."""
    if specification.manifest.publishes_kit_schemas:
        yield from _bundles_in(KIT_SCHEMAS)
    yield from _bundles_in(specification.root / SOURCES)


def _bundles_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    sources = {_name(folder, path): read_source(path) for path in sorted(folder.rglob("*.json"))}
    registry: Registry[Any] = Registry().with_resources(
        (_BASE + name, DRAFT202012.create_resource(_without_identity(source)))
        for name, source in sources.items()
    )
    for name, source in sources.items():
        if name.endswith(".schema.json"):
            yield f"{BUNDLES}/{name}", json_bytes(_Bundle(registry, name).build(source))


class _Bundle:
    def __init__(self, registry: Registry[Any], entry: str) -> None:
        self._resolver = registry.resolver()
        self._entry = _BASE + entry
        self._origins: dict[str, str] = {}
        self._definitions: dict[str, Any] = {}

    def build(self, source: dict[str, Any]) -> dict[str, Any]:
        bundle: dict[str, Any] = self._rewrite(source, self._entry)
        if self._definitions:
            bundle["$defs"] = dict(sorted(self._definitions.items()))
        return bundle

    def _rewrite(self, node: Any, file: str) -> Any:
        if isinstance(node, list):
            return [self._rewrite(item, file) for item in node]
        if not isinstance(node, dict):
            return node
        rewritten: dict[str, Any] = {}
        for keyword, value in node.items():
            if keyword == "$ref":
                rewritten[keyword] = self._reference(value, file)
            elif keyword in _MAPS_OF_SCHEMAS and isinstance(value, dict):
                rewritten[keyword] = {k: self._rewrite(v, file) for k, v in value.items()}
            elif keyword in _DATA_KEYWORDS:
                rewritten[keyword] = value
            elif keyword != "$defs":
                rewritten[keyword] = self._rewrite(value, file)
        return rewritten

    def _reference(self, reference: Any, file: str) -> str:
        """A definition is named after its file, or after its key when it is part of one."""
        target_file, fragment = urldefrag(urljoin(file, str(reference)))
        target = f"{target_file}#{fragment}"
        if target == f"{self._entry}#":
            return "#"
        name = PurePosixPath(fragment).name or PurePosixPath(target_file).name.partition(".")[0]
        if name not in self._origins:
            self._origins[name] = target
            try:
                contents = self._resolver.lookup(target).contents
            except Unresolvable:
                raise ToolError(
                    f"{_shown(file)}: the $ref {reference!r} names nothing in {SOURCES}"
                ) from None
            self._definitions[name] = self._rewrite(contents, target_file)
        elif self._origins[name] != target:
            raise ToolError(
                f"{_shown(file)}: {_shown(target)} and {_shown(self._origins[name])} would both "
                f"be bundled as {name!r}; rename one"
            )
        return f"#/$defs/{name}"


def _without_identity(source: dict[str, Any]) -> dict[str, Any]:
    """Sources refer to each other by path, so an `$id` must not move their base."""
    return {key: value for key, value in source.items() if key not in ("$id", "$schema")}


def _name(folder: Path, path: Path) -> str:
    return path.relative_to(folder).as_posix()


def _shown(uri: str) -> str:
    return uri.replace(_BASE, f"{SOURCES}/", 1).removesuffix("#")
