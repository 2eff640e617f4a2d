"""Where each reference leads: within a file, to a neighbour, or to a known `$id`. No fetching."""

import os
import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import quote as escape
from urllib.parse import unquote

from uritools import isrelpath

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.pipes import STANDARD_INPUT
from computespec.kit.base.text import quote
from computespec.kit.base.trees import DISK, Tree
from computespec.kit.reading import JSON
from computespec.kit.schemas import addresses
from computespec.kit.schemas.documents import RECURSIVE, Origin, Resource, SchemaDocument
from computespec.kit.schemas.drafts import (
    Draft,
    draft_at,
    draft_named,
    draft_within,
    with_vocabularies,
)

REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")
# By name, the outermost dynamic anchor on the way to a subschema.
DynamicScope = tuple[tuple[str, Origin], ...]

# What `--resolve` takes, or several of them: a file, a folder, or `URL=FOLDER`.
Resolve = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

SUFFIXES = (".json", ".yaml", ".yml")
_OFFICIAL = ("http://json-schema.org/", "https://json-schema.org/")


class Sources(NamedTuple):
    """Where a schema's files are, and how to read them."""

    # The disk, or a git revision.
    tree: Tree = DISK
    # The draft of a schema that names none, or none that is known.
    dialect: str | None = None
    # More files and folders, known by their `$id`.
    resolve: Sequence[str] = ()
    # Folders that stand for addresses, by the address's beginning, for files that have no `$id`.
    mirrors: Mapping[str, str] = {}
    # From a path to what messages call the file.
    shown: Callable[[str], str] = str


def sources_from(dialect: str | None = None, resolve: Resolve = ()) -> Sources:
    """The `Sources` on disk that `--dialect` and `--resolve` describe."""
    paths, mirrors = [], {}
    for each in [resolve] if isinstance(resolve, str | os.PathLike) else resolve:
        given = os.fspath(each)
        address, _, folder = given.partition("=")
        if "://" in address and folder:
            if not os.path.isdir(folder):
                raise ToolError(f"{folder}: no such folder")
            mirrors[address.removesuffix("/") + "/"] = folder
        else:
            paths.append(given)
    return Sources(dialect=dialect, resolve=paths, mirrors=mirrors)


def split_location(
    location: str, exists: Callable[[str], bool] = os.path.lexists
) -> tuple[str, str]:
    """Split `FILE#fragment` at the first `#` that is not part of an existing file's name."""
    cuts = [index for index, character in enumerate(location) if character == "#"]
    ends = (end for end in (len(location), *cuts) if exists(location[:end]))
    end = next(ends, cuts[0] if cuts else len(location))
    return location[:end], location[end + 1 :]


class Resolver:
    """One schema file, and those that it leads to, each read when it is first needed."""

    def __init__(self, sources: Sources, entry: SchemaDocument) -> None:
        self._sources = sources
        self._dialect = None if sources.dialect is None else draft_named(sources.dialect)
        self._default_draft = self._dialect or draft_within(entry.value)
        self._by_path: dict[str, SchemaDocument] = {}
        self._dialects_being_read: set[str] = set()
        # Those that the schema was found to use, the entry first.
        self.documents: list[SchemaDocument] = []
        for path in sources.resolve:
            if self._kind(path) == "missing":
                raise ToolError(f"{sources.shown(path)}: no such file or folder")
        self.entry = entry
        self._admit(entry, _address_of(entry.path or "/schema"))
        self._default_draft = entry.scope().draft

    def select(self, fragment: str) -> Origin:
        """The subschema of the entry file at a pointer or an anchor, given without its `#`."""
        origin = _within(self.entry.scope().resource, unquote(fragment))
        if origin is None:
            raise ToolError(f"{self.entry.name}: has nothing at {quote('#' + fragment)}")
        if origin.pointer:
            self.entry.index_beneath(origin.pointer, self._draft_of)
        return origin

    def follow(
        self, holder: Origin, keyword: str, reference: Any, dynamic: DynamicScope
    ) -> Origin | str:
        """The target of a subschema's reference, or its address if no known file has that."""

        def error(problem: str) -> ToolError:
            where = f"the {keyword} {quote(reference)} at {holder.pointer or 'the root'}"
            return holder.at(keyword).error(f"{where} {problem}")

        if not isinstance(reference, str):
            here = holder.at(keyword)
            raise here.error(f"not a schema at {here.pointer}: {quote(reference)} is not a string")
        written, fragment = addresses.split_fragment(reference)
        resource = self._resource(holder, written)
        if isinstance(resource, str):
            if isrelpath(written) and not addresses.has_host(resource):
                raise error("names another file, which is not there")
            return f"{resource}#{reference.partition('#')[2]}".removesuffix("#")
        target = _within(resource, fragment)
        if target is None:
            raise error(f"names nothing in {resource.origin.file}")
        name = RECURSIVE if keyword == "$recursiveRef" else fragment or None
        if keyword != "$ref" and name in resource.dynamic_anchors:
            return dict(dynamic).get(name, target)
        return target

    def _resource(self, holder: Origin, written: str) -> Resource | str:
        document = holder.document
        base = document.scope(holder.pointer).resource
        address = addresses.join(base.address, written) if written else base.address
        if address == base.address:
            return base
        # The entry comes before a neighbour, which may be another version of it.
        found = document.resources.get(address) or self.entry.resources.get(address)
        return found or self._elsewhere(base, written, address) or address

    def _elsewhere(self, base: Resource, written: str, address: str) -> Resource | None:
        for path in self._candidate_paths(base, written, address):
            if self._kind(path) == "file":
                return self._neighbour(path, address).scope().resource
        for document in self.documents:
            if address in document.resources:
                return document.resources[address]
        return self._added(address) or self._official(address) or self._added_by_path(address)

    def _neighbour(self, path: str, address: str) -> SchemaDocument:
        if known := self._by_path.get(os.path.abspath(path)):
            return known
        # Relative to a URN, two different files could come out with one address.
        own_address = address if addresses.has_host(address) else _address_of(path)
        return self._admit(read_document(path, self._sources), own_address)

    def _candidate_paths(self, base: Resource, written: str, address: str) -> Iterator[str]:
        document = base.origin.document
        paths, mirrors = [], []
        is_plain = base.origin == Origin(document) and isrelpath(written)
        if document.path is not None and is_plain:
            paths.append(posixpath.join(posixpath.dirname(document.path), unquote(written)))
        else:
            # A file in a subfolder may name one that is only beneath the entry's base.
            for each in (document, self.entry):
                own_base = addresses.folder(each.scope().resource.address)
                if own_base and each.path is not None:
                    mirrors.append((own_base, posixpath.dirname(each.path)))
        for start, folder in (*mirrors, *self._sources.mirrors.items()):
            if address.startswith(start):
                rest = unquote(address.removeprefix(start)).lstrip("/")
                paths.append(posixpath.join(folder, rest))
        for path in map(posixpath.normpath, paths):
            yield path
            # An `$id` often leaves out the suffix that the file has.
            yield from (path + suffix for suffix in SUFFIXES)

    def _added(self, address: str) -> Resource | None:
        claims = [each for each in self._added_documents if address in each.resources]
        if not claims:
            return None
        if rivals := [each for each in claims if each.value != claims[0].value]:
            both = f"{claims[0].name} and {rivals[0].name}"
            raise ToolError(f"{both} differ, and both have the $id {quote(address)}")
        path = claims[0].path or ""
        # Indexed afresh, since only now is it worth looking up a `$schema` of its own.
        document = SchemaDocument(claims[0].name, claims[0].value, path, claims[0].reading)
        return self._admit(document, _address_of(path)).resources.get(address)

    def _added_by_path(self, address: str) -> Resource | None:
        """Find, in an added folder, a file with no `$id` whose path there is the address's."""
        within = unquote(address.partition("//")[2].partition("/")[2]).lstrip("/")
        for folder in self._sources.resolve if addresses.has_host(address) else ():
            path = posixpath.join(folder, within)
            if ".." not in within.split("/") and self._kind(path) == "file":
                root = read_document(path, self._sources).value
                if not isinstance(root, dict) or root.keys().isdisjoint(("$id", "id")):
                    return self._neighbour(path, address).scope().resource
        return None

    @cached_property
    def _added_documents(self) -> list[SchemaDocument]:
        found = []
        for top in self._sources.resolve:
            in_folder = self._kind(top) == "folder"
            for path in self._files_beneath(top) if in_folder else [top]:
                try:
                    document = read_document(path, self._sources)
                    document.index(_address_of(path), self._default_draft, self._known_draft)
                    found.append(document)
                except ToolError:
                    # A folder may also hold what is no schema, such as tests of bad syntax.
                    if not in_folder:
                        raise
        return found

    def _files_beneath(self, folder: str) -> Iterator[str]:
        for entry in self._sources.tree.walk(folder, lambda each: "/." not in f"/{each.name}"):
            if entry.kind != "folder" and entry.name.endswith(SUFFIXES):
                yield entry.path

    def _official(self, address: str) -> Resource | None:
        if not address.startswith(_OFFICIAL):
            return None
        from jsonschema_specifications import REGISTRY  # type: ignore[import-untyped]

        for known in (start + address.partition(".org/")[2] for start in _OFFICIAL):
            if known in REGISTRY:
                document = SchemaDocument(known, REGISTRY.contents(known))
                return self._admit(document, address).scope().resource
        return None

    def _admit(self, document: SchemaDocument, address: str) -> SchemaDocument:
        self.documents.append(document)
        if document.path is not None:
            self._by_path[os.path.abspath(document.path)] = document
        document.index(address, self._default_draft, self._draft_of)
        return document

    def _draft_of(self, dialect: Origin) -> Draft:
        """The draft for a `$schema`, which may name a metaschema of the author's own."""
        name = dialect.value
        if draft := draft_at(name):
            return draft
        if name not in self._dialects_being_read and not name.startswith(_OFFICIAL):
            self._dialects_being_read.add(name)
            written, _ = addresses.split_fragment(name)
            found = self._resource(dialect, written)
            self._dialects_being_read.remove(name)
            if isinstance(found, Resource) and found.origin.document is not dialect.document:
                return _draft_described_by(found.origin)
        if self._dialect is None:
            raise dialect.error(
                f"its $schema is {quote(name)}; only drafts from 4 to 2020-12 are read"
            )
        return self._dialect

    def _known_draft(self, dialect: Origin) -> Draft:
        return draft_at(dialect.value) or self._default_draft

    def _kind(self, path: str) -> str:
        if DISK.is_piped(path):
            return "file"
        tree = self._sources.tree
        real = tree.resolve(os.path.abspath(path))
        return "missing" if real is None else tree.kind(real)


def read_document(path: str, sources: Sources) -> SchemaDocument:
    data = sources.tree.read(path, JSON.largest + 1)
    if not DISK.is_piped(path):
        return SchemaDocument.parse(sources.shown(path), path, data)
    name = "<stdin>" if path == STANDARD_INPUT else path
    # An empty YAML file is `null`, and the usual cause is a command that failed.
    if not data.strip():
        raise ToolError(f"{name}: is empty")
    document = SchemaDocument.parse(name, name, data)
    # The working folder's files may be of some other version, so they are no neighbours.
    document.path = None
    return document


def entered(dynamic: DynamicScope, resource: Resource) -> DynamicScope:
    """The scope with a resource's dynamic anchors added. Those already in it win."""
    if not resource.dynamic_anchors:
        return dynamic
    return tuple(sorted((resource.dynamic_anchors | dict(dynamic)).items()))


def _within(resource: Resource, fragment: str) -> Origin | None:
    if fragment and not fragment.startswith("/"):
        return resource.anchors.get(fragment)
    target = resource.origin.at(*pointers.split(fragment))
    try:
        pointers.resolve(target.document.value, target.pointer)
    except (LookupError, ValueError):
        return None
    return target


def _address_of(path: str) -> str:
    return addresses.join("file://", escape(os.fsencode(os.path.abspath(path))))


def _draft_described_by(metaschema: Origin) -> Draft:
    draft = metaschema.document.scope(metaschema.pointer).draft
    root: Any = metaschema.value
    vocabularies = root.get("$vocabulary") if isinstance(root, dict) else None
    if draft.year >= 2019 and isinstance(vocabularies, dict):
        return with_vocabularies(draft, vocabularies)
    return draft
