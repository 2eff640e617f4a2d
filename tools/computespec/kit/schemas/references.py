"""Where each reference leads: within a file, to a neighbour, or to a known `$id`. No fetching."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from typing import Any
from urllib.parse import quote as escape
from urllib.parse import unquote

from uritools import isrelpath

from computespec.kit.base import pointers
from computespec.kit.base.errors import NotFetched, ToolError
from computespec.kit.base.pipes import STANDARD_INPUT
from computespec.kit.base.text import listed, quote
from computespec.kit.base.values import same_json
from computespec.kit.schemas import addresses
from computespec.kit.schemas.documents import (
    RECURSIVE,
    Flaw,
    FlawError,
    Origin,
    Resource,
    SchemaDocument,
)
from computespec.kit.schemas.drafts import (
    LATEST,
    Draft,
    draft_at,
    draft_named,
    draft_within,
)
from computespec.kit.schemas.metaschemas import (
    OFFICIAL,
    draft_described_by,
    official_document,
    require_known_vocabularies,
)
from computespec.kit.schemas.recognition import require_schema
from computespec.kit.schemas.sources import (
    SUFFIXES,
    Sources,
    read_document,
)

REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")
# By name, the outermost dynamic anchor on the way to a subschema.
DynamicScope = tuple[tuple[str, Origin], ...]


class Resolver:
    """One schema file, and those that it leads to, each read when it is first needed."""

    def __init__(self, sources: Sources, entry: SchemaDocument) -> None:
        self._sources = sources
        self._dialect = None if sources.dialect is None else draft_named(sources.dialect)
        self._default_draft = self._dialect or draft_within(entry.value) or LATEST
        self._by_path: dict[str, SchemaDocument] = {}
        self._dialects_being_read: set[str] = set()
        # Those that the schema was found to use, the entry first.
        self.documents: list[SchemaDocument] = []
        for path in sources.resolve:
            if self._sources.kind(path) == "missing":
                raise ToolError(f"{sources.shown(path)}: no such file or folder")
        self._texts_in = cache(sources.texts_in)
        # The files that are somebody else's: official ones, and those under `--resolve`.
        self.borrowed: set[SchemaDocument] = set()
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
        """The target of a reference, or its address if no known file has that.

        Raises `FlawError` for one that is broken.
        """
        here = holder.at(keyword)

        def broken(problem: str) -> FlawError:
            where = f"the {keyword} {quote(reference)} at {holder.pointer or 'the root'}"
            return FlawError(Flaw("broken-ref", here, f"{where} {problem}"))

        if not isinstance(reference, str):
            problem = f"not a schema at {here.pointer}: {quote(reference)} is not a string"
            raise FlawError(Flaw("metaschema", here, problem))
        written, fragment = addresses.split_fragment(reference)
        try:
            resource = self._resource(holder, written)
        except NotFetched:
            raise
        except ToolError as error:
            raise broken(f"cannot be followed: {error}") from None
        if isinstance(resource, str):
            if isrelpath(written) and not addresses.has_host(resource):
                raise broken("names another file, which is not there")
            return f"{resource}#{reference.partition('#')[2]}".removesuffix("#")
        document = resource.origin.document
        # Generators write a pointer as an `$id`. No reference is looked up by that.
        rivals = [] if fragment[:1] == "/" else document.rivals(f"{resource.address}#{fragment}")
        if rivals := rivals or (document.rivals(resource.address) if written else []):
            places = listed((each.pointer or "the root" for each in rivals), "and")
            raise broken(f"is ambiguous: in {document.name}, {places} differ and have that name")
        target = _within(resource, fragment)
        if target is None:
            raise broken(f"names nothing in {document.name}")
        if not isinstance(target.value, dict | bool):
            raise broken(f"names something in {document.name} that is no schema")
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
            if self._sources.kind(path) == "file":
                return self._neighbour(path, address, base).scope().resource
        return (
            _claimant(self.documents, base, address)
            or self._added(base, address)
            or self._official(address)
            or self._added_by_path(base, address)
            or self._beside(base, address)
        )

    def _neighbour(self, path: str, address: str, base: Resource) -> SchemaDocument:
        if known := self._by_path.get(os.path.abspath(path)):
            return known
        # Relative to a URN, two different files could come out with one address.
        own_address = address if addresses.has_host(address) else _address_of(path)
        # A schema from a pipe or a program counts as one in the working folder.
        named_by = base.origin.document.path or STANDARD_INPUT
        return self._admit(read_document(path, self._sources, named_by), own_address)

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

    def _take_up(self, claim: Resource, base: Resource, address: str) -> Resource | None:
        """Use a file that was only glanced at, looking up a `$schema` of its own only now."""
        glanced = claim.origin.document
        document = SchemaDocument(glanced.name, glanced.value, glanced.path, glanced.reading)
        return _claim(self._admit(document, _address_of(glanced.path or "")), base, address)

    def _added(self, base: Resource, address: str) -> Resource | None:
        claim = _claimant(self._added_documents, base, address)
        if found := claim and self._take_up(claim, base, address):
            self.borrowed.add(found.origin.document)
        return found

    def _beside(self, base: Resource, address: str) -> Resource | None:
        """Find a file by its `$id` in the folder of the referring file, or of the entry."""
        name = re.escape(posixpath.basename(address.rstrip("/")).encode(errors="replace"))
        may_claim = re.compile(rb"""id["']?\s*[:=]\s*["']?[^\s"']*""" + name).search
        paths = (each.path for each in (base.origin.document, self.entry))
        documents = []
        for folder in dict.fromkeys(posixpath.dirname(each) for each in paths if each):
            for path, text in self._texts_in(folder).items():
                if may_claim(text) and os.path.abspath(path) not in self._by_path:
                    # A folder may also hold what is no schema.
                    with suppress(ToolError):
                        require_schema(Origin(document := self._glance_at(path)))
                        documents.append(document)
        claim = _claimant(documents, base, address)
        return claim and self._take_up(claim, base, address)

    def _glance_at(self, path: str) -> SchemaDocument:
        """Read a file and find its `$id`s, without making it part of the schema."""
        document = read_document(path, self._sources)
        document.index(_address_of(path), self._default_draft, self._known_draft)
        return document

    def _added_by_path(self, base: Resource, address: str) -> Resource | None:
        """Find, in an added folder, a file with no `$id` whose path there is the address's."""
        within = unquote(address.partition("//")[2].partition("/")[2]).lstrip("/")
        for folder in self._sources.resolve if addresses.has_host(address) else ():
            path = posixpath.join(folder, within)
            if ".." not in within.split("/") and self._sources.kind(path) == "file":
                root = read_document(path, self._sources).value
                if not isinstance(root, dict) or root.keys().isdisjoint(("$id", "id")):
                    self.borrowed.add(document := self._neighbour(path, address, base))
                    return document.scope().resource
        return None

    @cached_property
    def _added_documents(self) -> list[SchemaDocument]:
        found = []
        for top in self._sources.resolve:
            in_folder = self._sources.kind(top) == "folder"
            for path in self._sources.files_beneath(top) if in_folder else [top]:
                try:
                    found.append(self._glance_at(path))
                except ToolError:
                    # A folder may also hold what is no schema, such as tests of bad syntax.
                    if not in_folder:
                        raise
        return found

    def _official(self, address: str) -> Resource | None:
        if document := official_document(address):
            self.borrowed.add(document)
            return self._admit(document, address).scope().resource
        return None

    def _admit(self, document: SchemaDocument, address: str) -> SchemaDocument:
        self.documents.append(document)
        if document.path is not None:
            self._by_path[os.path.abspath(document.path)] = document
        own = None if document is self.entry else draft_within(document.value)
        document.index(address, own or self._default_draft, self._draft_of)
        return document

    def _draft_of(self, dialect: Origin) -> Draft:
        """The draft for a `$schema`, which may name a metaschema of the author's own."""
        name = dialect.value
        if draft := draft_at(name):
            return draft
        if name not in self._dialects_being_read and not name.startswith(OFFICIAL):
            self._dialects_being_read.add(name)
            written, _ = addresses.split_fragment(name)
            found = self._resource(dialect, written)
            self._dialects_being_read.remove(name)
            if isinstance(found, Resource) and found.origin.document is not dialect.document:
                if self._dialect is None:
                    require_known_vocabularies(dialect, found.origin)
                return draft_described_by(found.origin)
        if self._dialect is None:
            raise dialect.error(
                f"its $schema is {quote(name)}; only drafts from 4 to 2020-12 are read"
            )
        return self._dialect

    def _known_draft(self, dialect: Origin) -> Draft:
        return draft_at(dialect.value) or self._default_draft


def entered(dynamic: DynamicScope, resource: Resource) -> DynamicScope:
    """The scope with a resource's dynamic anchors added. Those already in it win."""
    if not resource.dynamic_anchors:
        return dynamic
    return tuple(sorted((resource.dynamic_anchors | dict(dynamic)).items()))


def _claimant(documents: Iterable[SchemaDocument], base: Resource, address: str) -> Resource | None:
    """The resource among these files that has an address. Refuses two that differ."""
    claims = [found for each in documents if (found := _claim(each, base, address))]
    for rival in claims[1:]:
        if not same_json(rival.origin.value, claims[0].origin.value):
            both = f"{claims[0].origin.file} and {rival.origin.file}"
            raise ToolError(f"{both} differ, and both have the $id {quote(address)}")
    return next(iter(claims), None)


def _claim(document: SchemaDocument, base: Resource, address: str) -> Resource | None:
    """The resource of a file that has an address, as a reference from `base` sees it."""
    if address in document.resources or not isinstance(document.value, dict):
        return document.resources.get(address)
    # A relative `$id` is a name, wherever its file is kept.
    name = document.value.get("$id", document.value.get("id"))
    if isinstance(name, str) and (name := name.partition("#")[0]):
        return document.scope().resource if addresses.join(base.address, name) == address else None
    return None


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
