"""The folder that a document's rules may look into. Nothing outside it is read."""

import posixpath
from collections.abc import Iterator
from typing import Literal, NamedTuple

from computespec.kit.base.trees import Tree
from computespec.kit.reading import Profile, Reading, read


class Location(NamedTuple):
    """Where a path leads once every symlink is followed."""

    # `other` is a special file or a symlink loop.
    status: Literal["file", "folder", "missing", "outside", "other"]
    path: str


def read_file(tree: Tree, path: str, profile: Profile) -> Reading:
    """Parse a file, reading no more of it than the profile allows. Raises `Unreadable`."""
    return read(tree.read(path, profile.largest + 1), profile)


class Root:
    """Remembers each path that it has followed and each file that it has parsed."""

    def __init__(self, tree: Tree, path: str) -> None:
        self.tree = tree
        self.path = tree.resolve(path) or path
        self.name = posixpath.basename(self.path)
        self._locations: dict[str, Location] = {}
        self._readings: dict[tuple[str, Profile], Reading] = {}

    def locate(self, path: str) -> Location:
        """Follow a path that is absolute or relative to the root."""
        if path not in self._locations:
            self._locations[path] = self._follow(posixpath.join(self.path, path))
        return self._locations[path]

    def load(self, location: Location, profile: Profile) -> Reading | None:
        """Parse a file of the root. None if no file is there, or it fails the parser phase."""
        if location.status != "file":
            return None
        reading = self.read(location, profile)
        return None if reading.faults else reading

    def read(self, location: Location, profile: Profile) -> Reading:
        """Parse a location whose status is `file`, and keep the reading even if it has faults."""
        key = location.path, profile
        if key not in self._readings:
            self._readings[key] = read_file(self.tree, location.path, profile)
        return self._readings[key]

    def files(self) -> Iterator[str]:
        """Every file and symlink beneath the root, relative to it. No linked folder is entered."""
        return (each.name for each in self.tree.walk(self.path) if each.kind in ("file", "link"))

    def _follow(self, path: str) -> Location:
        resolved = self.tree.resolve(path)
        if resolved is None:
            return Location("other", path)
        if resolved == self.path or not resolved.startswith(self.path.rstrip("/") + "/"):
            return Location("outside", resolved)
        kind = self.tree.kind(resolved)
        return Location("other" if kind == "special" or kind == "link" else kind, resolved)
