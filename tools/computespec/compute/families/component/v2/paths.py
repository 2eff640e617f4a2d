"""Where volumes and files are mounted in the container."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from computespec.compute.families.component.v2.contract import WORKLOAD, workload
from computespec.kit.base.text import quote
from computespec.kit.engine.definition import Document, Finding

_FORM = 'leave out any "//", "." or ".." segment, and a final "/"'


class _Mount(NamedTuple):
    kind: str
    name: str
    path: str

    def __str__(self) -> str:
        return f"the {self.kind} {quote(self.name)} at {quote(self.path)}"


class _Path:
    """One path in the tree of all that is mounted."""

    def __init__(self) -> None:
        self.children: dict[str, _Path] = defaultdict(_Path)
        self.volume: _Mount | None = None
        self.file: _Mount | None = None
        self.at_or_beneath: _Mount | None = None


def _is_canonical(path: str) -> bool:
    """Whether an absolute path is the one way to write what it names."""
    return {"", ".", ".."}.isdisjoint(_segments(path))


def mounts_do_not_overlap(document: Document) -> Iterator[Finding]:
    root = _Path()
    for name, volume in workload(document.value).get("volumes", {}).items():
        path, pointer = volume["mountPath"], f"{WORKLOAD}/volumes/{name}/mountPath"
        if not _is_canonical(path):
            yield Finding("COMP-VOL-001", pointer, f"{quote(path)} is not canonical; {_FORM}")
            continue
        lineage, mount = _lineage(root, path), _Mount("volume", name, path)
        if other := _first([each.volume for each in lineage] + [lineage[-1].at_or_beneath]):
            yield Finding("COMP-VOL-003", pointer, f"{mount} overlaps {other}")
        lineage[-1].volume = mount
        _record(lineage, mount)
    for name, file in workload(document.value).get("files", {}).items():
        path, pointer = file["path"], f"{WORKLOAD}/files/{name}/path"
        if path == "/" or not _is_canonical(path):
            yield Finding("COMP-FILE-003", pointer, f"{quote(path)} is no file's path; {_FORM}")
            continue
        lineage, mount = _lineage(root, path), _Mount("file", name, path)
        if other := _first([each.file for each in lineage] + [lineage[-1].at_or_beneath]):
            yield Finding("COMP-FILE-006", pointer, f"{mount} overlaps {other}")
        lineage[-1].file = mount
        _record(lineage, mount)


def _segments(path: str) -> list[str]:
    return [] if path == "/" else path.split("/")[1:]


def _lineage(root: _Path, path: str) -> list[_Path]:
    """The root, then each path down to this one."""
    lineage = [root]
    for segment in _segments(path):
        lineage.append(lineage[-1].children[segment])
    return lineage


def _first(mounts: list[_Mount | None]) -> _Mount | None:
    return next(filter(None, mounts), None)


def _record(lineage: list[_Path], mount: _Mount) -> None:
    for each in lineage:
        each.at_or_beneath = mount
