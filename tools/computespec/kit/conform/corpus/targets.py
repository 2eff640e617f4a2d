"""Which part of a schema file a test is for. A part is named by its pointer in that file."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.globs import expand
from computespec.kit.base.text import quote, suggestion
from computespec.kit.base.values import mapping_at, same_json
from computespec.kit.conform.corpus.sourcemeta import Group, TestFile
from computespec.kit.engine.bare import BareFamily
from computespec.kit.reading.by_suffix import read_by_suffix
from computespec.kit.reading.folders import has_known_suffix
from computespec.kit.schemas import addresses
from computespec.kit.schemas.documents import Origin, Resource
from computespec.kit.schemas.recognition import definitions
from computespec.kit.schemas.sources import split_location

NAME = "{name}"
_GLOB = re.compile(r"\*\*/|\*|\?|\[[^]]*\]|\{[^}]*\}")


class NamedPath(str):
    """A path of the tests of one definition."""

    name: str

    def __new__(cls, path: str, name: str) -> "NamedPath":
        named = super().__new__(cls, path)
        named.name = name
        return named


class Parts:
    """The parts that a run is about: one that was named, a library's definitions, or any."""

    def __init__(self, family: BareFamily) -> None:
        self._family = family
        self._file = family.loaded.documents[0]
        self.is_by_name = NAME in family.fragment or (family.is_library and not family.fragment)
        # The part that takes the tests which name none.
        self.default = None if self.is_by_name else family.loaded.origin().pointer

    @cached_property
    def definitions(self) -> dict[str, str]:
        """By name, the pointer of each. Of two with one name, the outer."""
        before, marker, after = unquote(self._family.fragment).partition(NAME)
        if not marker:
            every = definitions(Origin(self._file))
            inner_first = sorted(every, key=lambda each: -each.pointer.count("/"))
            return {each.last_segment: each.pointer for each in inner_first}
        holder = before.rpartition("/")[0]
        end, slash, rest = after.partition("/")
        shape = re.compile(f"{re.escape(before)}(.+){re.escape(end)}")
        keys = mapping_at(self._file.value, *pointers.split(holder))
        matches = [found for key in keys if (found := shape.fullmatch(pointers.join(holder, key)))]
        if not matches:
            raise ToolError(f"{self._family.path}: has nothing at {quote('#' + before + marker)}")
        return {pointers.split(f"/{each[1]}")[0]: each[0] + slash + rest for each in matches}

    def tops(self, given: str) -> Iterator[tuple[str, str | None]]:
        """Each file or folder that a path or a glob names, and the part that its `{name}` picks."""
        if isinstance(given, NamedPath):
            yield given, self._definition(given.name, given)
            return
        if os.path.lexists(given) or not _GLOB.search(given):
            yield given, None
            return
        found = [
            path
            for path in expand(given.replace(NAME, "*"))
            if os.path.isdir(path) or has_known_suffix(path)
        ]
        if not found:
            raise ToolError(f"{given}: matches no file")
        for path in found:
            name = _name_in(path, given)
            yield path, None if name is None else self._definition(name, path)

    def of_file(self, path: str) -> str:
        """In a library, the definition that the nearest folder, or else the file, is named for."""
        if self.default is not None:
            return self.default
        folders = reversed(Path(os.path.abspath(path)).parent.parts)
        for name in map(unquote, (*folders, Path(path).stem)):
            if name in self.definitions:
                return self.definitions[name]
        raise ToolError(
            f"{path}: {self._family.path} is a library of definitions, and none has the name of "
            "this file or its folder; name the part as FILE#/pointer"
        )

    def of_group(self, file: TestFile, group: Group, named: str | None = None) -> list[str]:
        """The parts that a group of tests is for. There are none if it is for other schemas."""
        if group.targets:
            found = [self._targeted(file, f"{group.pointer}/target", t) for t in group.targets]
        elif group.schema is None:
            found = [self.of_file(file.path) if named is None else named]
        elif reference := _lone_reference(group.schema):
            found = [self._targeted(file, f"{group.pointer}/schema", reference)]
        else:
            found = [self._spelt_as(group.schema)]
        only = self.default if self._family.fragment else None
        return [part for part in dict.fromkeys(found) if part is not None and only in (None, part)]

    def _definition(self, name: str, path: str) -> str:
        if name not in self.definitions:
            lack = f"{self._family.path} has no definition {quote(name)}"
            raise ToolError(f"{path}: {lack}{suggestion(name, self.definitions)}")
        return self.definitions[name]

    def _targeted(self, file: TestFile, at: str, target: str) -> str | None:
        folder = os.path.dirname(file.path)
        path, fragment = split_location(os.path.join(folder, target))
        resource = self._resource(file, at, target.partition("#")[0], path)
        if resource is None:
            return None
        fragment = unquote(fragment)
        origin = resource.anchors.get(fragment) or resource.origin.at(*pointers.split(fragment))
        try:
            is_schema = isinstance(origin.value, dict | bool)
        except LookupError:
            is_schema = False
        if is_schema and (fragment[:1] in ("", "/") or fragment in resource.anchors):
            return origin.pointer
        raise file.error(at, f"{self._family.path} has no schema at {quote('#' + fragment)}")

    def _resource(self, file: TestFile, at: str, address: str, path: str) -> Resource | None:
        own = self._file.scope().resource
        for spelling in (path, unquote(path)):
            if os.path.isfile(spelling):
                return own if self._is_the_schema(spelling) else None
        if urlsplit(address).scheme:
            return self._file.resources.get(addresses.join(own.address, address))
        if not address or address in map(mapping_at(self._file.value).get, ("$id", "id")):
            return own
        raise file.error(at, f"there is no file {quote(address)} for these tests to be put to")

    def _is_the_schema(self, path: str) -> bool:
        if self._file.path is not None:
            return os.path.realpath(path) == os.path.realpath(self._file.path)
        # A schema from a pipe or a program is known by its content.
        return same_json(read_by_suffix(Path(path).read_bytes(), path).value, self._file.value)

    def _spelt_as(self, schema: Any) -> str | None:
        for part in (self.default or "", *self.definitions.values()):
            written = pointers.resolve(self._file.value, part)
            if same_json(_without_dialect(schema, written), _without_dialect(written, schema)):
                return part
        return None


def _name_in(path: str, template: str) -> str | None:
    """What stands in a path where the template has its first `{name}`."""
    template = os.path.normpath(template)
    if NAME not in template:
        return None
    before, after = (
        ".*?".join(map(re.escape, _GLOB.split(side))) for side in template.split(NAME, 1)
    )
    found = re.fullmatch(f"{before}([^/]+){after}", path)
    return unquote(found[1]) if found else None


def _lone_reference(schema: Any) -> str | None:
    is_lone = isinstance(schema, dict) and schema.keys() - {"$schema"} == {"$ref"}
    return schema["$ref"] if is_lone and isinstance(schema["$ref"], str) else None


def _without_dialect(schema: Any, other: Any) -> Any:
    """Two schemas differ by `$schema` only if both have one."""
    if isinstance(schema, dict) and "$schema" not in mapping_at(other):
        return {keyword: value for keyword, value in schema.items() if keyword != "$schema"}
    return schema
