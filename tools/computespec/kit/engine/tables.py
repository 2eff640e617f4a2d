"""The manifest's `[schemas.NAME]` tables: schemas, documents, tests and pages where they lie."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote as percent_encoded
from urllib.parse import unquote

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.fence import require_inside
from computespec.kit.base.globs import expand, expression, fits, literal
from computespec.kit.base.text import listed, quote, suggestion
from computespec.kit.base.trees import Unreadable
from computespec.kit.engine.bare import BareFamily, bare_family
from computespec.kit.engine.manifest import ACCEPT_FILE, NAME, Manifest
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.reading.folders import Walker, documents_in, has_known_suffix
from computespec.kit.schemas.sources import Sources, read_document, sources_from, split_location

_PATH_KEYS = ("valid", "invalid", "tests", "markdown")


class SchemaTable:
    """One table. Each path that it gives is relative to the working folder."""

    def __init__(self, manifest: Manifest, name: str, only: Iterable[str] = ()) -> None:
        """`only` limits a table with `{name}` to some of its names."""
        self.manifest = manifest
        self.name = name
        self.only = tuple(only)
        self._written = written = manifest.schemas[name]
        self._schemas: dict[str, ListedSchema] = {}
        self.root = os.path.relpath(manifest.path.parent)
        self.formats: bool = written.get("formats", False)
        self.direction: str = written.get("direction", "backward")
        self.allow_new_properties: bool = written.get("allow-new-properties", False)
        self.min_score: float | None = written.get("min-score")
        self.globs: list[str] = written.get("globs", [])
        # These two may hold `{name}`.
        self.file, self.fragment = self._split("schema")
        self.previous = self._split("previous") if "previous" in written else None

    @property
    def is_by_definition(self) -> bool:
        """Whether its schemas are all parts of one file."""
        return NAME in self.fragment and NAME not in self.file

    @property
    def has_tests(self) -> bool:
        return any(self._written.get(key) for key in ("valid", "invalid", "tests"))

    @property
    def accept_file(self) -> Path | None:
        path = Path(self.root, ACCEPT_FILE)
        return path if os.path.lexists(path) else None

    @cached_property
    def sources(self) -> Sources:
        resolve = []
        for each in self._written.get("resolve", ()):
            address, equals, path = each.rpartition("=") if "://" in each else ("", "", each)
            resolve.append(address + equals + self.path_of("resolve", path))
        return sources_from(self._written.get("dialect"), resolve)

    @cached_property
    def library(self) -> BareFamily:
        """The whole file of a table that `is_by_definition`, read once for all its schemas."""
        return bare_family(self.file, self.sources, formats=self.formats, library=True)

    @cached_property
    def names(self) -> list[str]:
        """All that `{name}` could stand for, longest first: files, folders or definitions."""
        if NAME in self.file:
            found = list(by_name(self.file, paths_like(self.file)))
        elif NAME in self.fragment:
            segments = by_name(self.fragment, self._pointers_like_the_fragment())
            found = [pointers.split(f"/{each}")[0] for each in segments]
        else:
            return []
        if not found:
            raise self.error("schema", "matches no file or definition")
        for name in self.only:
            if name not in found:
                raise ToolError(f"{self.name} has no schema {quote(name)}{suggestion(name, found)}")
        return sorted(set(found), key=lambda name: (-len(name), name))

    @cached_property
    def schemas(self) -> list["ListedSchema"]:
        """One for each name that has documents or tests, or for all if the table asks for none."""
        if not self.names:
            return [self.schema_named("")]
        names = set(self.names)
        if self.globs or any(key in self._written for key in _PATH_KEYS):
            names = {name for paths in self._paths.values() for name in paths}
            names.update(self._names_with_documents())
        if not names:
            raise self.error("globs", "matches no document, so the table holds no schema")
        return [self.schema_named(name) for name in sorted(self.only or names)]

    def schema_named(self, name: str) -> "ListedSchema":
        if name not in self._schemas:
            self._schemas[name] = ListedSchema(self, name)
        return self._schemas[name]

    def schema_for(self, path: str) -> "ListedSchema | None":
        """The schema whose `globs` a document fits. `path` is relative to the manifest's folder."""
        if not self.globs or not self._documents.match(path):
            return None
        if not self.names:
            return self.schema_named("")
        for name in self.names:
            if name in path and fits(path, [_filled(each, name) for each in self.globs]):
                return self.schema_named(name) if name in (self.only or [name]) else None
        raise self._orphan("globs", path)

    def paths(self, key: str, name: str) -> list[str]:
        """The files and folders that `valid`, `invalid`, `tests` or `markdown` names."""
        return self._paths[key].get(name, [])

    def path_of(self, key: str, written: str) -> str:
        """A pull request can edit the manifest, so no path in it may leave the work tree."""
        path = os.path.normpath(os.path.join(self.root, written))
        try:
            require_inside(path, named_by=str(self.manifest.path))
        except Unreadable as refusal:
            raise self.error(key, f"names {refusal}") from None
        return path

    def error(self, key: str, problem: str) -> ToolError:
        return self.manifest.error(("schemas", self.name, key), problem)

    @cached_property
    def _documents(self) -> re.Pattern[str]:
        return expression(tuple(each.replace(NAME, "*") for each in self.globs))

    def _split(self, key: str) -> tuple[str, str]:
        written = self._written[key]
        path, fragment = split_location(written, lambda each: os.path.lexists(self._at(each)))
        return self.path_of(key, path), unquote(fragment)

    def _at(self, written: str) -> str:
        return os.path.join(self.root, written)

    def _pointers_like_the_fragment(self) -> Iterator[str]:
        parent = self.fragment[: self.fragment.index(NAME)].rpartition("/")[0]
        try:
            members = pointers.resolve(read_document(self.file, self.sources).value, parent)
        except (LookupError, ValueError):
            members = None
        if not isinstance(members, dict):
            raise self.error("schema", f"names #{parent}, but {self.file} has no mapping there")
        rest = self.fragment[len(parent) + 1 :].partition("/")
        return (pointers.join(parent, key) + rest[1] + rest[2] for key in members)

    @cached_property
    def _paths(self) -> dict[str, dict[str, list[str]]]:
        found: dict[str, dict[str, list[str]]] = {key: {} for key in _PATH_KEYS}
        for key in _PATH_KEYS:
            for template in self._written.get(key, ()):
                by_path = self._owners(key, template)
                if not by_path:
                    raise self.error(key, f"has {quote(template)}, which matches nothing")
                for path, name in sorted(by_path.items()):
                    found[key].setdefault(name, []).append(self.path_of(key, path))
        return found

    def _owners(self, key: str, template: str) -> dict[str, str]:
        """For each path that a template matches, the name that it belongs to."""
        if NAME not in template:
            is_there = os.path.lexists(self._at(template))
            return dict.fromkeys([template] if is_there else expand(template, self.root), "")
        owners: dict[str, str] = {}
        matches = expand(template.replace(NAME, "*"), self.root)
        everything = "\n".join(matches)
        for name in self.names:
            for path in expand(_filled(template, name), self.root) if name in everything else ():
                owners.setdefault(path, name)
        for path in matches:
            if path not in owners and _holds_documents(self._at(path)):
                raise self._orphan(key, path)
        return owners

    def _names_with_documents(self) -> Iterator[str]:
        for file in Walker().walk(self.root) if self.globs else ():
            if schema := self.schema_for(file.name):
                yield schema.key

    def _orphan(self, key: str, path: str) -> ToolError:
        return self.error(key, f"matches {path}, but no schema in {self.file} has its name")


class ListedSchema:
    """One schema of a table, with `{name}` filled in."""

    def __init__(self, table: SchemaTable, key: str) -> None:
        self.table = table
        # What `{name}` stands for. It is empty in a table that has none.
        self.key = key
        # As `--family` takes it, such as `bom` or `message/Ping`.
        self.name = f"{table.name}/{key}" if key else table.name
        self.file = table.file.replace(NAME, key)
        self.location = self._location(table.file, table.fragment)
        self.previous = self._location(*table.previous) if table.previous else None

    @cached_property
    def family(self) -> BareFamily:
        """The schema itself, loaded. Raises `ToolError` if it cannot judge documents."""
        table = self.table
        if table.is_by_definition:
            return table.library.at(self.location.removeprefix(f"{self.file}#"))
        return bare_family(self.location, table.sources, formats=table.formats)

    def paths(self, key: str) -> list[str]:
        """Its `valid`, `invalid`, `tests` or `markdown`, as files and folders that exist."""
        return self.table.paths(key, self.key)

    def _location(self, file: str, fragment: str) -> str:
        fragment = fragment.replace(NAME, pointers.join("", self.key)[1:])
        encoded = percent_encoded(fragment, safe="/$~!&'()*+,;=:@")
        return file.replace(NAME, self.key) + (f"#{encoded}" if fragment else "")


class Choice(NamedTuple):
    """What `--family` picks from a manifest."""

    specification: Specification
    families: list[Family]
    tables: list[SchemaTable]

    @property
    def schemas(self) -> list[ListedSchema]:
        return [schema for table in self.tables for schema in table.schemas]


def choose(specification: Specification, names: Iterable[str] = ()) -> Choice:
    """The families and tables that are named, or all. `TABLE/NAME` is one schema of a table."""
    manifest = specification.manifest
    family_names: list[str] = []
    keys: dict[str, list[str]] = {}
    for name in names:
        table, _, key = name.partition("/")
        if table in manifest.schemas:
            if key and NAME not in manifest.schemas[table]["schema"]:
                raise ToolError(f"{table} is one schema, so it has none called {quote(key)}")
            keys.setdefault(table, []).append(key)
        elif table in manifest.families or not manifest.schemas:
            family_names.append(name)
        else:
            known = [*manifest.families, *manifest.schemas]
            hint = suggestion(table, known) or f"; choose from {listed(known)}"
            raise ToolError(f"no family or schema is called {quote(table)}{hint}")
    if not (keys or family_names):
        tables = [SchemaTable(manifest, name) for name in manifest.schemas]
        return Choice(specification, specification.families, tables)
    tables = [SchemaTable(manifest, name, only if all(only) else ()) for name, only in keys.items()]
    return Choice(specification, specification.select(family_names) if family_names else [], tables)


def _filled(template: str, name: str) -> str:
    return template.replace(NAME, literal(name))


def by_name(template: str, texts: Iterable[str]) -> dict[str, str]:
    """The texts that a template describes, by what `{name}` stands for. Without one, that is ""."""
    first, *others = map(re.escape, template.split(NAME))
    pattern = re.compile(first + ("([^/]+)" + r"(?:\1)".join(others) if others else "()"))
    return {match[1]: text for text in texts if (match := pattern.fullmatch(text))}


def paths_like(template: str) -> list[str]:
    """The paths that are there, of a template with `{name}` and no other wildcard."""
    return expand("*".join(map(literal, template.split(NAME))))


def _holds_documents(path: str) -> bool:
    if os.path.basename(path).startswith("."):
        return False
    return any(documents_in(path)) if os.path.isdir(path) else has_known_suffix(path)
