"""Finds the documents in a folder. Every command that takes a folder sees the same files."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.base.fence import Ignored
from computespec.kit.base.globs import lies_within
from computespec.kit.base.trees import DISK, Entry, Unreadable
from computespec.kit.reading.by_suffix import SUFFIXES, syntax_of

_MARKS_AN_ENVIRONMENT = ("pyvenv.cfg", "conda-meta")
# How the file starts that macOS leaves beside each one on a shared disk or in an archive.
_APPLE_DOUBLE = b"\0\5\x16\7"


def has_known_suffix(path: str) -> bool:
    return path.endswith(SUFFIXES) or syntax_of(path) is not None


def documents_in(top: str) -> Iterator[tuple[str, str]]:
    """The name and path of each document in a folder, or of `top` itself if that is a file.

    What git ignores is included. Raises `Unreadable` for a folder that cannot be listed, and for a
    link that leaves its work tree or leads to what is ignored.
    """
    ignored = Ignored()
    ignored.require_shared(top)
    if not os.path.isdir(top):
        yield os.path.basename(top), top
        return
    for name, path, kind in Walker(obey_git=False).walk(top):
        if kind == "folder":
            DISK.entries(path)
        else:
            if kind == "link":
                ignored.require_shared(os.path.join(top, name))
            yield name, os.path.join(top, name)


class Walker:
    """Walks any number of folders, and remembers what it left out."""

    def __init__(
        self,
        wanted: Callable[[str], bool] = has_known_suffix,
        exclude: Iterable[str] = (),
        *,
        obey_git: bool = True,
    ) -> None:
        self._wanted = wanted
        self._exclude = tuple(exclude)
        self._obey_git = obey_git
        self._to_skip: set[str] = set()
        # The folders for which git has answered, each with a final slash.
        self._answered: tuple[str, ...] = ()
        # The folders and wanted files that git ignores.
        self.ignored: set[str] = set()
        # The files that only have a document's name, and those that have none.
        self.others: set[str] = set()
        self.unwanted: set[str] = set()
        # Links to folders, and folders of other people's files.
        self.unentered: set[str] = set()
        self.excluded: set[str] = set()
        self._ignored_anywhere = Ignored()

    def excludes(self, path: str) -> bool:
        """Whether a glob leaves a path out. Such a one is remembered."""
        if is_excluded := lies_within(os.path.normpath(path), self._exclude):
            self.excluded.add(os.path.abspath(path))
        return is_excluded

    def git_ignores(self, path: str) -> bool:
        """Whether the work tree that holds a real path ignores it, and git is to be obeyed."""
        return self._obey_git and path in self._ignored_anywhere

    def walk(self, top: str) -> list[Entry]:
        """The wanted files, and then each folder that cannot be listed.

        `top` was named, so it is entered even if git ignores it. Paths have its links resolved.
        """
        real_top = os.path.realpath(top)
        self._to_skip, self._answered = set(), ()
        self.ignored.discard(real_top)
        if self._obey_git and any(os.path.lexists(up / ".git") for up in Path(real_top).parents):
            self._ask_git(real_top)
        else:
            self._enter(real_top)
        unreadable: list[Entry] = []
        met = DISK.walk(real_top, partial(self._admits, top), unreadable.append)
        return [entry for entry in met if entry.kind != "folder"] + unreadable

    def _admits(self, top: str, entry: Entry) -> bool:
        name, path, kind = entry
        if self._exclude and self.excludes(os.path.join(top, name)):
            return False
        if path.endswith("/.git"):
            return False
        is_folder = kind == "folder" or (kind == "link" and os.path.isdir(path))
        if is_folder and (kind == "link" or _holds_other_peoples_files(path)):
            left_out = self.unentered
        elif not (is_folder or self._wanted(path)):
            left_out = self.unwanted
        elif path in self._to_skip:
            left_out = self.ignored
        elif "/." in path and _is_bookkeeping(entry):
            left_out = self.others
        else:
            if is_folder:
                self._enter(path)
            return True
        left_out.add(path)
        return False

    def _enter(self, folder: str) -> None:
        # A repository within another has rules of its own, and so has a folder that is in none.
        marks = [".git"] if folder.startswith(self._answered) else [".git", ".gitignore"]
        if self._obey_git and any(os.path.lexists(f"{folder}/{mark}") for mark in marks):
            self._ask_git(folder)

    def _ask_git(self, folder: str) -> None:
        from computespec.kit.base.git import ignored_paths

        self._answered += (os.path.join(folder, ""),)
        # Without git, too much is checked rather than too little.
        with suppress(ToolError):
            self._to_skip.update(os.path.join(folder, name) for name in ignored_paths(folder))


def _holds_other_peoples_files(folder: str) -> bool:
    if os.path.basename(folder) == "node_modules":
        return True
    return any(os.path.lexists(f"{folder}/{name}") for name in _MARKS_AN_ENVIRONMENT)


def _is_bookkeeping(entry: Entry) -> bool:
    """Whether macOS left the file beside another, or Emacs did while that one is being edited."""
    name = os.path.basename(entry.path)
    if name.startswith(".#"):
        return entry.kind == "link"
    try:
        return name.startswith("._") and DISK.read(entry.path, 4) == _APPLE_DOUBLE
    except Unreadable:
        return False
