"""From the paths that were named to the files to look at, once each."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from computespec.kit.base.fence import require_inside, work_tree_of
from computespec.kit.base.trees import DISK, Unreadable
from computespec.kit.reading.folders import Walker

# Those of a specification's documents.
SUFFIXES = (".yaml", ".yml", ".json")
_NAME_IT = "so it was not read; name it to check it"


class Candidate(NamedTuple):
    # As given or found.
    file: str
    # Absolute, with the folder's symlinks resolved and the file's own kept.
    path: str
    # A file that was named has to be a document. One that was found may be anything.
    is_named: bool
    # For a link that is not to be followed: the list of the report that it belongs in, and why.
    refusal: tuple[Literal["errors", "skipped"], str] | None = None


class Discovery:
    def __init__(self, walker: Walker, name_matters: Callable[[str], bool]) -> None:
        """One file under two names is one document, unless the link's `name_matters`."""
        self._walker = walker
        self._name_matters = name_matters
        self._links: dict[str, str] = {}
        # By the folder as it was spelt: its real path, and the refusal of a link on the way there.
        self._folders: dict[str, tuple[str, str | None]] = {}

    def candidates(self, paths: Iterable[str], *, are_named: bool = True) -> list[Candidate]:
        found: dict[str, Candidate] = {}
        for given in paths:
            if DISK.is_piped(given):
                path = os.path.abspath(given)
                found[path] = Candidate(given, path, True)
            elif self._walker.excludes(given):
                continue
            elif os.path.isdir(given):
                for candidate in self._beneath(given):
                    found.setdefault(candidate.path, candidate)
            else:
                candidate = self._file(given, are_named)
                found[candidate.path] = candidate
        for link, target in self._links.items():
            if target in found and not (found[link].is_named or self._name_matters(link)):
                del found[link]
        return list(found.values())

    def _file(self, given: str, is_named: bool) -> Candidate:
        name = given.rpartition("/")[2]
        folder = given.removesuffix(name)
        if folder not in self._folders:
            self._folders[folder] = os.path.join(os.path.realpath(folder), ""), _escape(folder)
        real_folder, escape = self._folders[folder]
        path = real_folder + name if name else given
        if os.path.islink(path) and not escape:
            if not is_named:
                return self._link(given, path, os.getcwd())
            escape = _escape(given)
        return Candidate(given, path, is_named, ("errors", escape) if escape else None)

    def _beneath(self, top: str) -> Iterator[Candidate]:
        if escape := _escape(top):
            yield Candidate(top, os.path.abspath(top), True, ("errors", escape))
            return
        prefix = "" if top == "." else os.path.join(top, "")
        for name, path, kind in self._walker.walk(top):
            if kind == "link":
                yield self._link(prefix + name, path, os.path.realpath(top))
            else:
                # Opening a folder that could not be listed gives the message.
                yield Candidate(prefix + name if name else top, path, kind == "folder")

    def _link(self, file: str, path: str, top: str) -> Candidate:
        """A link that nobody named may lead only to a file that could have been committed."""
        candidate = Candidate(file, path, False)
        if escape := _escape(path):
            return candidate._replace(refusal=("errors", escape))
        if not os.path.exists(path):
            return candidate
        target = self._links[path] = os.path.realpath(path)
        work_tree = work_tree_of(os.path.dirname(path))
        if work_tree is None and not target.startswith(os.path.join(top, "")):
            return candidate._replace(refusal=("skipped", f"links outside the folder, {_NAME_IT}"))
        if work_tree and self._walker.git_ignores(target):
            return candidate._replace(refusal=("skipped", f"links to what git ignores, {_NAME_IT}"))
        return candidate


def _escape(path: str) -> str | None:
    """How a link on the way to `path` leaves its work tree, if one does."""
    try:
        require_inside(path)
    except Unreadable as error:
        return error.cause
    except ValueError:
        # No file can have such a name, as opening it will say.
        return None
    return None
