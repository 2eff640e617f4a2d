"""Opens the two sides of a comparison: a file, a pipe, a value or a file of a revision."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.history import Checkout, History
from computespec.kit.base.pipes import STANDARD_INPUT
from computespec.kit.base.text import quote
from computespec.kit.base.trees import DISK
from computespec.kit.compat.neighbours import files_with_ids
from computespec.kit.engine.bare import BareSchema, SchemaSource
from computespec.kit.reading.folders import has_known_suffix
from computespec.kit.schemas.documents import Origin, SchemaDocument
from computespec.kit.schemas.kubernetes import crd_versions
from computespec.kit.schemas.loading import LoadedSchema, load_document
from computespec.kit.schemas.recognition import container_of, require_schema
from computespec.kit.schemas.sources import Sources, read_document, split_location

SideSource = BareSchema | SchemaSource
_ON_DISK = Sources()


class Side(NamedTuple):
    document: SchemaDocument
    # The pointer or anchor of the schema in it, without the `#`.
    fragment: str = ""
    # Where the files that it refers to are.
    sources: Sources = _ON_DISK
    # Nobody can mend a release, so what is broken in it is taken as unknown.
    is_tolerant: bool = False
    # If the fragment has `{name}`, the only definitions that it is to stand for.
    only: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.document.name}#{self.fragment}" if self.fragment else self.document.name

    @property
    def has_its_fragment(self) -> bool:
        """False if the file has nothing at the pointer. An anchor is left for loading to find."""
        pointer = unquote(self.fragment.partition("/{")[0]) if self.fragment[:1] == "/" else ""
        try:
            pointers.resolve(self.document.value, pointer)
        except LookupError:
            return False
        return True

    def load(self) -> LoadedSchema:
        """Raises `ToolError` for a file that is no schema, which would accept everything."""
        entry, sources = self.document, self.sources
        if not self.fragment:
            require_schema(Origin(entry))
        while True:
            # Loading indexes a document, and the caller's has to stay as it is.
            document = SchemaDocument(entry.name, entry.value, entry.path, entry.reading)
            schema = load_document(document, self.fragment, sources, tolerant=self.is_tolerant)
            found = [
                each for each in files_with_ids(schema, sources) if each not in sources.resolve
            ]
            if not found:
                require_schema(schema.origin())
                return schema
            sources = sources._replace(resolve=[*sources.resolve, *found])


class Pairing(NamedTuple):
    """Two sides to compare. One is None for a schema that is new, or gone."""

    old: Side | None
    new: Side | None
    # What its ids start with: the path in the repository, when a file has an earlier self.
    label: str = ""
    notes: tuple[str, ...] = ()


class Sides(History):
    """Compare its sides inside the `with`, since they read their neighbours as they need them."""

    def __init__(self, sources: Sources = _ON_DISK) -> None:
        super().__init__()
        self.sources = sources
        self._has_standard_input = False

    def given(self, source: SideSource, name: str) -> Side:
        """Open what a caller gave. `name` is what messages call a value."""
        if isinstance(source, BareSchema):
            family = source.family
            return Side(family.loaded.documents[0], family.fragment, family.sources)
        if isinstance(source, str | os.PathLike):
            return self.named(os.fspath(source))
        return Side(SchemaDocument(name, source), "", self.sources)

    def named(self, argument: str) -> Side:
        """A path, `-` or `REV:path`, with or without a `#fragment`. A file of that name wins."""
        path, fragment = split_location(argument)
        if path == STANDARD_INPUT:
            if self._has_standard_input:
                raise ToolError("standard input can be only one of the two sides")
            self._has_standard_input = True
        revision, colon, within = path.partition(":")
        if not (revision and colon) or os.path.lexists(path):
            return Side(read_file(path, self.sources), fragment, self.sources)
        tree = self.checkout(revision)
        # As in git, a path is from the top unless it starts with a dot. One that is not there is
        # tried from the working folder, as the other side's is.
        here = os.path.abspath(within)
        start = here if within.startswith(("./", "../")) else os.path.join(tree.top, within)
        for each in filter(tree.holds, (start, here)):
            return self.side_in(tree, os.path.normpath(each), fragment)
        raise ToolError(f"{argument}: {quote(revision)} has no file {quote(within)}")

    def against(self, revision: str, arguments: list[str]) -> list[Pairing]:
        """Pair each file with itself as a revision has it."""
        places = {each: split_location(each) for each in arguments}
        earlier = {each: self.earlier(revision, path) for each, (path, _) in places.items()}
        renamed = {each.path for each in earlier.values() if each.is_renamed}
        accounted = {each.path for each in earlier.values()}
        pairings = []
        for argument, (path, fragment) in places.items():
            tree, then, name, is_renamed = earlier[argument]
            label = name + argument.removeprefix(path)
            new = self.named(argument) if os.path.lexists(path) else None
            old = self.side_in(tree, then, fragment) if then else None
            if old and new:
                notes = (f"{path} is taken to be {old.document.name}, renamed",) * is_renamed
                pairings.append(Pairing(_same_version(old, new), new, label, notes))
            elif new:
                pairings += [Pairing(None, new, label), *self._replaced(tree, path, accounted)]
            elif then not in renamed:
                pairings.append(Pairing(old, None, label))
        return pairings

    def is_schema(self, argument: str, revisions: list[str]) -> bool:
        """False for a file that plainly is no schema, and was none in any of the revisions."""
        path = split_location(argument)[0]
        if not has_known_suffix(path):
            return False
        if os.path.lexists(path) and _may_be_schema(read_file(path, self.sources)):
            return True
        earlier = (self.earlier(each, path) for each in revisions)
        sides = (self.side_in(each.tree, each.path, "") for each in earlier if each.path)
        return any(_may_be_schema(each.document) for each in sides)

    def side_in(self, tree: Checkout, path: str, fragment: str) -> Side:
        """Open a file of a revision, which takes the `--resolve` paths from there too."""
        added = [each if DISK.is_piped(each) else tree.spelt(each) for each in self.sources.resolve]
        sources = self.sources._replace(
            tree=tree,
            # A folder that is newer than the revision has nothing to add to it.
            resolve=[each for each in added if DISK.is_piped(each) or tree.holds(each)],
            mirrors={url: tree.spelt(each) for url, each in self.sources.mirrors.items()},
            shown=tree.shown,
        )
        return Side(read_document(path, sources), fragment, sources, is_tolerant=True)

    def _replaced(self, tree: Checkout, path: str, accounted: set[str | None]) -> list[Pairing]:
        """The lost schemas of a new file's folder or name, since it may be one, rewritten."""
        fresh, found = Path(path).resolve(), []
        for gone in self.gone(tree, str(fresh.parent)):
            is_near = Path(gone).parent == fresh.parent or Path(gone).stem == fresh.stem
            if is_near and gone not in accounted:
                accounted.add(gone)
                with suppress(ToolError):
                    (old := self.side_in(tree, gone, "")).load()
                    note = f"if {path} replaces {old.name}, give those two as OLD and NEW"
                    found.append(Pairing(old, None, os.path.relpath(gone, tree.top), (note,)))
        return found


def read_file(path: str, sources: Sources = _ON_DISK) -> SchemaDocument:
    """Read a file, or a pipe such as `<(git show main:schema.json)`."""
    with DISK.taking_pipes([path]):
        return read_document(path, sources)


def _may_be_schema(document: SchemaDocument) -> bool:
    """An API description counts, since it holds schemas and must not pass in silence."""
    try:
        require_schema(Origin(document))
    except ToolError:
        return container_of(document.value) is not None
    return isinstance(document.value, dict | bool)


def _same_version(old: Side, new: Side) -> Side:
    """A pointer into a CRD means a version, wherever in the list that was."""
    for now in crd_versions(new.document.value):
        if "/versions/" in now.entry and f"{new.fragment}/".startswith(f"{now.entry}/"):
            for then in crd_versions(old.document.value):
                if (then.group, then.kind, then.name) == (now.group, now.kind, now.name):
                    return old._replace(fragment=new.fragment.replace(now.entry, then.entry, 1))
            advice = "name the whole file, to compare its versions by name"
            raise ToolError(f"{old.document.name}: has no version {quote(now.name)}; {advice}")
    return old
