"""Where a schema's files are, and reading one of them."""

import os
import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from computespec.kit.base.errors import ToolError
from computespec.kit.base.fence import require_inside
from computespec.kit.base.pipes import STANDARD_INPUT
from computespec.kit.base.trees import DISK, Tree
from computespec.kit.reading import JSON
from computespec.kit.schemas.documents import (
    SchemaDocument,
)

# What `--resolve` takes, or several of them: a file, a folder, or `URL=FOLDER`.
Resolve = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

SUFFIXES = (".json", ".yaml", ".yml", ".jsonc", ".json5")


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

    def kind(self, path: str) -> str:
        """What is at a path, once its links are followed."""
        if DISK.is_piped(path):
            return "file"
        real = self.tree.resolve(os.path.abspath(path))
        return "missing" if real is None else self.tree.kind(real)

    def files_beneath(self, folder: str) -> Iterator[str]:
        """The paths that may be schemas', hidden files and folders aside."""
        for entry in self.tree.walk(folder, lambda each: "/." not in f"/{each.name}"):
            if entry.kind != "folder" and entry.name.endswith(SUFFIXES):
                yield entry.path

    def texts_in(self, folder: str) -> dict[str, bytes]:
        """By path, what each such file directly in a folder holds, if it can be read."""
        texts = {}
        with suppress(ToolError):
            real = self.tree.resolve(os.path.abspath(folder)) or folder
            for name, kind in self.tree.entries(real):
                if kind == "file" and name.endswith(SUFFIXES):
                    with suppress(ToolError):
                        path = posixpath.join(folder, name)
                        texts[path] = self.tree.read(path, JSON.largest)
        return texts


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


def read_document(path: str, sources: Sources, named_by: str | None = None) -> SchemaDocument:
    """Read a schema file. `named_by` is the file whose reference led to it."""
    if not DISK.is_piped(path):
        _require_permitted(path, sources, named_by)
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


def _require_permitted(path: str, sources: Sources, named_by: str | None) -> None:
    """Neither a reference nor a link may leave a git work tree, unless `--resolve` says where."""
    allowed = [*sources.resolve, *sources.mirrors.values()]
    if sources.tree is DISK:
        require_inside(path, named_by=named_by, allowed=allowed)
    elif real := sources.tree.resolve(os.path.abspath(path)):
        # A revision's links are not the disk's, so they are followed first.
        require_inside(real, named_by=named_by or path, allowed=allowed)
