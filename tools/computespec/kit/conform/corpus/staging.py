"""Lays a case out in a scratch folder, under names that say nothing of the case."""

import shutil
from pathlib import Path
from typing import NamedTuple

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import copy_folder
from computespec.kit.base.trees import DISK
from computespec.kit.conform.corpus.cases import Case


class Staged(NamedTuple):
    """Absolute paths."""

    document: str
    root: str | None


def stage(case: Case, scratch: Path) -> Staged:
    """Copy a case into `scratch`, an empty folder or a new one, and make its symlinks."""
    scratch = scratch.resolve()
    try:
        if case.document is None:
            scratch.mkdir(parents=True, exist_ok=True)
            document = scratch / neutral_name(case)
            document.write_bytes(case.read())
            return Staged(str(document), None)
        copy_folder(DISK, str(case.folder / "tree"), scratch)
        for name, target in case.symlinks.items():
            _link(case, scratch, name, target)
    except OSError as error:
        raise ToolError(f"{case.folder}: cannot lay the case out: {error.strerror}") from None
    return Staged(str(scratch / case.document), str(scratch / (case.root or "")))


def neutral_name(case: Case) -> str:
    """What a one-file case's document is called once it is laid out."""
    return f"document{case.subject.suffix}"


def _link(case: Case, scratch: Path, name: str, target: str) -> None:
    link = scratch / name
    parent = DISK.resolve(str(link.parent))
    if parent is None or link == scratch or not Path(parent).is_relative_to(scratch):
        raise ToolError(f"{case.folder}: the symlink {name} would be made outside the case's tree")
    link.parent.mkdir(parents=True, exist_ok=True)
    if DISK.kind(str(link)) == "folder":
        shutil.rmtree(link)
    link.unlink(missing_ok=True)
    link.symlink_to(target)
