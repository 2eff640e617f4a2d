"""Finds the paths that lie above or beneath one another, in the time that it takes to read them."""

from collections import defaultdict
from typing import Generic, TypeVar

Holder = TypeVar("Holder")


class PathTree(Generic[Holder]):
    """Absolute paths, each with what holds it."""

    def __init__(self) -> None:
        self._children: dict[str, PathTree[Holder]] = defaultdict(PathTree)
        self._here: Holder | None = None
        self._here_or_beneath: Holder | None = None

    def add(self, path: str, holder: Holder) -> None:
        lineage = self._lineage(path)
        lineage[-1]._here = holder
        for each in lineage:
            each._here_or_beneath = holder

    def at_or_beneath(self, path: str) -> Holder | None:
        return self._lineage(path)[-1]._here_or_beneath

    def overlapping(self, path: str) -> Holder | None:
        above = (each._here for each in self._lineage(path))
        return next(filter(None, above), None) or self.at_or_beneath(path)

    def _lineage(self, path: str) -> list["PathTree[Holder]"]:
        """The root, then each path down to this one."""
        lineage = [self]
        for segment in segments(path):
            lineage.append(lineage[-1]._children[segment])
        return lineage


def segments(path: str) -> list[str]:
    return [] if path == "/" else path.split("/")[1:]
