"""Opens the two sides of a comparison: a file, standard input, a pipe or a file of a revision."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from typing import BinaryIO, NamedTuple

from computespec.kit.base.commits import Commit
from computespec.kit.base.errors import ToolError
from computespec.kit.base.git import git
from computespec.kit.base.pipes import STANDARD_INPUT, is_pipe
from computespec.kit.base.text import quote
from computespec.kit.base.trees import DISK, Kind, Tree
from computespec.kit.engine.bare import BareSchema, SchemaSource
from computespec.kit.schemas.documents import SchemaDocument
from computespec.kit.schemas.references import Sources, read_document, split_location

SideSource = BareSchema | SchemaSource
_ON_DISK = Sources()


class Side(NamedTuple):
    document: SchemaDocument
    # The pointer or anchor of the schema in it, without the `#`.
    fragment: str = ""
    # Where the files that it refers to are.
    sources: Sources = _ON_DISK
    # From the top of its repository, with the fragment, when it is compared with a revision.
    path_in_repository: str = ""

    @property
    def name(self) -> str:
        return f"{self.document.name}#{self.fragment}" if self.fragment else self.document.name


class Sides(ExitStack):
    """Compare its sides inside the `with`, since they read their neighbours as they need them."""

    def __init__(self, sources: Sources = _ON_DISK) -> None:
        super().__init__()
        self._sources = sources
        self._revisions: dict[tuple[str, str], Sources] = {}
        self._has_standard_input = False

    def given(self, source: SideSource, name: str) -> Side:
        """Open what a caller gave. `name` is what messages call a value."""
        if isinstance(source, BareSchema):
            family = source.family
            entry = family.loaded.documents[0]
            # Loading indexes a document, and the caller's schema has to stay as it is.
            document = SchemaDocument(entry.name, entry.value, entry.path, entry.reading)
            return Side(document, family.fragment, family.sources)
        if isinstance(source, str | os.PathLike):
            return self.named(os.fspath(source))
        return Side(SchemaDocument(name, source), "", self._sources)

    def named(self, argument: str) -> Side:
        """A path, `-` or `REV:path`, with or without a `#fragment`. A file of that name wins."""
        path, fragment = split_location(argument)
        if path == STANDARD_INPUT:
            if self._has_standard_input:
                raise ToolError("standard input can be only one of the two sides")
            self._has_standard_input = True
        revision, colon, within = path.partition(":")
        if not (revision and colon) or os.path.lexists(path):
            return Side(read_file(path, self._sources), fragment, self._sources)
        top = _top_of(".")
        sources = self._revision(top, revision)
        # As in git, a path is from the top unless it starts with a dot. One that is not there is
        # tried from the working folder, as the other side's is.
        here = os.path.abspath(within)
        path = here if within.startswith(("./", "../")) else os.path.join(top, within)
        if not _holds(sources.tree, path) and _holds(sources.tree, here):
            path = here
        if not _holds(sources.tree, path):
            raise ToolError(f"{argument}: {quote(revision)} has no file {quote(within)}")
        return Side(read_document(os.path.normpath(path), sources), fragment, sources)

    def against(self, revision: str, paths: Sequence[str]) -> list[tuple[Side | None, Side | None]]:
        """Each file as the revision has it and as it is now. None where it is absent."""
        return [self._then_and_now(revision, each) for each in dict.fromkeys(paths)]

    def _then_and_now(self, revision: str, argument: str) -> tuple[Side | None, Side | None]:
        path, fragment = split_location(argument)
        if is_pipe(path):
            raise ToolError(f"{path}: a pipe has no earlier self; compare {revision}:PATH with it")
        folder, name = os.path.split(os.path.abspath(path))
        committed = os.path.join(os.path.realpath(folder), name)
        while not os.path.isdir(folder):
            folder = os.path.dirname(folder)
        top = _top_of(folder)
        sources = self._revision(top, revision)
        label = os.path.relpath(committed, top) + argument.removeprefix(path)
        then = now = None
        if os.path.lexists(path):
            now = Side(read_document(path, self._sources), fragment, self._sources, label)
        if _holds(sources.tree, committed):
            then = Side(read_document(committed, sources), fragment, sources, label)
        if not (then or now):
            raise ToolError(f"{path}: no such file, here or in {quote(revision)}")
        return then, now

    def _revision(self, top: str, revision: str) -> Sources:
        if (top, revision) not in self._revisions:
            tree = _Checkout(self.enter_context(Commit(top, revision)))

            def shown(path: str) -> str:
                return f"{revision}:{os.path.relpath(path, top)}" if tree.has(path) else path

            # A folder that is newer than the revision has nothing to add to it.
            added = [
                each if DISK.is_piped(each) else os.path.realpath(each)
                for each in self._sources.resolve
            ]
            added = [each for each in added if DISK.is_piped(each) or _holds(tree, each)]
            mirrors = {url: os.path.realpath(each) for url, each in self._sources.mirrors.items()}
            sources = Sources(tree, self._sources.dialect, added, mirrors, shown)
            self._revisions[top, revision] = sources
        return self._revisions[top, revision]


class _Checkout(Tree):
    """The disk as it would be with a commit checked out. `--resolve` may lead outside it."""

    def __init__(self, commit: Commit) -> None:
        self._commit = commit

    def has(self, path: str) -> bool:
        return f"{path}/".startswith(f"{self._commit.folder}/")

    def kind(self, path: str) -> Kind:
        return self._tree(path).kind(path)

    def link_target(self, path: str) -> str:
        return self._tree(path).link_target(path)

    def entries(self, folder: str) -> list[tuple[str, Kind]]:
        return self._tree(folder).entries(folder)

    def open(self, path: str) -> BinaryIO:
        if DISK.is_piped(path):
            return DISK.open(path)
        real = self.resolve(path) or path
        return self._tree(real).open(real)

    def _tree(self, path: str) -> Tree:
        return self._commit if self.has(path) else DISK


def read_file(path: str, sources: Sources = _ON_DISK) -> SchemaDocument:
    """A file, or a pipe such as `<(git show main:schema.json)`."""
    with DISK.taking_pipes([path]):
        return read_document(path, sources)


def _top_of(folder: str) -> str:
    top = git(os.path.abspath(folder), "rev-parse", "--show-toplevel")
    return os.path.realpath(os.fsdecode(top).removesuffix("\n"))


def _holds(tree: Tree, path: str) -> bool:
    real = tree.resolve(path)
    return real is not None and tree.kind(real) != "missing"
