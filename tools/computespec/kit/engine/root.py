"""The folder that a document's rules may look into. Nothing outside it is read."""

import posixpath
from collections.abc import Iterator
from typing import Literal, NamedTuple

from computespec.kit.base.trees import Tree
from computespec.kit.reading import Profile, Reading, read


class Place(NamedTuple):
    """Where a path leads once every symlink is followed."""

    # `other` is a folder, a special file or a symlink loop.
    status: Literal["file", "missing", "outside", "other"]
    path: str


class Root:
    def __init__(self, tree: Tree, path: str) -> None:
        self.tree = tree
        self.path = tree.resolve(path) or path
        self.name = posixpath.basename(self.path)
        self._places: dict[str, Place] = {}
        self._readings: dict[tuple[str, Profile], Reading] = {}

    def locate(self, path: str) -> Place:
        """Follow a path that is absolute or relative to the root."""
        if path not in self._places:
            self._places[path] = self._follow(posixpath.join(self.path, path))
        return self._places[path]

    def load(self, place: Place, profile: Profile) -> Reading | None:
        """A file of the root, or None if none is there or it fails the parser phase."""
        if place.status != "file":
            return None
        reading = self.read(place, profile)
        return None if reading.faults else reading

    def read(self, place: Place, profile: Profile) -> Reading:
        """The reading, faults and all, of a place whose status is `file`."""
        key = place.path, profile
        if key not in self._readings:
            self._readings[key] = read(self.tree.read(place.path, profile.largest + 1), profile)
        return self._readings[key]

    def files(self) -> Iterator[str]:
        """Every file and symlink beneath the root, relative to it. Linked folders stay shut."""
        return (each.name for each in self.tree.walk(self.path) if each.kind in ("file", "link"))

    def _follow(self, path: str) -> Place:
        resolved = self.tree.resolve(path)
        if resolved is None:
            return Place("other", path)
        if resolved == self.path or not resolved.startswith(self.path.rstrip("/") + "/"):
            return Place("outside", resolved)
        kind = self.tree.kind(resolved)
        return Place(kind if kind == "file" or kind == "missing" else "other", resolved)
