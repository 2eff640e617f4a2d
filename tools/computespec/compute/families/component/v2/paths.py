"""Where volumes and files are mounted in the container."""

from collections.abc import Iterator
from typing import NamedTuple

from computespec.compute.families.component.v2.contract import WORKLOAD, workload
from computespec.compute.families.path_tree import PathTree, segments
from computespec.rules import Document, Finding, quote

_FORM = 'leave out any "//", "." or ".." segment, and a final "/"'


class _Mount(NamedTuple):
    kind: str
    name: str
    path: str

    def __str__(self) -> str:
        return f"the {self.kind} {quote(self.name)} at {quote(self.path)}"


def mounts_do_not_overlap(document: Document) -> Iterator[Finding]:
    volumes: PathTree[_Mount] = PathTree()
    files: PathTree[_Mount] = PathTree()
    for name, volume in workload(document.value).get("volumes", {}).items():
        path, pointer = volume["mountPath"], f"{WORKLOAD}/volumes/{name}/mountPath"
        if not _is_canonical(path):
            yield Finding("COMP-VOL-001", pointer, f"{quote(path)} is not canonical; {_FORM}")
            continue
        mount = _Mount("volume", name, path)
        if other := volumes.overlapping(path):
            yield Finding("COMP-VOL-003", pointer, f"{mount} overlaps {other}")
        volumes.add(path, mount)
    for name, file in workload(document.value).get("files", {}).items():
        path, pointer = file["path"], f"{WORKLOAD}/files/{name}/path"
        if path == "/" or not _is_canonical(path):
            yield Finding("COMP-FILE-003", pointer, f"{quote(path)} is no file's path; {_FORM}")
            continue
        mount = _Mount("file", name, path)
        if other := files.overlapping(path) or volumes.at_or_beneath(path):
            yield Finding("COMP-FILE-006", pointer, f"{mount} overlaps {other}")
        files.add(path, mount)


def _is_canonical(path: str) -> bool:
    """Whether an absolute path is the one way to write what it names."""
    return {"", ".", ".."}.isdisjoint(segments(path))
