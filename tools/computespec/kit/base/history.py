"""What a path meant at a git revision, with renames, links and submodules followed."""

import os
import re
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO, NamedTuple

from computespec.kit.base.commits import Commit
from computespec.kit.base.errors import NotFetched, ToolError
from computespec.kit.base.git import NoSuchRevision, earlier_names, is_ignored, top_of
from computespec.kit.base.pipes import is_pipe
from computespec.kit.base.text import quote
from computespec.kit.base.trees import DISK, LARGEST_FILE, Kind, Tree, Unreadable

_DATA_SUFFIXES = (".json", ".jsonc", ".json5", ".yaml", ".yml")
# The share of their words that two files have in common, if one is the other renamed.
_ALIKE = 0.6
_ID = re.compile(rb"""\$id["']?\s*:\s*["']?(\w+:[^\s"']+)""")


class Checkout(Tree):
    """The disk as it would be with a revision checked out, and its submodules too."""

    def __init__(self, stack: ExitStack, top: str, revision: str) -> None:
        self.top, self.revision = top, revision
        self._stack = stack
        self._commit = stack.enter_context(Commit(top, revision))
        self.commit_id = self._commit.id
        self._submodules: dict[str, Commit] = {}

    def shown(self, path: str) -> str:
        """What messages call a file."""
        is_inside = self.commit_at(path) is not None
        return f"{self.revision}:{os.path.relpath(path, self.top)}" if is_inside else path

    def spelt(self, path: str) -> str:
        """Spell a path on disk for this tree, which follows the links within it by itself."""
        whole, real = os.path.abspath(path), os.path.realpath(path)
        return whole if _lies_in(whole, self.top) and _lies_in(real, self.top) else real

    def files_near(self, path: str) -> list[str]:
        """Every file of the commit or submodule that holds a path."""
        commit = self.commit_at(path)
        return commit.files() if commit else []

    def holds(self, path: str) -> bool:
        real = self.resolve(path)
        return real is not None and self.kind(real) != "missing"

    def commit_at(self, path: str) -> Commit | None:
        """The commit that has the entries of a path: a submodule's, ours, or none outside."""
        if not _lies_in(path, self.top):
            return None
        commit = self._commit
        while folder := next((each for each in commit.submodules if _lies_in(path, each)), None):
            if folder not in self._submodules:
                self._submodules[folder] = self._submodule(folder, commit.submodules[folder])
            commit = self._submodules[folder]
        return commit

    def _submodule(self, folder: str, commit_id: str) -> Commit:
        where = f"{self.revision}:{os.path.relpath(folder, self.top)}"
        if not os.path.lexists(os.path.join(folder, ".git")):
            raise NotFetched(f"{where}: is a submodule that is not checked out at that path")
        try:
            return self._stack.enter_context(Commit(folder, commit_id))
        except NoSuchRevision:
            lacking = f"the submodule was at {commit_id[:12]}, which its clone lacks"
            raise NotFetched(f"{where}: {lacking}; fetch that commit there") from None

    def kind(self, path: str) -> Kind:
        return (self.commit_at(os.path.dirname(path)) or DISK).kind(path)

    def link_target(self, path: str) -> str:
        return (self.commit_at(path) or DISK).link_target(path)

    def entries(self, folder: str) -> list[tuple[str, Kind]]:
        real = self.resolve(folder) or folder
        return (self.commit_at(real) or DISK).entries(real)

    def open(self, path: str) -> BinaryIO:
        if DISK.is_piped(path):
            return DISK.open(path)
        real = self.resolve(path) or path
        commit = self.commit_at(real)
        if commit is None and _lies_in(os.path.abspath(path), self.top):
            raise Unreadable(self.shown(path), "links outside its repository, so it was not read")
        return (commit or DISK).open(real)


class Earlier(NamedTuple):
    """A file as a revision had it."""

    tree: Checkout
    # Where it is in that tree. None for a file that is new since.
    path: str | None
    # Its present path, from the top of the repository.
    name: str
    is_renamed: bool = False


class History(ExitStack):
    """Opens each revision once. Read their files inside the `with`."""

    def __init__(self) -> None:
        super().__init__()
        self._checkouts: dict[tuple[str, str], Checkout] = {}
        self._gone: dict[Commit, list[str]] = {}

    def checkout(self, revision: str, top: str | None = None) -> Checkout:
        """A revision of the repository at `top`, or else of the one that we are in."""
        top = top or top_of(".")
        if (top, revision) not in self._checkouts:
            self._checkouts[top, revision] = Checkout(self, top, revision)
        return self._checkouts[top, revision]

    def tree_for(self, revision: str, path: str) -> Checkout:
        """A revision of the repository that holds a file."""
        return self._locate(revision, os.path.abspath(path))[0]

    def earlier(self, revision: str, path: str) -> Earlier:
        """Find a file in a revision. Raises `ToolError` where git cannot know what it held."""
        if is_pipe(path):
            raise ToolError(f"{path}: a pipe has no earlier self; compare {revision}:PATH with it")
        tree, named = self._locate(revision, os.path.abspath(path))
        real = os.path.realpath(named)
        folder, base = os.path.split(named)
        folder = os.path.realpath(folder) if _lies_in(real, tree.top) else folder
        name = os.path.relpath(os.path.join(folder, base), tree.top)
        for spelling in (named, real):
            if tree.holds(spelling):
                if tree.commit_at(tree.resolve(spelling) or spelling) is None:
                    problem = f"leads out of the repository, so {quote(revision)} does not hold it"
                    raise ToolError(f"{path}: {problem}")
                return Earlier(tree, spelling, name)
        if not os.path.exists(real):
            raise ToolError(f"{path}: no such file, here or in {quote(revision)}")
        if source := self._renamed_from(tree, real):
            return Earlier(tree, source, name, is_renamed=True)
        if is_ignored(real):
            raise ToolError(
                f"{path}: git ignores it, so no revision holds it; commit it, or make the old "
                "file too and compare the two"
            )
        return Earlier(tree, None, name)

    def gone(self, tree: Checkout, near: str) -> list[str]:
        """The JSON and YAML files that have been deleted from the repository that holds a path."""
        commit = tree.commit_at(near)
        if commit is None:
            return []
        if commit not in self._gone:
            files = (path for path in commit.files() if path.lower().endswith(_DATA_SUFFIXES))
            self._gone[commit] = [path for path in files if not os.path.lexists(path)]
        return self._gone[commit]

    def _locate(self, revision: str, path: str) -> tuple[Checkout, str]:
        """Choose the repository, and spell the path beneath its top with the links left in."""
        folders = [str(each) for each in Path(path).parents]
        tops = [each for each in folders if os.path.lexists(os.path.join(each, ".git"))]
        if not tops:
            real = os.path.realpath(path)
            if real != path:
                return self._locate(revision, real)
            tops = [top_of(next(filter(os.path.isdir, folders)))]
        # A revision is of the repository that we are in, also for a file of its submodules.
        while tops[1:] and not _lies_in(os.getcwd(), os.path.realpath(tops[0])):
            if not top_of(tops[0], superproject=True):
                break
            del tops[0]
        top = os.path.realpath(tops[0])
        return self.checkout(revision, top), os.path.join(top, os.path.relpath(path, tops[0]))

    def _renamed_from(self, tree: Checkout, path: str) -> str | None:
        """The deleted file that git's log leads to, or else the one that is most like this."""
        gone, commit = self.gone(tree, path), tree.commit_at(path)
        if not (gone and commit):
            return None
        for name in earlier_names(commit.folder, commit.id, path):
            if (source := os.path.join(commit.folder, name)) in gone:
                return source
        now = _Text(DISK, path)
        likeness, source = max((now.likeness(_Text(tree, each)), each) for each in gone)
        return source if likeness >= _ALIKE else None


class _Text:
    """A file as its words, which outlast a change of layout or from JSON to YAML."""

    def __init__(self, tree: Tree, path: str) -> None:
        self._stem = os.path.splitext(os.path.basename(path))[0]
        text = tree.read(path, LARGEST_FILE)
        self.words = Counter(re.findall(rb"\w+", text))
        self._id = match[1] if (match := _ID.search(text)) else None

    def likeness(self, other: "_Text") -> float:
        """The share of words in common, with a bonus for the same name, or more for one `$id`."""
        if self._id and self._id == other._id:
            return 2
        both = self.words.total() + other.words.total()
        shared = 2 * (self.words & other.words).total() / max(both, 1)
        return shared + (_ALIKE / 2 if self._stem == other._stem else 0)


def _lies_in(path: str, folder: str) -> bool:
    return f"{path}/".startswith(f"{folder.rstrip('/')}/")
