"""A package as an author has it: evidence from the last commit, claims from the disk."""

from typing import BinaryIO

from computespec.kit.base.trees import DISK, Kind, Tree


class Checkout(Tree):
    """`committed`, except that the files at the `live` paths are as they stand."""

    def __init__(self, committed: Tree, live: frozenset[str]) -> None:
        self._committed = committed
        self._live = live

    def kind(self, path: str) -> Kind:
        return self._holder(path).kind(path)

    def link_target(self, path: str) -> str:
        return self._holder(path).link_target(path)

    def entries(self, folder: str) -> list[tuple[str, Kind]]:
        return self._committed.entries(folder)

    def open(self, path: str) -> BinaryIO:
        return self._holder(path).open(path)

    def read(self, path: str, most: int) -> bytes:
        return self._holder(path).read(path, most)

    def _holder(self, path: str) -> Tree:
        return DISK if path in self._live else self._committed
